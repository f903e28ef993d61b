; RUN: sed s/KERNEL/ptx_kernel/ %s | %opt %nvptx -passes=gpu-resolve-aliases -S > %t.ll
; RUN: FileCheck %s --implicit-check-not=' alias ' < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s --check-prefix=PTX
; RUN: sed s/KERNEL/amdgpu_kernel/ %s | %opt %amdgpu -passes=gpu-resolve-aliases -S > %t.ll
; RUN: FileCheck %s --implicit-check-not=' alias ' < %t.ll
; RUN: llc -mcpu=gfx90a %t.ll -o - | FileCheck %s --check-prefix=AMDGPU

; The first name moves to the private kernel, and the others get a copy.
; CHECK:     define {{.*}}_kernel void @entry(
; CHECK:     define {{.*}}_kernel void @public(
; CHECK-DAG: define {{.*}}_kernel void @second(
; CHECK-DAG: define weak {{.*}}_kernel void @other(
; PTX-DAG: .visible .entry entry(
; PTX-DAG: .visible .entry second(
; PTX-DAG: .weak .entry other(
; AMDGPU-DAG: .symbol: entry.kd
; AMDGPU-DAG: .symbol: second.kd
; AMDGPU-DAG: .symbol: other.kd
@entry = alias void (ptr addrspace(1)), ptr @body
@second = alias void (ptr addrspace(1)), ptr @entry
@other = weak alias void (ptr addrspace(1)), ptr @public

define private KERNEL void @body(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

define KERNEL void @public(ptr addrspace(1) %out) {
  store i32 2, ptr addrspace(1) %out
  ret void
}
