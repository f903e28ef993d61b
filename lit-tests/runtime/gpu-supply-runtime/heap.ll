; gpu-tests/kernels/programs/heap.cpp checks the values.

; RUN: split-file %s %t && cd %t

; On NVPTX, malloc and free stay the driver's until a block needs a header.
; RUN: %opt %nvptx -passes=gpu-legalize -S plain.ll -o plain.out && not grep __gpupasses plain.out
; RUN: %opt %nvptx -passes=gpu-legalize -S grow.ll -o grow.out
; Then every block gets one, even in a module that was legalized alone.
; RUN: llvm-link plain.out grow.out | %opt -passes=gpu-supply-runtime -S | FileCheck %s --check-prefix=LINKED
; LINKED: @release = {{.*}} ptr @__gpupasses_free
; LINKED-LABEL: define ptr @make(
; LINKED: call ptr @__gpupasses_malloc

; RUN: gpupasses compile plain.ll grow.ll --arch sm_90 -o out.cubin
; RUN: gpupasses compile plain.ll grow.ll kernel.ll --arch gfx90a -o out.hsaco
; RUN: llvm-readelf --notes out.hsaco | grep hidden_heap_v1
; RUN: llvm-nm --undefined-only out.hsaco | count 0

; A program's own allocator serves calloc too, and only it knows the size that realloc needs.
; RUN: gpupasses compile own.ll --keep=zeroed --arch gfx90a --emit ir | FileCheck %s --check-prefix=OWN --implicit-check-not=__ockl
; OWN: @arena
; RUN: not gpupasses compile own.ll grow.ll --arch gfx90a 2>&1 | grep 'calls @realloc, which is not defined'

; Before a link, which may bring a C library, the heap is left to it.
; RUN: %if llvm-20+ %{ %opt %amdgpu -mcpu=gfx90a -passes='lto-pre-link<O2>' -S plain.ll | grep 'declare .*@malloc' %}

;--- plain.ll
@release = global ptr @free
define ptr @make(i64 %size) {
  %block = call ptr @malloc(i64 %size)
  ret ptr %block
}
declare ptr @malloc(i64)
declare void @free(ptr)

;--- grow.ll
define ptr @grow(ptr %block, i64 %size) {
  %grown = call ptr @realloc(ptr %block, i64 %size)
  ret ptr %grown
}
declare ptr @realloc(ptr, i64)

;--- kernel.ll
target triple = "amdgcn-amd-amdhsa"
declare ptr @make(i64)
define amdgpu_kernel void @kernel(ptr %out) {
  %block = call ptr @make(i64 8)
  store ptr %block, ptr %out
  ret void
}

;--- own.ll
@arena = internal global [64 x i8] zeroinitializer
define ptr @malloc(i64 %size) {
  ret ptr @arena
}
define ptr @zeroed(i64 %count) {
  %block = call ptr @calloc(i64 %count, i64 4)
  ret ptr %block
}
declare ptr @calloc(i64, i64)
