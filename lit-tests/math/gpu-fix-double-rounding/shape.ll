; DEFINE: %{fix} = %opt -passes=gpu-fix-double-rounding -S %s
; RUN: %{fix} %nvptx -mcpu=sm_80 | FileCheck %s --check-prefixes=CHECK,ODD
; RUN: %{fix} %amdgpu -mcpu=gfx90a | FileCheck %s --check-prefixes=CHECK,ODD
; RUN: %{fix} %nvptx -mcpu=sm_90 | FileCheck %s --check-prefixes=CHECK,NATIVE
; RUN: %if llvm-20 %{ %{fix} %amdgpu -mcpu=gfx950 | FileCheck %s --check-prefix=PACKED %}
; RUN: %if llvm-21+ %{ %{fix} %amdgpu -mcpu=gfx950 | FileCheck %s --check-prefixes=CHECK,ODD %}

; CHECK-LABEL: @from_integers(
; ODD:         [[EXACT:%.*]] = sitofp i32 {{.*}} to float
; ODD-NEXT:    %word = fptrunc float [[EXACT]] to bfloat
; ODD:         [[EXACT:%.*]] = uitofp <2 x i64> {{.*}} to <2 x float>
; ODD-NEXT:    %longs = fptrunc <2 x float> [[EXACT]] to <2 x bfloat>
; NATIVE-NEXT: %word = sitofp i32 %x to bfloat
; NATIVE-NEXT: %longs = uitofp <2 x i64> %y to <2 x bfloat>
; CHECK-NEXT:  %exact = uitofp i24 %z to bfloat
; CHECK-NEXT:  %infinite_anyway = sitofp i32 %x to half
define void @from_integers(i32 %x, <2 x i64> %y, i24 %z) {
  %word = sitofp i32 %x to bfloat
  %longs = uitofp <2 x i64> %y to <2 x bfloat>
  %exact = uitofp i24 %z to bfloat
  %infinite_anyway = sitofp i32 %x to half
  ret void
}

; CHECK:  %halves = fptrunc <2 x double> %x to <2 x half>
; PACKED: %halves = fptrunc <2 x float> {{.*}} to <2 x half>
; PACKED: %half = fptrunc double %y to half
; PACKED: %bfloat = fptrunc float {{.*}} to bfloat
define void @from_doubles(<2 x double> %x, double %y) {
  %halves = fptrunc <2 x double> %x to <2 x half>
  %half = fptrunc double %y to half
  %bfloat = fptrunc double %y to bfloat
  ret void
}
