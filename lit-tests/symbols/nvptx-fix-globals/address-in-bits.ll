; RUN: not %opt %nvptx -passes=nvptx-fix-globals -disable-output %s 2>&1 | FileCheck %s

; CHECK: @packed: PTX cannot hold an address in an integer of odd width; use a pointer or an i64
@packed = addrspace(1) global i48 ptrtoint (ptr addrspace(1) @target to i48)
@target = addrspace(1) global i32 0
