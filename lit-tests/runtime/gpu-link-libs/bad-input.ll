; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{fails} = not %opt -disable-output
; DEFINE: %{one-error} = FileCheck %s --implicit-check-not=error: --implicit-check-not='Stack dump' --check-prefix

; RUN: %{fails} -passes='gpu-link-libs<libdevice='%t'/absent.bc>' %t/needs.ll 2>&1 | %{one-error}=ABSENT
; ABSENT: error: {{.*}}@f: __nv_erf is needed, but cannot use {{.*}}absent.bc (libdevice=): No such file{{.*}}pip install nvidia-nvvm

; RUN: head -c 100000 %libdevice > %t/truncated.bc
; RUN: %{fails} -passes='gpu-link-libs<libdevice='%t'/truncated.bc>' %t/needs.ll 2>&1 | %{one-error}=DAMAGED
; RUN: %{fails} -passes='gpu-link-libs<libdevice='%t'/needs.ll>' %t/needs.ll 2>&1 | %{one-error}=DAMAGED
; DAMAGED: error: {{.*}}it is damaged, or too new for LLVM

; RUN: llvm-as %t/needs.ll -o %t/other.bc
; RUN: %{fails} -passes='gpu-link-libs<libdevice='%t'/other.bc>' %t/needs.ll 2>&1 | %{one-error}=OTHER
; OTHER: error: {{.*}}it defines no __nv_* function

; RUN: %{fails} -passes=gpu-link-libs %t/misdeclared.ll 2>&1 | %{one-error}=SIGNATURE
; SIGNATURE: error: {{.*}}@__nv_erf is declared as float (float), but the library's function is double (double)

; RUN: %opt -passes=gpu-link-libs -disable-output %t/misspelt.ll 2>&1 | FileCheck %s --check-prefix=MISSPELT
; MISSPELT: warning: {{.*}}libdevice.10.bc has no __nv_efr

; A bad path is no error if the module needs no library, or only its dead code does.
; RUN: %opt -passes='gpu-legalize<libdevice='%t'/absent.bc>' -S %t/dead.ll | FileCheck %s --check-prefix=DEAD --implicit-check-not=@unused
; DEAD: define float @root(

; The path may be the file's folder, and its name may have unusual characters.
; RUN: mkdir %t/'CUDA für alle' && ln -s %libdevice %t/'CUDA für alle/libdevice.10.bc'
; RUN: env GPUPASSES_LIBDEVICE=%t/'CUDA für alle' %opt -passes=gpu-link-libs %t/needs.ll | %to-binary sm_90

;--- needs.ll
target triple = "nvptx64-nvidia-cuda"
declare double @__nv_erf(double)
define double @f(double %x) {
  %r = call double @__nv_erf(double %x)
  ret double %r
}
;--- misdeclared.ll
target triple = "nvptx64-nvidia-cuda"
declare float @__nv_erf(float)
define float @f(float %x) {
  %r = call float @__nv_erf(float %x)
  ret float %r
}
;--- misspelt.ll
target triple = "nvptx64-nvidia-cuda"
declare double @__nv_efr(double)
define double @f(double %x) {
  %r = call double @__nv_efr(double %x)
  ret double %r
}
;--- dead.ll
target triple = "nvptx64-nvidia-cuda"
declare double @__nv_erf(double)
declare float @llvm.sqrt.f32(float)
define internal double @unused(double %x) {
  %r = call double @__nv_erf(double %x)
  ret double %r
}
define float @root(float %x) {
  %r = call float @llvm.sqrt.f32(float %x)
  ret float %r
}
