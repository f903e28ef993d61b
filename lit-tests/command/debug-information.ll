; ptxas does not optimize a module whose target says debug.

; RUN: opt -passes=debugify %s -o %t.bc
; RUN: %command compile %t.bc --arch sm_90 2>%t.warnings | FileCheck %s --check-prefix=LINES
; RUN: FileCheck %s --check-prefix=WARNING < %t.warnings
; RUN: %command compile %t.bc --arch sm_90 -o %t.cubin
; RUN: %command compile %t.bc --arch sm_90 -O0 | FileCheck %s --check-prefix=FULL
; RUN: %command compile %t.bc --arch sm_90 --emit ir | grep FullDebug
; RUN: %command compile %t.bc --arch gfx90a 2>&1 | grep debug_info

; LINES: .target sm_90{{$}}
; LINES: .loc
; WARNING: warning: only the line numbers of the debug information are kept
; FULL: .target sm_90, debug

define i32 @twice(i32 %n) {
  %r = call i32 @sum(i32 %n, i32 %n)
  ret i32 %r
}

define internal i32 @sum(i32 %a, i32 %b) {
  %r = add i32 %a, %b
  ret i32 %r
}
