; Each kernel fails to compile, or gives a wrong value, without one of the repairs.
target triple = "nvptx64-nvidia-cuda"

%record = type { i24, <3 x i16>, i8, fp128, ptr addrspace(1) }

@half = addrspace(1) global half 1.5
@bfloat = addrspace(1) global bfloat -2.5
@bool = addrspace(1) global i1 true
@odd = addrspace(1) global i24 70000
@top_bit = addrspace(1) global i65 u0x10000000000000002
@bits = addrspace(1) global <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 1, i1 0, i1 1>
@record = addrspace(1) global %record {
  i24 -2, <3 x i16> <i16 1, i16 2, i16 3>, i8 9, fp128 0xL00000000000000073FFF000000000000,
  ptr addrspace(1) @odd
}
@"two.dots." = alias i32, ptr addrspace(1) @hidden
@hidden = private addrspace(1) global i32 42
@tile = internal addrspace(3) global [256 x i8] undef

define internal void @put(ptr %out, i32 %place, ptr addrspace(1) %from, i64 %size) {
  %to = getelementptr [16 x i8], ptr %out, i32 %place
  call void @llvm.memcpy.p0.p1.i64(ptr %to, ptr addrspace(1) %from, i64 %size, i1 true)
  ret void
}

; Copies each variable to 16 bytes of its own.
define ptx_kernel void @read_globals(ptr %out) {
  call void @put(ptr %out, i32 0, ptr addrspace(1) @half, i64 2)
  call void @put(ptr %out, i32 1, ptr addrspace(1) @bfloat, i64 2)
  call void @put(ptr %out, i32 2, ptr addrspace(1) @bool, i64 1)
  %odd = load volatile ptr addrspace(1), ptr addrspace(1) getelementptr (%record, ptr addrspace(1) @record, i32 0, i32 4)
  call void @put(ptr %out, i32 3, ptr addrspace(1) %odd, i64 3)
  call void @put(ptr %out, i32 4, ptr addrspace(1) @top_bit, i64 9)
  call void @put(ptr %out, i32 5, ptr addrspace(1) @bits, i64 1)
  call void @put(ptr %out, i32 6, ptr addrspace(1) getelementptr (%record, ptr addrspace(1) @record, i32 0, i32 1), i64 6)
  call void @put(ptr %out, i32 7, ptr addrspace(1) getelementptr (%record, ptr addrspace(1) @record, i32 0, i32 2), i64 1)
  call void @put(ptr %out, i32 8, ptr addrspace(1) getelementptr (%record, ptr addrspace(1) @record, i32 0, i32 3), i64 16)
  call void @put(ptr %out, i32 9, ptr addrspace(1) @"two.dots.", i64 4)
  ret void
}

@first_name = alias void (ptr), ptr @aliased
@"second.name" = alias void (ptr), ptr @aliased

define private ptx_kernel void @aliased(ptr %out) sspreq {
  %hidden = call i64 asm sideeffect "", "=r,0,~{dirflag}"(i64 u0x700000003)
  fence syncscope("singlethread") seq_cst
  store atomic i64 %hidden, ptr %out syncscope("agent") release, align 8
  ret void
}

define i65 @halve({} %nothing, i65 %x) noinline {
  %r = lshr i65 %x, 1
  ret i65 %r
}

define ptx_kernel void @odd_parameters(ptr %out, i4 %a, {} %empty, i24 %b, <8 x i1> %c, i65 %d, i8 %last) {
  %a.wide = sext i4 %a to i64
  %b.wide = zext i24 %b to i64
  %lane = extractelement <8 x i1> %c, i32 5
  %c.wide = zext i1 %lane to i64
  %halved = call i65 @halve({} %empty, i65 %d)
  %d.high = trunc i65 %halved to i64
  %last.wide = zext i8 %last to i64
  %all.0 = insertvalue [5 x i64] poison, i64 %a.wide, 0
  %all.1 = insertvalue [5 x i64] %all.0, i64 %b.wide, 1
  %all.2 = insertvalue [5 x i64] %all.1, i64 %c.wide, 2
  %all.3 = insertvalue [5 x i64] %all.2, i64 %d.high, 3
  %all.4 = insertvalue [5 x i64] %all.3, i64 %last.wide, 4
  store [5 x i64] %all.4, ptr %out
  ret void
}

; Takes its pointer through a slot, as unoptimized code does.
define internal void @add_one(ptr %counter) noinline optnone {
  %slot = alloca ptr
  store ptr %counter, ptr %slot
  %reloaded = load ptr, ptr %slot
  atomicrmw add ptr %reloaded, i32 1 seq_cst
  ret void
}

; Every thread counts itself in %out[0] by way of its stack, and directly in %out[1].
define ptx_kernel void @count(ptr %out) {
  %own = alloca i32
  store i32 2, ptr %own
  call void @add_one(ptr %own)
  %pair = cmpxchg ptr %own, i32 3, i32 5 seq_cst seq_cst
  %five = load atomic i32, ptr %own acquire, align 4
  atomicrmw add ptr %out, i32 %five monotonic
  %second = getelementptr i32, ptr %out, i32 1
  call void @add_one(ptr %second)
  ret void
}

define ptx_kernel void @convert_bools(ptr %out, float %x, i1 %set) {
  %unsigned = fptoui float %x to i1
  %negated = fneg float %x
  %signed = fptosi float %negated to i1
  %unsigned.wide = zext i1 %unsigned to i16
  %signed.wide = zext i1 %signed to i16
  %number = sitofp i1 %set to bfloat
  %all.0 = insertvalue { i16, i16, bfloat } poison, i16 %unsigned.wide, 0
  %all.1 = insertvalue { i16, i16, bfloat } %all.0, i16 %signed.wide, 1
  %all.2 = insertvalue { i16, i16, bfloat } %all.1, bfloat %number, 2
  store { i16, i16, bfloat } %all.2, ptr %out
  ret void
}

define internal i1 @is_first_thread() {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %r = icmp eq i32 %thread, 0
  ret i1 %r
}

define ptx_kernel void @copy_overlapping(ptr %data, i32 %from, i32 %to) {
  %is.first = call i1 @is_first_thread()
  br i1 %is.first, label %copy, label %end
copy:
  %source = getelementptr i32, ptr %data, i32 %from
  %target = getelementptr i32, ptr %data, i32 %to
  %words = load [40 x i32], ptr %source
  store [40 x i32] %words, ptr %target
  br label %end
end:
  ret void
}

define ptx_kernel void @swap_blocks(ptr %data) {
  %is.first = call i1 @is_first_thread()
  br i1 %is.first, label %swap, label %end
swap:
  %upper = getelementptr [40 x i32], ptr %data, i32 1
  %low = load [40 x i32], ptr %data
  %high = load [40 x i32], ptr %upper
  store [40 x i32] %high, ptr %data
  store [40 x i32] %low, ptr %upper
  br label %end
end:
  ret void
}

; Every thread writes the same bytes.
define ptx_kernel void @move_through_shared(ptr %out, ptr addrspace(1) %in, i64 %size) {
  call void @llvm.memmove.p3.p1.i64(ptr addrspace(3) @tile, ptr addrspace(1) %in, i64 %size, i1 false)
  call void @llvm.memmove.p0.p3.i64(ptr %out, ptr addrspace(3) @tile, i64 200, i1 false)
  ret void
}

; Adds 1 with an ordinary load and store, which only the lock's orderings keep fresh.
define ptx_kernel void @count_under_lock(ptr %counter, ptr %lock) {
entry:
  %is.first = call i1 @is_first_thread()
  br i1 %is.first, label %wait, label %end
wait:
  %held = atomicrmw xchg ptr %lock, i32 1 syncscope("device") acquire
  %is.free = icmp eq i32 %held, 0
  br i1 %is.free, label %inside, label %wait
inside:
  %old = load i32, ptr %counter
  %new = add i32 %old, 1
  store i32 %new, ptr %counter
  atomicrmw xchg ptr %lock, i32 0 syncscope("device") release
  br label %end
end:
  ret void
}

define spir_kernel void @store_odd(ptr %out, i64 %n) {
  %wide = sext i64 %n to i129
  store i129 %wide, ptr %out
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare void @llvm.memmove.p3.p1.i64(ptr addrspace(3), ptr addrspace(1), i64, i1)
declare void @llvm.memmove.p0.p3.i64(ptr, ptr addrspace(3), i64, i1)
