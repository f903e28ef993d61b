; RUN: split-file %s %t
; RUN: %opt %nvptx -passes=gpu-legalize -S %t/two.ll -o %t/two.out 2>&1 | FileCheck %s --check-prefix=WARNING
; WARNING: warning: {{.*}}@early: CUDA does not run this global constructor{{.*}}launch the kernel __gpupasses_init first
; RUN: FileCheck %s < %t/two.out
; CHECK:      @llvm.global_ctors
; CHECK:      define weak ptx_kernel void @__gpupasses_init()
; CHECK:      call void @early()
; CHECK-NEXT: call void @late()
; CHECK-NEXT: ret void

; After a link the kernel runs the constructors of both modules.
; RUN: gpupasses compile %t/two.out %t/third.ll --arch sm_90 -O0 --emit ir | FileCheck %s --check-prefix=LINKED
; LINKED:      define weak ptx_kernel void @__gpupasses_init()
; LINKED:      call void @early()
; LINKED-NEXT: call void @third()
; LINKED-NEXT: call void @late()
; RUN: gpupasses compile %t/two.out %t/third.ll --arch sm_90 -o %t/out.cubin
; RUN: llvm-nm %t/out.cubin | grep __gpupasses_init

; A constructor that only sets its guard and registers a destructor needs no launch.
; RUN: gpupasses compile %t/empty.ll --arch sm_90 2>&1 | not grep -e warning -e __gpupasses_init
; AMDGPU's back end makes such a kernel itself, which reads .init_array.
; RUN: gpupasses compile %t/two.ll --arch gfx90a 2>&1 | FileCheck %s --check-prefix=AMD --implicit-check-not=warning --implicit-check-not=.ctors
; AMD: .init_array

;--- two.ll
@state = global i32 0
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 65535, ptr @late, ptr null },
  { i32, ptr, ptr } { i32 101, ptr @early, ptr null }]
define internal void @late() {
  store volatile i32 2, ptr @state
  ret void
}
define internal void @early() {
  store volatile i32 1, ptr @state
  ret void
}

;--- third.ll
@state = external global i32
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 500, ptr @third, ptr null }]
define internal void @third() {
  store volatile i32 3, ptr @state
  ret void
}

;--- empty.ll
@__dso_handle = external hidden global i8
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 500, ptr @register, ptr null }]
declare i32 @__cxa_atexit(ptr, ptr, ptr)
declare void @destructor(ptr)
@_ZGV6member = linkonce_odr global i64 0
define internal void @register() {
  store i8 1, ptr @_ZGV6member
  call i32 @__cxa_atexit(ptr @destructor, ptr null, ptr @__dso_handle)
  ret void
}
