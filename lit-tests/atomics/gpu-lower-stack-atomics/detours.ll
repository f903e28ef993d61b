; RUN: %opt %nvptx -passes=gpu-lower-stack-atomics -S %s | FileCheck %s

; CHECK-LABEL: @rounded_up(
; CHECK:       isspacep.local(ptr %p)
define void @rounded_up() {
  %slots = alloca [16 x i32]
  %start = ptrtoint ptr %slots to i64
  %later = add i64 %start, 27
  %count = udiv i64 %later, 12
  %twelves = mul i64 %count, 12
  %words = lshr i64 %twelves, 2
  %address = shl i64 %words, 2
  %p = inttoptr i64 %address to ptr
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @exchanged(
; CHECK-NOT:   isspacep.local(ptr %mailbox)
; CHECK:       isspacep.local(ptr %p)
define void @exchanged(ptr %mailbox) {
  %slot = alloca i32
  atomicrmw xchg ptr %mailbox, ptr %slot monotonic
  %pair = cmpxchg ptr %mailbox, ptr null, ptr null monotonic monotonic
  %p = extractvalue { ptr, i1 } %pair, 0
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @copied_by_name(
; CHECK:       isspacep.local(ptr %p)
define void @copied_by_name(ptr %from, ptr %to) {
  %slot = alloca i32
  store ptr %slot, ptr %from
  call ptr @memcpy(ptr %to, ptr %from, i64 8)
  %p = load ptr, ptr %to
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

declare ptr @memcpy(ptr, ptr, i64)
