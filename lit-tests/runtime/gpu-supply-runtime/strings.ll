; The definitions are renamed, so that the driver can compare them with the host's.
; RUN: %opt %nvptx -passes=gpu-legalize -S %s | sed 's/@/@our_/g; s/@our_llvm/@llvm/g' \
; RUN:   | %run-on-host %S/Inputs/strings.c | FileCheck %s
; RUN: %opt %nvptx -passes='gpu-legalize,default<O3>' -S %s | not grep -E 'call .*(mem|str)'
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-legalize %s | llc -mcpu=sm_80 | not grep '\.extern'
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

@used = addrspace(1) global [20 x ptr] [
  ptr @memcmp, ptr @bcmp, ptr @memchr, ptr @memcpy, ptr @memmove, ptr @memset,
  ptr @strlen, ptr @strnlen, ptr @strcmp, ptr @strncmp, ptr @strchr, ptr @strrchr,
  ptr @strcpy, ptr @strncpy, ptr @strcat, ptr @strncat, ptr @abs, ptr @labs, ptr @llabs,
  ptr @imaxabs
]

declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)
declare ptr @memchr(ptr, i32, i64)
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @memmove(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare i64 @strlen(ptr)
declare i64 @strnlen(ptr, i64)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strrchr(ptr, i32)
declare ptr @strcpy(ptr, ptr)
declare ptr @strncpy(ptr, ptr, i64)
declare ptr @strcat(ptr, ptr)
declare ptr @strncat(ptr, ptr, i64)
declare i32 @abs(i32)
declare i64 @labs(i64)
declare i64 @llabs(i64)
declare i64 @imaxabs(i64)
