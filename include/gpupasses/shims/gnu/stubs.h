// glibc's header picks a list by the CPU's macros, and fails without them.
