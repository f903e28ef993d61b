; LLVM skips a dollar sign, a space or a stray equals sign in a constraint.
; RUN: %command compile --arch gfx90a %s | FileCheck %s
; CHECK: v_not_b32 v3, v4
define i32 @invert(i32 %x) {
  %r = call i32 asm "v_not_b32 $0, $1", "=${v3}, {v4}"(i32 %x)
  call void asm sideeffect "; use $0", "v={v3}"(i32 %r)
  ret i32 %r
}
