// glibc's header takes any target but its own CPU for a 32-bit one.
#define __WORDSIZE 64
#define __SYSCALL_WORDSIZE 64
#define __WORDSIZE_TIME64_COMPAT32 0
