; With no link to replace it, a supplied function can be inlined.

; RUN: %opt -mcpu=sm_90 -passes='gpu-legalize<whole-program>' -S %s | FileCheck %s --implicit-check-not=@strlen
; RUN: %opt -mcpu=sm_90 -passes=gpu-legalize -S %s | FileCheck %s --check-prefix=LINK

; CHECK: load i8
; LINK: define weak i64 @strlen(

target triple = "nvptx64-nvidia-cuda"

define i64 @length(ptr %text) {
  %r = call i64 @strlen(ptr %text)
  ret i64 %r
}

declare i64 @strlen(ptr)
