// <random>, whose headers compute in long double.
#include "program.h"

#include <random>

void check(int thread, long *results) {
  std::mt19937 engine(thread);
  *results++ = engine();
  // Rounded, since the last bits of math functions differ.
  *results++ = std::lround(1e6 * std::uniform_real_distribution<>()(engine));
  *results++ = std::lround(1e6 * std::normal_distribution<>(1, 2)(engine));
  *results++ = std::poisson_distribution<>(4)(engine);
  *results++ = std::discrete_distribution<>({1, 2, 3})(engine);
}
