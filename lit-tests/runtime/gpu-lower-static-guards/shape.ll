; gpu-tests/kernels/programs/statics.cpp runs the result in many threads at once.

; RUN: split-file %s %t
; RUN: %opt %amdgpu -passes=gpu-lower-static-guards,verify -S %t/guard.ll | FileCheck %s --implicit-check-not=__cxa_guard
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize -S %t/guard.ll | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize -S %t/guard.ll | %to-binary gfx90a
; RUN: %opt %nvptx -passes=gpu-lower-static-guards -S %t/guard.ll | %run-on-host

; The optimizer leaves the one block at which all lanes meet.
; RUN: %opt %amdgpu -passes='gpu-lower-static-guards,default<O3>' -S %t/guard.ll | llvm-extract --func=get -S | grep 'call.*wait_for_guard' | count 1

; RUN: %opt %amdgpu -passes='gpu-lower-static-guards<no-runtime>' -S %t/guard.ll | grep 'call.*__cxa_guard_acquire'
; RUN: not %opt %amdgpu -passes=gpu-lower-static-guards -S %t/wrapper.ll 2>&1 | FileCheck %s --check-prefix=WRAPPER
; WRAPPER: @acquire: cannot find the code that this guard protects

; CHECK-LABEL: define i32 @get(
; CHECK:       cmpxchg ptr {{.*}}@guard
; CHECK:       br i1 %{{.*}}, label %init, label %guard.wait
; CHECK:       guard.wait:
; CHECK:       call void @__gpupasses_wait_for_guard(ptr @guard,
; CHECK-COUNT-2: store atomic i8 1, ptr @guard release

;--- guard.ll
@guard = internal global i64 0
@value = internal global i32 0

; The optimizer has copied the release, and forwarded the stored value past it.
define i32 @get(i32 %x) noinline {
  %acquired = call i32 @__cxa_guard_acquire(ptr @guard)
  %lost = icmp eq i32 %acquired, 0
  br i1 %lost, label %ready, label %init
ready:
  %stored = load i32, ptr @value
  br label %end
init:
  %is_small = icmp ult i32 %x, 10
  br i1 %is_small, label %small, label %large
small:
  %square = mul i32 %x, %x
  store i32 %square, ptr @value
  call void @__cxa_guard_release(ptr @guard)
  br label %end
large:
  store i32 %x, ptr @value
  call void @__cxa_guard_release(ptr @guard)
  br label %end
end:
  %result = phi i32 [ %stored, %ready ], [ %square, %small ], [ %x, %large ]
  ret i32 %result
}

define i32 @main() {
  %first = call i32 @get(i32 7)
  %second = call i32 @get(i32 20)
  %sum = add i32 %first, %second
  %wrong = sub i32 %sum, 98
  ret i32 %wrong
}

declare i32 @__cxa_guard_acquire(ptr)
declare void @__cxa_guard_release(ptr)

;--- wrapper.ll
declare i32 @__cxa_guard_acquire(ptr)
define i32 @acquire(ptr %guard) {
  %acquired = call i32 @__cxa_guard_acquire(ptr %guard)
  ret i32 %acquired
}
