// The plugin runs at several points of one compile.

// REQUIRES: clang, no-system-cuda
// RUN: %without-cuda GPUPASSES_OPTIONS=vendor clang -fpass-plugin=%plugin --target=nvptx64-nvidia-cuda -fno-math-errno -O2 -S %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=warning:

// CHECK: warning: {{.*}}frem on float is left to the back end
float f(float x, float y) { return __builtin_fmodf(x, y); }
