; Which divisions get a multiplier, and where it is computed.

; RUN: %opt %nvptx -passes=gpu-reduce-int-division -pass-remarks=gpu -S %s 2>%t.remarks -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %opt -passes=gpu-reduce-int-division -pass-remarks=gpu -disable-output %t.ll 2>&1 | count 0
; RUN: %opt %amdgpu -passes=gpu-reduce-int-division -S %s | FileCheck %s

; REMARK: replaced udiv i32 by a multiplication

declare i1 @more()
declare i32 @get()
declare void @use(i32)
declare i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()

; The division may never run, so the set-up must accept 0 and poison.
; CHECK-LABEL: @guarded(
; CHECK:      %[[D:.*]] = freeze i32 %d
; CHECK-NEXT: %[[ZERO:.*]] = icmp eq i32 %[[D]], 0
; CHECK-NEXT: %[[SAFE:.*]] = select i1 %[[ZERO]], i32 1, i32 %[[D]]
; CHECK-NEXT: udiv i32 -1, %[[SAFE]]
; CHECK:      {{^}}outer:
; CHECK-NOT:  udiv
define void @guarded(i32 %d) {
entry:
  br label %outer
outer:
  %enter = call i1 @more()
  br i1 %enter, label %inner, label %done
inner:
  %n = call i32 @get()
  %q = udiv i32 %n, %d
  call void @use(i32 %q)
  %again = call i1 @more()
  br i1 %again, label %inner, label %outer
done:
  ret void
}

; CHECK-LABEL: @invariant_in_the_inner_loop(
; CHECK:     %d = call
; CHECK:     udiv i32 -1
; CHECK:     {{^}}inner:
; CHECK-NOT: srem
define void @invariant_in_the_inner_loop() {
entry:
  br label %outer
outer:
  %d = call i32 @get()
  br label %inner
inner:
  %n = call i32 @get()
  %r = srem i32 %n, %d
  call void @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %inner, label %outer
}

; The second loop has no preheader, and its dominator is the first.
; CHECK-LABEL: @two_loops(
; CHECK:     udiv i32 -1
; CHECK:     {{^}}first:
; CHECK-NOT: udiv
define void @two_loops(i32 %d) {
entry:
  br label %first
first:
  %n = call i32 @get()
  %q = udiv i32 %n, %d
  %again = icmp ne i32 %q, 0
  br i1 %again, label %first, label %second
second:
  %m = call i32 @get()
  %p = udiv i32 %m, %d
  call void @use(i32 %p)
  br label %second
}

; This is how LLVM leaves a quotient whose remainder is needed too.
; CHECK-LABEL: @frozen_in_the_loop(
; CHECK:     %[[D:.*]] = freeze i32 %d
; CHECK:     {{^}}loop:
; CHECK-NOT: udiv
; CHECK:     %product = mul i32 %q, %[[D]]
define void @frozen_in_the_loop(i32 %d) {
entry:
  br label %loop
loop:
  %n = call i32 @get()
  %frozen = freeze i32 %d
  %q = udiv i32 %n, %frozen
  %product = mul i32 %q, %frozen
  call void @use(i32 %product)
  br label %loop
}

; CHECK-LABEL: @known_to_fit_in_32_bits(
; CHECK:     udiv i32 -1
; CHECK-NOT: i128
define i64 @known_to_fit_in_32_bits(i32 %short) {
entry:
  %d = sext i32 %short to i64
  br label %loop
loop:
  %next = call i32 @get()
  %n = sext i32 %next to i64
  %q = sdiv i64 %n, %d
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret i64 %q
}

; The divisor is itself replaced.
; CHECK-LABEL: @several_without_a_loop(
; CHECK-COUNT-2: udiv i32 -1
; CHECK-NOT:     udiv
define i32 @several_without_a_loop(i32 %n, i32 %d) {
  %a = udiv i32 %n, %d
  %b = udiv i32 %a, %d
  %c = udiv i32 %b, %d
  %e = udiv i32 %c, %d
  %f = udiv i32 %n, %e
  %g = udiv i32 %f, %e
  %h = udiv i32 %g, %e
  %i = udiv i32 %h, %e
  ret i32 %i
}

; CHECK-LABEL: @too_few(
; CHECK-NOT: -1
define i32 @too_few(i32 %first, i32 %d) {
entry:
  br label %loop
loop:
  %n = phi i32 [ %first, %entry ], [ %q, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = udiv i32 %n, %d
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done
done:
  ret i32 %q
}

; CHECK-LABEL: @grid_stride(
; CHECK-NOT: -1
define void @grid_stride(i32 %first, i32 %count, i32 %d) {
entry:
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %threads = shl i32 %blocks, 8
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %q = udiv i32 %i, %d
  call void @use(i32 %q)
  %next = add i32 %i, %threads
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT: -1
define void @left_alone(i32 %n, i16 %short, <2 x i32> %vector) {
entry:
  br label %loop
loop:
  %d = call i32 @get()
  %varying = udiv i32 %n, %d
  %constant = udiv i32 %d, 7
  %narrow = udiv i16 1000, %short
  %lanes = udiv <2 x i32> %vector, %vector
  br label %loop
unreachable:
  %own = udiv i32 %own, %n
  br label %unreachable
}

; CHECK-LABEL: @small(
; CHECK-NOT: -1
define void @small(i32 %d) optsize {
entry:
  br label %loop
loop:
  %n = call i32 @get()
  %q = udiv i32 %n, %d
  call void @use(i32 %q)
  br label %loop
}
