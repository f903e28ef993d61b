; llc loads plugins from 22 on. The processor and its features come from the command line.

; REQUIRES: llvm-22+
; DEFINE: %{llc} = llc --load-pass-plugin=%plugin
; DEFINE: %{ballot} = %amdgpu %root/examples/ir/portable-ballot.ll -o -
; RUN: %{llc} -O0 -mcpu=gfx90a %{ballot} | FileCheck %s --check-prefix=WAVE64
; RUN: %{llc} -O3 -mcpu=gfx1100 -mattr=+wavefrontsize64 %{ballot} | FileCheck %s --check-prefix=WAVE64
; RUN: %{llc} -O1 -mcpu=gfx1100 %{ballot} | FileCheck %s --check-prefix=WAVE32
; WAVE64: v_cmp_{{.*}} {{(s\[[0-9:]+\]|vcc)}},
; WAVE32: v_cmp_{{.*}} {{(s[0-9]+|vcc_lo)}},

; RUN: %{llc} -O0 %nvptx -mcpu=sm_90 %root/examples/ir/vector-math.ll -o %t.ptx
; RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin

; RUN: not %{llc} %nvptx %s -o %t.refused 2>&1 | FileCheck %s --check-prefix=REFUSED --implicit-check-not=error --implicit-check-not='Stack dump'
; RUN: not test -e %t.refused
; REFUSED: error: {{.*}}@f: {{.*}}fmul on fp128

; RUN: %{llc} -mtriple=x86_64-linux-gnu %s -o %t.with
; RUN: llc -mtriple=x86_64-linux-gnu %s -o - | diff - %t.with

define fp128 @f(fp128 %x) {
  %r = fmul fp128 %x, %x
  ret fp128 %r
}
