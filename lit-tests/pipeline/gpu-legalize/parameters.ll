; DEFINE: %{fails} = not %opt -disable-output %s
; DEFINE: %{one-error} = FileCheck %s --implicit-check-not=error: --implicit-check-not='Stack dump' --check-prefix

; RUN: %{fails} -passes='gpu-legalize<fast>' 2>&1 | %{one-error}=UNKNOWN
; UNKNOWN: error: {{.*}}gpu-legalize: unknown parameter 'fast'; it takes size=32|64, vendor, portable, libdevice=FILE

; RUN: %{fails} -passes='nvptx-fix-names<vendor>' 2>&1 | %{one-error}=NONE
; NONE: error: {{.*}}nvptx-fix-names: unknown parameter 'vendor'; it takes none

; RUN: %{fails} -passes='function(amdgpu-fold-wavesize<size=48>)' 2>&1 | %{one-error}=MALFORMED
; MALFORMED: error: {{.*}}malformed parameter 'size=48'; write size=32|64

; RUN: env GPUPASSES_OPTIONS=vendor=yes %{fails} -passes='default<O2>' 2>&1 | %{one-error}=VARIABLE
; VARIABLE: error: {{.*}}GPUPASSES_OPTIONS: malformed parameter 'vendor=yes'; write vendor

target triple = "nvptx64-nvidia-cuda"

define void @f() {
  ret void
}
