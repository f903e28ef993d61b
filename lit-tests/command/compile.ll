; RUN: rm -rf %t && mkdir -p %t/'mes données'

; RUN: gpupasses compile %s --arch sm_90 | FileCheck %s --check-prefix=PTX
; RUN: gpupasses compile - --arch SM_90A -O0 --emit ptx < %s | FileCheck %s --check-prefix=PTX
; PTX: .version 8.0
; PTX-NEXT: .target sm_90

; RUN: gpupasses compile %s --arch gfx90a:xnack+ -O 2 | FileCheck %s --check-prefix=GCN
; GCN: .amdgcn_target "amdgcn-amd-amdhsa--gfx90a:xnack+"

; RUN: gpupasses compile %s --arch sm_75 -o %t/'mes données/k.cubin'
; RUN: llvm-readobj -h %t/'mes données/k.cubin' | FileCheck %s --check-prefix=CUBIN
; CUBIN: Machine: EM_CUDA

; RUN: gpupasses compile %s --arch gfx1100 --features +wavefrontsize64 -o %t/k.hsaco
; RUN: llvm-readobj -h %t/k.hsaco | FileCheck %s --check-prefix=HSACO
; HSACO: Type: SharedObject
; HSACO: EF_AMDGPU_MACH_AMDGCN_GFX1100

; RUN: llvm-as %s -o %t/in.bc
; RUN: gpupasses compile %t/in.bc --arch gfx90a -o %t/out.bc
; RUN: gpupasses compile %t/out.bc --arch gfx90a -o %t/out.ll
; RUN: FileCheck %s --check-prefix=IR --implicit-check-not=llvm.sin < %t/out.ll
; IR: target triple = "amdgcn-amd-amdhsa"

; RUN: gpupasses compile %s --arch sm_90 -O0 --options vendor --emit ir | FileCheck %s --check-prefix=VENDOR
; VENDOR: load i64, ptr addrspace(1) %data, align 8
; VENDOR: @__nv_sin(

; RUN: gpupasses compile %t/out.ll --arch gfx908 2>&1 | FileCheck %s --check-prefix=MOVED
; MOVED: warning: the module was made for gfx90a, and is compiled for gfx908
; MOVED: .amdgcn_target "amdgcn-amd-amdhsa--gfx908"

; The encodings and line ends that Windows editors and PowerShell write.
; RUN: gpupasses compile %s --arch sm_90 -o %t/plain.ptx
; DEFINE: %{recode} = %python -c "import sys; sys.stdout.buffer.write(sys.stdin.read().replace(chr(10), chr(13) + chr(10)).encode(sys.argv[1]))"
; RUN: %{recode} utf-8-sig < %s | gpupasses compile --arch sm_90 | diff - %t/plain.ptx
; RUN: %{recode} utf-16 < %s | gpupasses compile --arch sm_90 | diff - %t/plain.ptx

; The slot is in address space 0, which AMDGPU's verifier rejects from LLVM 21 on.
define void @sine(ptr addrspace(1) %data) noinline optnone {
  %slot = alloca i64
  %bits = load i64, ptr addrspace(1) %data
  store volatile i64 %bits, ptr %slot
  %x = load volatile double, ptr %slot
  %y = call double @llvm.sin.f64(double %x)
  store double %y, ptr addrspace(1) %data
  ret void
}

declare double @llvm.sin.f64(double)
