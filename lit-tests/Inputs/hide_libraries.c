// Preloaded, this makes the vendors' math libraries seem absent wherever they lie.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <string.h>

static int is_hidden(const char *path) {
  return path && (strstr(path, "ocml.bc") || strstr(path, "libdevice.10.bc"));
}

int statx(int folder, const char *path, int flags, unsigned mask, void *out) {
  __typeof__(statx) *real = dlsym(RTLD_NEXT, "statx");
  return is_hidden(path) ? (errno = ENOENT, -1)
                         : real(folder, path, flags, mask, out);
}

int stat64(const char *path, void *out) {
  __typeof__(stat64) *real = dlsym(RTLD_NEXT, "stat64");
  return is_hidden(path) ? (errno = ENOENT, -1) : real(path, out);
}
