// string.h and ctype.h.
#define _GNU_SOURCE
#include "program.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#if defined __NVPTX__ || defined __AMDGPU__
size_t strlcpy(char *, const char *, size_t);
size_t strlcat(char *, const char *, size_t);
#else
// glibc has them only from 2.38.
#define strlcpy(to, from, size) host_strlcpy(to, from, size)
#define strlcat(to, from, size)                                                \
  (strnlen(to, size) < size                                                    \
       ? (n = strlen(to), n + strlcpy(to + n, from, size - n))                 \
       : size + strlen(from))
static size_t host_strlcpy(char *to, const char *from, size_t size) {
  if (size)
    *to = 0, strncat(to, from, size - 1);
  return strlen(from);
}
#endif

enum { SIZE = 40 };

// Few letters, so that texts often match.
static void fill(char *text, unsigned longest, unsigned long *state) {
  for (int index = 0; index < SIZE; index++)
    text[index] = "aaabA,,\xc8"[draw(state, 8)];
  text[draw(state, longest + 1)] = 0;
}

static int sign(int order) { return (order > 0) - (order < 0); }

void check(int thread, long *results) {
  unsigned long state = thread;
  char text[SIZE], part[SIZE], copy[SIZE], *rest;
  fill(text, 16, &state);
  fill(part, 3, &state);
  size_t limit = draw(&state, 20), length = strlen(part), n;
  int letter = "ab,z"[draw(&state, 5)];

#define FIND(call) (rest = (char *)(call), *results++ = rest ? rest - text : -1)
  FIND(strstr(text, part));
  FIND(memmem(text, limit, part, length));
  FIND(strpbrk(text, part));
  FIND(strchrnul(text, letter));
  FIND(strrchr(text, letter));
  FIND(memrchr(text, letter, limit));
  *results++ = strspn(text, part);
  *results++ = strcspn(text, part);
  *results++ = sign(strcasecmp(text, part));
  *results++ = sign(strncasecmp(text, part, limit % 4));

#define CHANGE(result)                                                         \
  (memcpy(copy, text, SIZE), *results++ = (result),                            \
   *results++ = digest(copy, SIZE))
#define OFFSET(call) (rest = (char *)(call), rest ? rest - copy : -1)
  CHANGE(OFFSET(stpcpy(copy, part)));
  CHANGE(OFFSET(stpncpy(copy, part, limit)));
  CHANGE(OFFSET(mempcpy(copy, part, limit)));
  CHANGE(OFFSET(memccpy(copy, part, letter, limit)));
  CHANGE(strlcpy(copy, part, limit % 6));
  CHANGE(strlcat(copy, part, limit));
  CHANGE((bcopy(copy, copy + 3, limit), bzero(copy + 30, limit / 2), 0));

  long tokens[3] = {0};
  char *token, *saved;
  strcpy(copy, text);
  for (token = strtok(copy, part); token; token = strtok(0, ","))
    tokens[0] = tokens[0] * 31 + digest(token, strlen(token)) % 1000;
  strcpy(copy, text);
  for (token = copy; (token = strtok_r(token, part, &saved)); token = 0)
    tokens[1] = tokens[1] * 3 + (token - copy) + strlen(token);
  strcpy(copy, text);
  for (saved = copy; (token = strsep(&saved, part));)
    tokens[2] = tokens[2] * 3 + (token - copy) + strlen(token);
  for (int index = 0; index < 3; index++)
    *results++ = tokens[index];

  char *whole = strdup(text), *start = strndup(text, limit);
  *results++ = digest(whole, strlen(whole));
  *results++ = digest(start, strlen(start));
  free(whole);
  free(start);

  // The threads take EOF and every byte. Parentheses call the function, where
  // glibc's macro reads a table.
  int c = thread % 257 - 1;
#define CLASS(test) *results++ = !!test(c) + 2 * !!(test)(c)
  CLASS(isalnum), CLASS(isalpha), CLASS(isascii), CLASS(isblank);
  CLASS(iscntrl), CLASS(isdigit), CLASS(isgraph), CLASS(islower);
  CLASS(isprint), CLASS(ispunct), CLASS(isspace), CLASS(isupper);
  CLASS(isxdigit);
  *results++ = tolower(c) + 1000 * toupper(c);
  *results++ = _tolower(c) + 1000 * _toupper(c);
  *results++ = (toascii)(c) + 1000 * !!isalpha((signed char)c);
}
