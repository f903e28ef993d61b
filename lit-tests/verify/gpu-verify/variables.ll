; RUN: not %opt %nvptx -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,NVPTX --implicit-check-not=@fine
; RUN: not %opt %amdgpu -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,AMDGPU --implicit-check-not=@fine

; NVPTX:  warning: {{.*}}@zeroed: shared memory does not start as zero
; NVPTX:  8 problems:
; AMDGPU: 6 problems:
; AMDGPU-NEXT: @zeroed: shared memory cannot have an initializer
@zeroed = addrspace(3) global i32 0
; CHECK-NEXT: @filled: shared memory cannot have an initializer; make it undef
@filled = addrspace(3) global i32 1
; CHECK-NEXT: @per_thread: no GPU has thread_local storage; use a stack variable
@per_thread = thread_local addrspace(1) global i32 0
; CHECK-NEXT: @on_stack: a global cannot be on the stack
@on_stack = addrspace(5) global i32 undef
; CHECK-NEXT: @pointer: its initializer holds the address of @tile, which is in shared memory
@pointer = addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @tile to ptr)]
@tile = addrspace(3) global i32 undef

; NVPTX-NEXT: @ping: its initializer leads back to itself
; NVPTX-NEXT: @pong: its initializer leads back to itself
@ping = addrspace(1) global ptr addrspace(1) @pong
@pong = addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @ping, ptr addrspace(1) @fine.after]
@fine.before = addrspace(1) global ptr addrspace(1) @ping
@fine.after = addrspace(1) global i32 0
; NVPTX-NEXT: @distance: PTX cannot hold the distance between two addresses
@distance = addrspace(1) global i64 sub (i64 ptrtoint (ptr addrspace(1) @ping to i64), i64 ptrtoint (ptr addrspace(1) @pong to i64))

; CHECK-NEXT: @chosen: no GPU loader resolves an ifunc
@chosen = ifunc void (), ptr @fine.resolver

; A function breaks a cycle, since PTX declares it first.
@fine.table = addrspace(1) global ptr @fine.resolver
define ptr @fine.resolver() {
  ret ptr addrspacecast (ptr addrspace(1) @fine.table to ptr)
}

@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @tile to ptr)]
