; REQUIRES: llvm-22+
; RUN: %opt %amdgpu -mcpu=gfx1100 -passes=amdgpu-avoid-true16 -S %s | FileCheck %s
; RUN: %opt %amdgpu -mcpu=gfx1100 -mattr=+wavefrontsize64 -passes=gpu-legalize -S %s | FileCheck %s --check-prefix=WAVE64
; RUN: %opt %amdgpu -mcpu=gfx1100 -passes=gpu-legalize %s | llc | FileCheck %s --check-prefix=CODE --implicit-check-not=".{{[lh]}},"

; A processor without the feature, and a module without 16-bit values, are left alone.
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=amdgpu-avoid-true16 -S %s | not grep real-true16
; RUN: sed s/half/float/g %s | %opt %amdgpu -mcpu=gfx1100 -passes=amdgpu-avoid-true16 -S | not grep real-true16

; CHECK: @branches({{.*}}) #0
; CODE: v_add_f16
define half @branches(half %x, i1 %adds) {
entry:
  br i1 %adds, label %add, label %end
add:
  %sum = fadd half %x, 1.0
  br label %end
end:
  %r = phi half [ %x, %entry ], [ %sum, %add ]
  ret half %r
}

; CHECK: @inlinable() #0
define i32 @inlinable() {
  ret i32 1
}

; CHECK: attributes #0 = { "target-cpu"="gfx1100" "target-features"="-real-true16" }
; WAVE64: "target-features"="+wavefrontsize64,-real-true16"
