; RUN: not %opt %nvptx -passes=nvptx-fix-names -disable-output %s 2>&1 | FileCheck %s

; CHECK: @a.b: PTX forbids this name, and a_$_b is taken; rename one of them
@a.b = addrspace(1) global i32 0
@"a_$_b" = addrspace(1) global i32 0
