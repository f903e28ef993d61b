; RUN: %opt %nvptx -passes=gpu-expand-copies -S %s | FileCheck %s --check-prefixes=CHECK,NVPTX
; RUN: %opt %amdgpu -passes=gpu-expand-copies -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,AMDGPU,%if llvm-20+ %{WIDE-MOVE%} %else %{BYTE-MOVE%}
; RUN: %opt %nvptx -passes=gpu-expand-copies -pass-remarks=gpu-expand-copies -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REMARK

; REMARK: expanded llvm.memcpy into words

; CHECK-LABEL: @short(
; NVPTX-COUNT-2: load <4 x i32>, {{.*}} align 16
; NVPTX:         load i16, {{.*}} align 2
; NVPTX-COUNT-2: store <4 x i32> {{.*}} align 16
; NVPTX:         store i16
; AMDGPU-NEXT:   @llvm.memcpy
; CHECK-NEXT:    ret void
define void @short(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 34, i1 false)
  ret void
}

; The size is a multiple of 32, and the parameter gives the alignment.
; CHECK-LABEL: @known_bits(
; CHECK:         loop:
; CHECK-COUNT-4: store <4 x i32> zeroinitializer, {{.*}} align 16
; CHECK:         and i64 %size, 32
; CHECK-COUNT-2: store <4 x i32> zeroinitializer, {{.*}} align 16
; CHECK-NOT:     store
define void @known_bits(ptr align 16 %to, i64 %n) {
  %size = shl i64 %n, 5
  call void @llvm.memset.p0.i64(ptr %to, i8 0, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: @unknown_alignment(
; CHECK-NEXT: [[BITS:%.+]] = ptrtoint ptr %to to i32
; CHECK-NEXT: and i32 [[BITS]], 15
; CHECK:      store <4 x i32>
; CHECK:      and i32 %{{.+}}, 3
; CHECK:      store i32
define void @unknown_alignment(ptr %to, i8 %byte, i64 %size) {
  call void @llvm.memset.p0.i64(ptr %to, i8 %byte, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: @move(
; NVPTX-NEXT:     icmp ule ptr %to, %from
; BYTE-MOVE-NEXT: icmp ule ptr %to, %from
; WIDE-MOVE-NEXT: @llvm.memmove
define void @move(ptr %to, ptr %from, i64 %size) {
  call void @llvm.memmove.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: @large_store(
; NVPTX-NOT:     <32 x i32>
; NVPTX-COUNT-8: store <4 x i32>
; AMDGPU:        store <32 x i32>
define void @large_store(ptr noalias %to, ptr noalias %from) {
  %v = load <32 x i32>, ptr %from, align 16
  store <32 x i32> %v, ptr %to, align 16
  ret void
}

; Taking the address would make NVPTX copy the parameter.
; CHECK-LABEL: @from_parameter(
; CHECK-NOT: ptrtoint
; CHECK:     ret void
define void @from_parameter(ptr %to, ptr byval([200 x i8]) align 1 %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 200, i1 false)
  ret void
}

; CHECK-LABEL: @for_size(
; CHECK:     store <2 x i32>
; CHECK-NOT: store
; CHECK:     @llvm.memset
define void @for_size(ptr %to, i64 %size) optsize {
  call void @llvm.memset.p0.i64(ptr align 16 %to, i8 0, i64 2008, i1 false)
  call void @llvm.memset.p0.i64(ptr align 16 %to, i8 1, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: @llvm.memcpy
; CHECK-NEXT: @llvm.memset
; CHECK-NEXT: %v = load <32 x i32>
; CHECK-NEXT: store <32 x i32>
define void @left_alone(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 64, i1 false)
  call void @llvm.memset.p0.i64(ptr align 16 %to, i8 0, i64 4096, i1 true)
  %v = load <32 x i32>, ptr %from
  store <32 x i32> %v, ptr %to
  ret void
}

; CHECK-LABEL: @not_optimized(
; CHECK-NEXT: @llvm.memset
define void @not_optimized(ptr %to) noinline optnone {
  call void @llvm.memset.p0.i64(ptr align 16 %to, i8 0, i64 4096, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
