; Before a link nothing is refused, since the link may delete it. LLVM tells a plugin that a link
; follows only from version 20.

; REQUIRES: llvm-20+
; RUN: %opt -passes='lto-pre-link<O2>' -S %s | FileCheck %s
; RUN: %opt -passes='thinlto-pre-link<O2>' -S %s | FileCheck %s
; RUN: not %opt -passes='lto<O2>' -S %s 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: not %opt -passes='default<O2>' -S %s 2>&1 | FileCheck %s --check-prefix=REFUSED

; CHECK: call fp128 @llvm.sin.f128
; REFUSED: error: {{.*}}@f: {{.*}}llvm.sin on fp128

target triple = "nvptx64-nvidia-cuda"

define void @f(ptr %p) {
  %x = load fp128, ptr %p
  %r = call fp128 @llvm.sin.f128(fp128 %x)
  store fp128 %r, ptr %p
  ret void
}
