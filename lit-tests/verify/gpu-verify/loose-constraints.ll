; LLVM skips a dollar sign or a space in a constraint.
; RUN: %command compile --arch gfx90a %s | FileCheck %s
; CHECK: v_not_b32 v3, v4
define i32 @invert(i32 %x) {
  %r = call i32 asm "v_not_b32 $0, $1", "=${v3}, {v4}"(i32 %x)
  ret i32 %r
}
