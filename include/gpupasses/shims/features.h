#include_next <features.h>

// glibc's inline atoi calls strtol, whose errno takes shared memory on a GPU.
#undef __USE_EXTERN_INLINES
