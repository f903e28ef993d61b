; Each kernel needs one of the fixes that concern AMDGPU. All threads write their own %out[id].
target triple = "amdgcn-amd-amdhsa"

@exported = dso_local addrspace(1) global i64 77
@arrivals = internal addrspace(3) global i32 undef

define internal void @put(ptr %out, i64 %value) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i64, ptr %out, i32 %id
  store i64 %value, ptr %slot
  ret void
}

define internal i1 @is_multiple_of(i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %rest = urem i32 %id, %n
  %r = icmp eq i32 %rest, 0
  ret i1 %r
}

; As unoptimized code has it: in a helper, and by way of the stack.
define internal i32 @wave_size() noinline {
  %slot = alloca i32, addrspace(5)
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  store i32 %size, ptr addrspace(5) %slot
  %r = load i32, ptr addrspace(5) %slot
  ret i32 %r
}

define internal i64 @portable_ballot(i1 %vote) convergent {
  %size = call i32 @wave_size()
  %is.wide = icmp ugt i32 %size, 32
  br i1 %is.wide, label %wide, label %narrow
wide:
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  ret i64 %all
narrow:
  %low = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
  %extended = zext i32 %low to i64
  ret i64 %extended
}

define amdgpu_kernel void @ballot_by_wave_size(ptr %out) convergent {
  %is.even = call i1 @is_multiple_of(i32 2)
  %mask = call i64 @portable_ballot(i1 %is.even)
  call void @put(ptr %out, i64 %mask)
  ret void
}

define amdgpu_kernel void @ballot_of_64_bits(ptr %out) convergent {
  %is.even = call i1 @is_multiple_of(i32 2)
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 %is.even)
  call void @put(ptr %out, i64 %mask)
  ret void
}

define amdgpu_kernel void @ballot_of_32_bits(ptr %out) convergent {
  %vote = call i1 @is_multiple_of(i32 3)
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
  %extended = zext i32 %mask to i64
  call void @put(ptr %out, i64 %extended)
  ret void
}

define amdgpu_kernel void @ballot_in_a_branch(ptr %out) convergent {
  %takes.part = call i1 @is_multiple_of(i32 4)
  br i1 %takes.part, label %vote, label %end
vote:
  %mask = call i64 @portable_ballot(i1 true)
  call void @put(ptr %out, i64 %mask)
  br label %end
end:
  ret void
}

; The lane's number, which only wave64 needs `mbcnt.hi` for, and the wave's size.
define amdgpu_kernel void @lane_and_size(ptr %out) {
entry:
  %size = call i32 @wave_size()
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  switch i32 %size, label %end [ i32 64, label %wide ]
wide:
  %high = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  br label %end
end:
  %lane = phi i32 [ %low, %entry ], [ %high, %wide ]
  %pair.0 = insertelement <2 x i32> poison, i32 %lane, i32 0
  %pair.1 = insertelement <2 x i32> %pair.0, i32 %size, i32 1
  %both = bitcast <2 x i32> %pair.1 to i64
  call void @put(ptr %out, i64 %both)
  ret void
}

define internal void @fill_with_multiples(ptr %array, i64 %step) noinline {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr i64, ptr %array, i64 %index
  %value = mul i64 %index, %step
  store i64 %value, ptr %slot
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %end
end:
  ret void
}

define amdgpu_kernel void @generic_alloca(ptr %out) {
  %array = alloca [100 x i64]
  call void @llvm.lifetime.start.p0(i64 800, ptr %array)
  %id32 = call i32 @llvm.amdgcn.workitem.id.x()
  %id = zext i32 %id32 to i64
  call void @fill_with_multiples(ptr %array, i64 %id)
  %index = urem i64 %id, 100
  %slot = getelementptr i64, ptr %array, i64 %index
  %value = load i64, ptr %slot
  call void @llvm.lifetime.end.p0(i64 800, ptr %array)
  call void @put(ptr %out, i64 %value)
  ret void
}

define internal i64 @read_from_one(ptr %array, i64 %index) noinline {
  %slot = getelementptr i64, ptr %array, i64 %index
  %value = load i64, ptr %slot
  ret i64 %value
}

; Two arrays, so that one is not first in the frame. Each is passed as if it were counted from 1.
define amdgpu_kernel void @address_before_an_array(ptr %out) {
  %ones = alloca [100 x i64]
  %thousands = alloca [100 x i64]
  call void @fill_with_multiples(ptr %ones, i64 1)
  call void @fill_with_multiples(ptr %thousands, i64 1000)
  %id32 = call i32 @llvm.amdgcn.workitem.id.x()
  %id = zext i32 %id32 to i64
  %rest = urem i64 %id, 100
  %index = add i64 %rest, 1
  %before.ones = getelementptr i64, ptr %ones, i64 -1
  %before.thousands = getelementptr i64, ptr %thousands, i64 -1
  %a = call i64 @read_from_one(ptr %before.ones, i64 %index)
  %b = call i64 @read_from_one(ptr %before.thousands, i64 %index)
  %sum = add i64 %a, %b
  call void @put(ptr %out, i64 %sum)
  ret void
}

define internal i64 @fetch_and_add(ptr %counter, i64 %n) noinline {
  %old = atomicrmw add ptr %counter, i64 %n seq_cst
  ret i64 %old
}

; One 64-bit atomic, which even threads aim at their stack and odd ones at %total.
define amdgpu_kernel void @atomic_on_either_memory(ptr %out, ptr %total) {
  %own = alloca i64
  store i64 5, ptr %own
  %is.even = call i1 @is_multiple_of(i32 2)
  %counter = select i1 %is.even, ptr %own, ptr %total
  call i64 @fetch_and_add(ptr %counter, i64 u0x100000000)
  %value = load i64, ptr %own
  call void @put(ptr %out, i64 %value)
  ret void
}

; With NVPTX's names for the scopes. Each thread stores its ticket within the block.
define amdgpu_kernel void @foreign_scopes(ptr %out, ptr %total) convergent {
  store atomic i32 0, ptr addrspace(3) @arrivals syncscope("block") release, align 4
  fence syncscope("block") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("block") acquire
  %ticket = atomicrmw add ptr addrspace(3) @arrivals, i32 1 syncscope("block") acq_rel
  %wide = zext i32 %ticket to i64
  call void @put(ptr %out, i64 %wide)
  atomicrmw add ptr %total, i64 1 syncscope("device") seq_cst
  atomicrmw add ptr %total, i64 u0x10000 syncscope("cluster") monotonic
  atomicrmw add ptr %total, i64 u0x100000000 syncscope("unheard-of") release
  ret void
}

define half @with_sign_of(half %magnitude, double %x) noinline optnone {
  %single = fptrunc double %x to float
  %sign = fptrunc float %single to half
  %r = call half @llvm.copysign.f16(half %magnitude, half %sign)
  ret half %r
}

define amdgpu_kernel void @sign_of_double(ptr %out, double %x) {
  %two = call half @with_sign_of(half 2.0, double %x)
  %wide = fpext half %two to double
  %bits = bitcast double %wide to i64
  call void @put(ptr %out, i64 %bits)
  ret void
}

; The same in all lanes, so the back end may keep these values in scalar registers.
define amdgpu_kernel void @narrow_uniform_values(ptr %out, float %x, float %y, double %sign) {
  %quotient = fdiv float %x, %y
  %magnitude = fptrunc float %quotient to half
  %single = fptrunc double %sign to float
  %narrow = fptrunc float %single to half
  %r = call half @llvm.copysign.f16(half %magnitude, half %narrow)
  %bits = bitcast half %r to i16
  %wide = zext i16 %bits to i64
  call void @put(ptr %out, i64 %wide)
  ret void
}

define i32 @unsigned_quotient(i16 %x, i16 %y) noinline optnone {
  %dividend = sext i16 %x to i32
  %divisor = sext i16 %y to i32
  %r = udiv i32 %dividend, %divisor
  ret i32 %r
}

define amdgpu_kernel void @divide_sign_extended(ptr %out, i16 %x, i16 %y) {
  %quotient = call i32 @unsigned_quotient(i16 %x, i16 %y)
  %wide = zext i32 %quotient to i64
  call void @put(ptr %out, i64 %wide)
  ret void
}

define amdgpu_kernel void @divide_rounded_constant(ptr %out, i1 %divides) {
  %dividend = call i64 @llvm.lround.i64.f64(double -2.0)
  br i1 %divides, label %divide, label %end
divide:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i64, ptr %out, i32 %id
  %zero = load i64, ptr %slot
  %divisor = add i64 %zero, 1000
  %rest = urem i64 %dividend, %divisor
  br label %end
end:
  %result = phi i64 [ %rest, %divide ], [ %dividend, %0 ]
  call void @put(ptr %out, i64 %result)
  ret void
}

define amdgpu_kernel void @read_exported(ptr %out) {
  %value = load i64, ptr addrspace(1) @exported
  call void @put(ptr %out, i64 %value)
  ret void
}

define amdgpu_kernel void @abort_if(ptr %out, i32 %must) {
  %aborts = icmp ne i32 %must, 0
  br i1 %aborts, label %abort, label %end
abort:
  call void @abort()
  br label %end
end:
  call void @put(ptr %out, i64 1)
  ret void
}

; Three halves, each the same in all threads unless it passes the branch.
define amdgpu_kernel void @uniform_lanes(ptr addrspace(1) %out, float %first, i32 %second) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i64, ptr addrspace(1) %out, i32 %thread
  %narrowed = fptrunc float %first to half
  %early = insertelement <3 x half> poison, half %narrowed, i32 1
  %is_low = icmp ult i32 %thread, 2
  br i1 %is_low, label %low, label %end
low:
  %bits = trunc i32 %second to i16
  %other = bitcast i16 %bits to half
  %late = insertelement <3 x half> poison, half %other, i32 1
  store volatile i8 1, ptr addrspace(1) %cell
  br label %end
end:
  %middle = phi <3 x half> [ %early, %entry ], [ %late, %low ]
  %again = fptrunc float %first to half
  %two = insertelement <3 x half> %middle, half %again, i32 0
  %three = call half @llvm.arithmetic.fence.f16(half 3.0)
  %all = insertelement <3 x half> %two, half %three, i32 2
  store <3 x half> %all, ptr addrspace(1) %cell
  ret void
}

declare void @abort()
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare void @llvm.amdgcn.s.barrier()
declare i32 @llvm.amdgcn.wavefrontsize()
declare i32 @llvm.amdgcn.workitem.id.x()
declare half @llvm.arithmetic.fence.f16(half)
declare half @llvm.copysign.f16(half, half)
declare i64 @llvm.lround.i64.f64(double)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
