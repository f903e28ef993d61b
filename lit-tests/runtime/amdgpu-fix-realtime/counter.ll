; RUN: split-file %s %t
; RUN: %opt %amdgpu -mcpu=gfx1100 -passes=amdgpu-fix-realtime -S %t/counter.ll | llc -mcpu=gfx1100 | grep 's_sendmsg_rtn_b64 .*MSG_RTN_GET_REALTIME'
; RUN: %opt %amdgpu -mcpu=gfx1030 -passes=amdgpu-fix-realtime -S %t/counter.ll | llc -mcpu=gfx1030 | grep s_memrealtime

; RUN: gpupasses compile %t/allocate.ll --arch gfx1100 -o %t/out.hsaco
; RUN: gpupasses compile %t/allocate.ll --arch gfx1201 --features +wavefrontsize64 -o %t/out.hsaco

;--- counter.ll
declare i64 @llvm.amdgcn.s.memrealtime()
define i64 @now() {
  %time = call i64 @llvm.amdgcn.s.memrealtime()
  ret i64 %time
}

;--- allocate.ll
declare ptr @malloc(i64)
define ptr @allocate(i64 %size) {
  %block = call ptr @malloc(i64 %size)
  ret ptr %block
}
