; RUN: llc %nvptx -mcpu=sm_90 %s -o %t.ptx
; RUN: not ptxas -c -arch=sm_90 %t.ptx -o %t.o
; RUN: not %command compile --arch sm_90 --no-whole-program %s 2>&1 | FileCheck %s
; RUN: %command compile --arch gfx90a --no-whole-program %s -o %t.o

; CHECK: error: {{.*}}@hook: PTX has no weak declaration
declare extern_weak void @hook()

define void @notify() {
  call void @hook()
  ret void
}
