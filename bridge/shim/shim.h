// What the shim's files share. The shim holds only what LLVM's C API lacks.
#ifndef GPUPASSES_SHIM_H
#define GPUPASSES_SHIM_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"

#include <string>

/// Borrowed bytes: `Text` in ffi.rs.
struct Text {
  const char *Data;
  size_t Size;

  llvm::StringRef ref() const { return {Data, Size}; }
  static Text of(llvm::StringRef S) { return {S.data(), S.size()}; }
};

/// Appends to a Rust string: `Sink` in ffi.rs.
struct Sink {
  void *String;
  void (*Append)(void *, Text);

  void write(llvm::StringRef S) const { Append(String, Text::of(S)); }
};

/// Appends to a Rust vector: `List` in ffi.rs.
template <typename T> struct List {
  void *Vector;
  void (*Push)(void *, const T *);

  void push(const T &Item) const { Push(Vector, &Item); }
};

#endif
