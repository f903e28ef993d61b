// Adjusts libstdc++'s configuration, which describes the host.
#include_next <bits/c++config.h>

// libstdc++.so holds the instances of std::string and std::allocator for char.
// No GPU has it, so each module must make its own.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

// NVPTX rejects even the declaration of a thread-local variable in <mutex>.
#undef _GLIBCXX_HAVE_TLS
