#include "../../../Inputs/expect.h"

typedef void Kernel(unsigned *out, const void *in, int n);
Kernel hundred, thousand, prime, uniform, find;

static unsigned numbers[1000];

static unsigned run(Kernel *kernel, const void *in, int n) {
  unsigned result;
  kernel(&result, in, n);
  return result;
}

static unsigned hash(int n) {
  unsigned result = 1;
  for (int i = 0; i < n; i++)
    result = result * 31 ^ numbers[i];
  return result;
}

int main(void) {
  for (int i = 0; i < 1000; i++)
    numbers[i] = random_bits();
  EXPECT(run(hundred, numbers, 0) == hash(100));
  EXPECT(run(thousand, numbers, 0) == hash(1000));
  EXPECT(run(prime, numbers, 0) == hash(257));
  for (int n = 1; n <= 26; n++) {
    EXPECT(run(uniform, numbers, n) == hash(n));
    for (int zero = 0; zero < 26; zero++) {
      char text[] = "abcdefghijklmnopqrstuvwxyz";
      text[zero] = 0;
      EXPECT(run(find, text, n) == (zero < n ? zero : -1u));
    }
  }
  return report();
}
