; Jump threading copies a call between two branches on one condition into both arms. Stock LLVM does
; so in each of these pipelines, and then no barrier is shared by all threads.

; RUN: split-file %s %t
; DEFINE: %{passes} = unset
; DEFINE: %{both} = opt %nvptx -S -passes='%{passes}' %t/kernel.ll | FileCheck %s --check-prefix=STOCK \
; DEFINE:   && %opt %nvptx -S -passes='%{passes}' %t/kernel.ll | FileCheck %s

; REDEFINE: %{passes} = default<O2>
; RUN: %{both}
; REDEFINE: %{passes} = default<Os>
; RUN: %{both}
; REDEFINE: %{passes} = thinlto-pre-link<O2>
; RUN: %{both}
; REDEFINE: %{passes} = thinlto<O2>
; RUN: %{both}
; REDEFINE: %{passes} = lto-pre-link<O2>
; RUN: %{both}
; REDEFINE: %{passes} = lto<O2>
; RUN: %{both}
; RUN: %opt %nvptx -passes=gpu-legalize %t/kernel.ll | opt -S -O2 | FileCheck %s

; STOCK-COUNT-2: call {{.*}}@wait(
; CHECK:         call {{.*}}@wait(
; CHECK-NOT:     call {{.*}}@wait(

; Each pipeline prepares once.
; RUN: %opt %nvptx -passes='default<O2>,thinlto<O2>,default<O0>,lto<O2>' -debug-pass-manager -disable-output %t/kernel.ll 2>&1 \
; RUN:   | grep 'Running pass: gpu-prepare\|Running pass: gpu-legalize' | count 12

;--- kernel.ll
declare void @llvm.nvvm.bar.warp.sync(i32)

define void @wait() noinline {
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  ret void
}

define void @exchange(ptr %slot, i1 %is_leader) {
  br i1 %is_leader, label %publish, label %meet
publish:
  store volatile i32 1, ptr %slot
  br label %meet
meet:
  call void @wait()
  br i1 %is_leader, label %retract, label %done
retract:
  store volatile i32 0, ptr %slot
  br label %done
done:
  ret void
}
