; RUN: %opt %nvptx -passes=gpu-supply-runtime -S %s | sed 's/@__div/@our_div/g' \
; RUN:   | %run-on-host %S/Inputs/division.c | FileCheck %s

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

declare void @__divsc3(ptr sret([2 x float]), float, float, float, float)
declare void @__divdc3(ptr sret([2 x double]), double, double, double, double)

; A C caller cannot pass `sret` by hand on every host.
define void @divide_float(ptr %to, float %a, float %b, float %c, float %d) {
  call void @__divsc3(ptr sret([2 x float]) %to, float %a, float %b, float %c, float %d)
  ret void
}
define void @divide_double(ptr %to, double %a, double %b, double %c, double %d) {
  call void @__divdc3(ptr sret([2 x double]) %to, double %a, double %b, double %c, double %d)
  ret void
}
