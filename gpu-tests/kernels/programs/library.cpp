// The C++ standard library, from the host's headers.
#include "program.h"

#include <algorithm>
#include <cassert>
#include <complex>
#include <functional>
#include <iostream>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual long area() const = 0;
};

struct Square : Shape {
  long side;
  explicit Square(long side) : side(side) {}
  long area() const override { return side * side; }
};

struct Named {
  virtual ~Named() = default;
};

struct Cube : Named, Square {
  using Square::Square;
  long area() const override { return 6 * Square::area(); }
};

// Its destructor is registered, and never runs on a GPU.
static std::vector<int> unused;

// A table of strings, which a CPU's optimizer makes relative.
[[gnu::noinline]] static const char *name_of(int digit) {
  switch (digit) {
  case 0:
    return "zero";
  case 1:
    return "one";
  case 2:
    return "two";
  case 3:
    return "three";
  default:
    return "many";
  }
}

// A CPU's ABI passes this by `byval`.
struct Row {
  long cells[5];
};

[[gnu::noinline]] long consume(Row row, int index) {
  row.cells[index] *= 2;
  return digest(&row, sizeof row);
}

void check(int thread, long *results) {
  std::minstd_rand engine(thread + 1);
  std::uniform_int_distribution<int> dice(1, 1000);
  std::vector<int> numbers;
  for (int count = thread % 40 + 1; count; count--)
    numbers.push_back(dice(engine));
  std::vector<int> copy = numbers;
  std::sort(numbers.begin(), numbers.end());
  std::stable_sort(copy.begin(), copy.end(), std::greater<>());
  *results++ = digest(numbers.data(), numbers.size() * sizeof(int));
  *results++ = std::inner_product(copy.begin(), copy.end(), numbers.begin(), 0);
  *results++ = numbers.at(thread % numbers.size()) + unused.size();
  assert(numbers.front() == copy.back());
  try {
    if (numbers.empty())
      throw std::runtime_error("no numbers for " + std::to_string(thread));
  } catch (const std::exception &) {
    *results = -1;
  }

  std::shared_ptr<Shape> shape = std::make_shared<Square>(thread);
  if (thread % 3)
    shape = std::make_unique<Cube>(thread);
  std::weak_ptr<Shape> weak = shape;
  Shape &object = *shape;
  *results++ = weak.lock()->area() + shape.use_count();
  *results++ = typeid(object) == typeid(Cube);
  std::function<long(long)> scale = [copy](long x) { return x * copy[0]; };
  *results++ = scale(std::optional<long>(3).value());

  std::string text = std::to_string(thread * 7919) + name_of(thread % 5);
  text.insert(1, 20, '-').replace(0, 2, "replaced");
  *results++ = digest(text.data(), text.size()) + text.find("t");

  Row row = {{1, 2, 3, 4, thread}};
  *results++ = consume(row, thread % 5);
  *results++ = digest(&row, sizeof row);

  // Rounded, since the last bits of math functions differ.
  std::complex<double> z(thread % 7 - 3.5, 0.25 * (thread % 11));
  std::complex<double> w = std::exp(z) / std::sqrt(z * z + 1.0);
  *results++ = std::lround(1e6 * (w.real() + std::abs(w)));
}
