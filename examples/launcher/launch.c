// Runs a kernel that takes no arguments on an NVIDIA GPU, in one block.
// It needs CUDA's driver when it runs, and nothing of CUDA to build.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { LIMIT_STACK_SIZE = 0 };

static void *driver;

static void *lookup(const char *name) {
  void *function = dlsym(driver, name);
  if (!function) {
    fprintf(stderr, "error: the driver has no %s\n", name);
    exit(1);
  }
  return function;
}

// A function of the driver, by its name and its parameters.
#define DRIVER(name, ...) ((int (*)(__VA_ARGS__))lookup(#name))

static void check(int status, const char *step) {
  if (status == 0)
    return;
  const char *reason = NULL;
  DRIVER(cuGetErrorString, int, const char **)(status, &reason);
  fprintf(stderr, "error: cannot %s: %s\n", step, reason ? reason : "unknown");
  exit(1);
}

static void run(void *kernel, unsigned threads) {
  check(DRIVER(cuLaunchKernel, void *, unsigned, unsigned, unsigned, unsigned,
               unsigned, unsigned, unsigned, void *, void **,
               void **)(kernel, 1, 1, 1, threads, 1, 1, 0, NULL, NULL, NULL),
        "launch the kernel");
  // What the kernel has printed appears now.
  check(DRIVER(cuCtxSynchronize, void)(), "finish the kernel");
}

int main(int count, char **arguments) {
  if (count < 3 || count > 5) {
    fputs("usage: launch PTX_OR_CUBIN KERNEL [THREADS [STACK_BYTES]]\n",
          stderr);
    return 2;
  }
  if (!(driver = dlopen("libcuda.so.1", RTLD_NOW))) {
    fprintf(stderr, "error: cannot load NVIDIA's driver: %s\n", dlerror());
    return 1;
  }
  int device;
  void *context, *module, *kernel;
  check(DRIVER(cuInit, unsigned)(0), "start CUDA");
  check(DRIVER(cuDeviceGet, int *, int)(&device, 0), "find a GPU");
  check(DRIVER(cuDevicePrimaryCtxRetain, void **, int)(&context, device),
        "make a context");
  check(DRIVER(cuCtxSetCurrent, void *)(context), "use the context");
  if (count > 4)
    check(DRIVER(cuCtxSetLimit, int, size_t)(LIMIT_STACK_SIZE,
                                             atol(arguments[4])),
          "set the stack's size");
  check(DRIVER(cuModuleLoad, void **, const char *)(&module, arguments[1]),
        "load the module");

  int (*find)(void **, void *, const char *) = lookup("cuModuleGetFunction");
  // The plugin adds this kernel to a module that has global constructors.
  if (find(&kernel, module, "__gpupasses_init") == 0)
    run(kernel, 1);
  check(find(&kernel, module, arguments[2]), "find the kernel");
  run(kernel, count > 3 ? atoi(arguments[3]) : 1);
  return 0;
}
