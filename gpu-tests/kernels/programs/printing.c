// Printing from one thread, with the formats that the vendors' services lack.
#include "program.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// LLVM 18 cannot define a variadic function for either GPU.
#if !defined __clang__ || __clang_major__ > 18
static void report(const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  vfprintf(stderr, format, arguments);
  vprintf(format, again);
  va_end(again);
  va_end(arguments);
}
static int (*volatile print_to)(FILE *, const char *, ...) = fprintf;
#else
#define report(...) (fprintf(stderr, __VA_ARGS__), printf(__VA_ARGS__))
#define print_to fprintf
#endif

#define EIGHT(x) x, x + 1, x + 2, x + 3, x + 4, x + 5, x + 6, x + 7
#define FORMATS "%d %d %d %d %d %d %d %d "

void check(int thread, long *results) {
  long big = (1L << 40) + thread;
  char unterminated[3] = {'a', '%', 'c'}, format[] = "%s=%5.1f%c%p\n";
  char line[600];
  memset(line, 'x', sizeof line);
  line[sizeof line - 1] = 0;

  printf("plain %d %ld %.2f %s %c 100%%\n", -1, big, 2.5f, "text", 'c');
  printf("%zu %zd %jx %td\n", (size_t)big, -big, (intmax_t)big, (ptrdiff_t)-3);
  printf("%hhd %hhx %hd %hu %zu\n", 200, 0x1ff, 70000, -1, sizeof big);
  printf("%*d|%-*d|%*d|%0*x|\n", 5, 1, 4, 2, -4, 3, 12, 255);
  printf("%.*f %*.*e %.*g %.0f %+.*d\n", 2, 3.14159, 14, 3, 1e10, -1, 0.1, 2.5,
         4, 7);
  printf("%.*s|%.3s|%6.2s|%-6.1s|%3c|%-3c|\n", 3, unterminated, unterminated,
         "hello", "hello", 'x', '%');
  printf("%'d % d %#o %Lf %a\n", 1000000, 5, 8, 1.5L, 1.5);
  printf(format, "run time", 1.25, ' ', (void *)0x1234);
  printf(FORMATS FORMATS FORMATS FORMATS FORMATS "\n", EIGHT(0), EIGHT(10),
         EIGHT(20), EIGHT(30), EIGHT(40));
  printf("%zu %s %d\n", big, line, 1);
  fprintf(stdout, "to %s\n", "stdout");
  fprintf(stderr, "to %s %d\n", "stderr", 2);
  fprintf(thread ? stdout : stderr, "%zu chosen\n", big);
  report("%d %f %ld %s %c\n", 1, 2.0, big, "variadic", '!');
  print_to(stderr, "%d %f by pointer\n", 1, 2.0);
  *results++ = puts("100% of a line") >= 0;
  *results++ = fputs("no newline, ", stdout) >= 0;
  *results++ = putchar('a');
  *results++ = putc(0x100 + '%', stdout);
  *results++ = fputc('\n', stdout);
  *results++ = fwrite("1\0%d\n!", 1, 5, stderr);
  *results++ = fflush(stdout);
}
