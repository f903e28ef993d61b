// Every way to allocate and to release.
#include "program.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

// Keeps the optimizer from removing an allocation, or assuming its alignment.
template <typename T> static T opaque(T value) {
  volatile T copy = value;
  return copy;
}

static long misalignment(void *block, size_t alignment) {
  return block ? reinterpret_cast<uintptr_t>(opaque(block)) % alignment : -1;
}

struct alignas(256) Wide {
  long value = 7;
  ~Wide() { opaque(value); }
};

void check(int thread, long *results) {
  size_t size = thread % 50 + 1, huge = opaque(SIZE_MAX - thread % 40);
  size_t alignment = size_t(16) << thread % 6;

  auto *bytes = static_cast<char *>(opaque(calloc(size, 3)));
  *results++ = digest(bytes, 3 * size);
  *results++ = misalignment(bytes, 16);
  for (size_t index = 0; index < 3 * size; index++)
    bytes[index] = index + thread;
  bytes = static_cast<char *>(opaque(realloc(bytes, 200)));
  *results++ = digest(bytes, 3 * size);
  bytes = static_cast<char *>(opaque(reallocarray(bytes, size, 1)));
  *results++ = digest(bytes, size);
  *results++ = !opaque(realloc(opaque(bytes), huge));
  *results++ = digest(bytes, size);
  free(bytes);
  free(opaque(realloc(opaque<void *>(nullptr), size)));
  free(opaque<void *>(nullptr));
  *results++ = !opaque(malloc(huge));
  *results++ = !opaque(calloc(huge / 2 + 2, 2));

  void *block = aligned_alloc(alignment, alignment);
  *results++ = misalignment(block, alignment);
  opaque (&free)(block);
  *results++ = posix_memalign(&block, alignment, size);
  *results++ = misalignment(block, alignment);
  free(block);
  *results++ = posix_memalign(&block, opaque(24), size);
  *results++ = posix_memalign(&block, 64, huge);

  Wide *one = opaque(new Wide), *many = opaque(new Wide[2]);
  *results++ = misalignment(one, 256) + misalignment(many, 256);
  *results++ = one->value + many[1].value;
  delete one;
  delete[] many;

  using std::nothrow;
  auto aligned = std::align_val_t(alignment);
  auto checked = [&](void *block, size_t alignment) {
    *results++ = misalignment(block, alignment);
    return opaque(memset(block, 1, size));
  };
  operator delete(checked(operator new(size), 16));
  operator delete[](checked(operator new[](size), 16));
  operator delete(checked(operator new(size, nothrow), 16), nothrow);
  operator delete[](checked(operator new[](size, nothrow), 16), nothrow);
  operator delete(checked(operator new(size, aligned), alignment), aligned);
  operator delete[](checked(operator new[](size, aligned), alignment), aligned);
  operator delete(checked(operator new(size, aligned, nothrow), alignment),
                  aligned, nothrow);
  operator delete[](checked(operator new[](size, aligned, nothrow), alignment),
                    aligned, nothrow);
  operator delete(operator new(size), size);
  operator delete[](operator new[](size), size);
  operator delete(operator new(size, aligned), size, aligned);
  operator delete[](operator new[](size, aligned), size, aligned);
  *results++ = !opaque(operator new(huge, nothrow));
  *results++ = opaque(operator new(0)) != opaque(operator new(0));
}
