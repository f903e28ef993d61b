// At -O0 the size passes through stack slots and helpers before it is tested.

// REQUIRES: clang
// RUN: clang --target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx90a -O0 -g -S -emit-llvm %s -o %t.ll
// RUN: %opt -passes=amdgpu-fold-wavesize -S %t.ll | FileCheck %s --implicit-check-not='call void @narrow'

// clang 18 has no builtin for it.
unsigned wave_size(void) __asm__("llvm.amdgcn.wavefrontsize");

void narrow(void), wide(void), unknown(int), escape(unsigned *);

static unsigned size(void) { return wave_size(); }

static int is_wide(void) {
  if (size() == 64)
    return 1;
  return 0;
}

int is_32(unsigned lanes) { return lanes == 32; }

static void choose(unsigned lanes) { lanes == 32 ? narrow() : wide(); }

// CHECK-LABEL: @through_slots(
// CHECK: call void @wide
void through_slots(void) {
  unsigned lanes = wave_size();
  int needs_two_words = 0;
  if (lanes > 32)
    needs_two_words = 1;
  needs_two_words ? wide() : narrow();
}

// CHECK-LABEL: @through_helpers(
// CHECK: call void @wide
// CHECK: call void @wide
void through_helpers(void) {
  is_wide() ? wide() : narrow();
  is_32(size()) ? narrow() : wide();
}

// CHECK-LABEL: @through_a_switch(
// CHECK: call void @wide
void through_a_switch(void) {
  switch (size()) {
  case 16:
  case 32:
    narrow();
    break;
  case 64:
    wide();
  }
}

// CHECK-LABEL: @reassigned_in_a_loop(
// CHECK: call void @unknown(i32 {{(noundef )?}}%
void reassigned_in_a_loop(void) {
  for (unsigned step = size(); step > 0; step /= 2)
    unknown(step);
}

// CHECK-LABEL: @address_escapes(
// CHECK: call void @unknown(i32 {{(noundef )?}}%
void address_escapes(void) {
  unsigned lanes = size();
  escape(&lanes);
  unknown(lanes);
}

// CHECK-LABEL: define {{.*}}@choose(
// CHECK: call void @wide
void through_an_argument(void) { choose(size()); }
