; RUN: not %opt %nvptx -mcpu=sm_80 -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,NVPTX --implicit-check-not=@fine
; RUN: not %opt %amdgpu -mcpu=gfx90a -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,AMDGPU --implicit-check-not=@fine
; RUN: %opt %nvptx -passes='gpu-legalize<no-verify>' -disable-output %s

; CHECK:      @wide_floats: no GPU computes fmul on fp128; use double
; CHECK-NEXT: @wide_floats: no GPU computes fpext on x86_fp80; use double
; CHECK-NEXT: @wide_floats: no GPU computes llvm.fptosi.sat on fp128; use double
define void @wide_floats(fp128 %x, double %y) {
  %product = fmul fp128 %x, %x
  %extended = fpext double %y to x86_fp80
  %rounded = call i32 @llvm.fptosi.sat.i32.f128(fp128 %x)
  ret void
}

; CHECK-NEXT: @scalable_parameter: no GPU has scalable vectors, as in <vscale x 2 x i32>
define void @scalable_parameter(<vscale x 2 x i32> %v) {
  ret void
}

; CHECK-NEXT: @scalable_step: no GPU has scalable vectors, as in <vscale x 4 x float>
define ptr @scalable_step(ptr %p) {
  %next = getelementptr <vscale x 4 x float>, ptr %p, i32 1
  ret ptr %next
}

; CHECK-NEXT: @atomics: an atomic on i128 is wider than this target's 64 bits; use a narrower type
; CHECK-NEXT: @atomics: an atomic on i64 is aligned to only 4 bytes; align it to 8
; CHECK-NEXT: @atomics: store writes to constant memory
define void @atomics(ptr %p, ptr addrspace(4) %constant) {
  atomicrmw xchg ptr %p, i128 1 monotonic
  load atomic i64, ptr %p monotonic, align 4
  store i32 1, ptr addrspace(4) %constant
  ret void
}

; CHECK-NEXT:  @intrinsics: calls @llvm.not.yet.invented, which is no intrinsic of LLVM {{[0-9]+}}; check its name
; CHECK-NEXT:  @intrinsics: calls @llvm.x86.sse2.pause, an intrinsic of another target
; NVPTX-NEXT:  @intrinsics: calls @llvm.amdgcn.workitem.id.x, an intrinsic of another target; use one that NVPTX has
; AMDGPU-NEXT: @intrinsics: calls @llvm.nvvm.read.ptx.sreg.tid.x, an intrinsic of another target; use one that AMDGPU has
; CHECK-NEXT:  @intrinsics: calls @llvm.clear_cache, which {{.*}} does not implement
define void @intrinsics(ptr %p) {
  call void @llvm.not.yet.invented()
  call void @llvm.x86.sse2.pause()
  call i32 @llvm.amdgcn.workitem.id.x()
  call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @llvm.clear_cache(ptr %p, ptr %p)
  ret void
}

; CHECK-NEXT: @assembly: inline assembly has the constraint '{ax}', which
define i32 @assembly() {
  %r = call i32 asm "rdtsc", "={ax},~{dx}"()
  ret i32 %r
}

; CHECK-NEXT: @computed_goto: no GPU jumps to a label's address; use a switch
define void @computed_goto(ptr %label) {
  indirectbr ptr %label, [label %end]
end:
  ret void
}

; AMDGPU-NEXT: @tail: AMDGPU has no va_arg instruction
; AMDGPU-NEXT: @tail: AMDGPU cannot promise a tail call through a pointer{{.*}}; remove musttail
define void @tail(ptr %p) {
  %v = va_arg ptr %p, i32
  musttail call void %p(ptr %p)
  ret void
}

define void @fine(ptr %p) {
  %x = load fp128, ptr %p
  %negated = fneg fp128 %x
  %magnitude = call fp128 @llvm.fabs.f128(fp128 %negated)
  store fp128 %magnitude, ptr %p
  atomicrmw add ptr %p, i64 1 seq_cst
  call void asm "/* $0 */", "in"(i64 1)
  ret void
never:
  %sum = fadd fp128 %x, %x
  ret void
}

declare i32 @llvm.fptosi.sat.i32.f128(fp128)
declare fp128 @llvm.fabs.f128(fp128)
declare void @llvm.not.yet.invented()
declare void @llvm.x86.sse2.pause()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.clear_cache(ptr, ptr)
