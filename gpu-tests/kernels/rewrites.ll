; Kernels that a stock back end cannot build, or not in reasonable time. Each thread reads and writes
; its own part of `in` and `out`. The suite adds the tables, and the address space of the stack.
target triple = "nvptx64-nvidia-cuda"

@first = internal addrspace(3) global [256 x i32] undef
@second = internal addrspace(3) global [256 x i32] undef
@third = internal addrspace(3) global [256 x i32] undef
@fourth = internal addrspace(3) global [256 x i32] undef

; Writes the input to the buffer that its low bits choose, and stores what each buffer holds.
define ptx_kernel void @switch_on_buffers(ptr %out, ptr %in) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = call i32 @input(ptr %in)
  %a = getelementptr i32, ptr addrspace(3) @first, i32 %thread
  %b = getelementptr i32, ptr addrspace(3) @second, i32 %thread
  %c = getelementptr i32, ptr addrspace(3) @third, i32 %thread
  %d = getelementptr i32, ptr addrspace(3) @fourth, i32 %thread
  store volatile i32 0, ptr addrspace(3) %a
  store volatile i32 0, ptr addrspace(3) %b
  store volatile i32 0, ptr addrspace(3) %c
  store volatile i32 0, ptr addrspace(3) %d
  %choice = and i32 %x, 3
  switch i32 %choice, label %write [ i32 0, label %zero
                                     i32 1, label %one
                                     i32 2, label %two ]
zero:
  br label %write
one:
  br label %write
two:
  br label %write
write:
  %buffer = phi ptr addrspace(3) [ @first, %zero ], [ @second, %one ], [ @third, %two ], [ @fourth, %entry ]
  %cell = getelementptr i32, ptr addrspace(3) %buffer, i32 %thread
  store volatile i32 %x, ptr addrspace(3) %cell
  %in_a = load volatile i32, ptr addrspace(3) %a
  %in_b = load volatile i32, ptr addrspace(3) %b
  %in_c = load volatile i32, ptr addrspace(3) %c
  %in_d = load volatile i32, ptr addrspace(3) %d
  %r0 = insertvalue [4 x i32] poison, i32 %in_a, 0
  %r1 = insertvalue [4 x i32] %r0, i32 %in_b, 1
  %r2 = insertvalue [4 x i32] %r1, i32 %in_c, 2
  %r3 = insertvalue [4 x i32] %r2, i32 %in_d, 3
  %place = getelementptr [4 x i32], ptr %out, i32 %thread
  store [4 x i32] %r3, ptr %place
  ret void
}

; The two tables together exceed NVIDIA's constant memory.
define ptx_kernel void @read_tables(ptr %out, ptr %in) {
  %i = call i32 @input(ptr %in)
  %square_at = getelementptr i32, ptr addrspace(4) @squares, i32 %i
  %square = load i32, ptr addrspace(4) %square_at
  %triple_at = getelementptr i16, ptr addrspacecast (ptr addrspace(4) @triples to ptr), i32 %i
  %triple = load i16, ptr %triple_at
  %wide = zext i16 %triple to i32
  %sum = add i32 %square, %wide
  call void @output(ptr %out, i32 %sum)
  ret void
}

; The bits 0 to 3 of the result say how the two halves of the input compare.
define ptx_kernel void @compare_bfloats(ptr %out, ptr %in) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %x = call i32 @input(ptr %in)
  %pair = bitcast i32 %x to <2 x bfloat>
  %a = extractelement <2 x bfloat> %pair, i32 0
  %b = extractelement <2 x bfloat> %pair, i32 1
  %swapped = shufflevector <2 x bfloat> %pair, <2 x bfloat> poison, <2 x i32> <i32 1, i32 0>
  %less_and_greater = fcmp olt <2 x bfloat> %pair, %swapped
  %is_equal = fcmp oeq bfloat %a, %b
  %is_unordered = fcmp uno bfloat %a, %b
  %weights = select <2 x i1> %less_and_greater, <2 x i32> <i32 1, i32 2>, <2 x i32> zeroinitializer
  %less = extractelement <2 x i32> %weights, i32 0
  %greater = extractelement <2 x i32> %weights, i32 1
  %equal = select i1 %is_equal, i32 4, i32 0
  %unordered = select i1 %is_unordered, i32 8, i32 0
  %low = or i32 %less, %greater
  %high = or i32 %equal, %unordered
  %r = or i32 %low, %high
  call void @output(ptr %out, i32 %r)
  ret void
}

define { i16, i16 } @add_bytes({ i8, i8, i8, i8 } %bytes) noinline {
  %b0 = extractvalue { i8, i8, i8, i8 } %bytes, 0
  %b1 = extractvalue { i8, i8, i8, i8 } %bytes, 1
  %b2 = extractvalue { i8, i8, i8, i8 } %bytes, 2
  %b3 = extractvalue { i8, i8, i8, i8 } %bytes, 3
  %low = add i8 %b0, %b1
  %high = add i8 %b2, %b3
  %wide_low = zext i8 %low to i16
  %wide_high = zext i8 %high to i16
  %half = insertvalue { i16, i16 } poison, i16 %wide_low, 0
  %r = insertvalue { i16, i16 } %half, i16 %wide_high, 1
  ret { i16, i16 } %r
}

define ptx_kernel void @call_with_other_types(ptr %out, ptr %in) {
  %x = call i32 @input(ptr %in)
  %r = call i32 @add_bytes(i32 %x)
  call void @output(ptr %out, i32 %r)
  ret void
}

%Row = type [1100 x i32]

; Moves a row of `in` to `out` with its ends exchanged, and clears it.
define ptx_kernel void @move_rows(ptr %out, ptr %in) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr %Row, ptr %in, i32 %thread
  %to = getelementptr %Row, ptr %out, i32 %thread
  %row = load %Row, ptr %from
  store %Row zeroinitializer, ptr %from
  %first = extractvalue %Row %row, 0
  %last = extractvalue %Row %row, 1099
  %half = insertvalue %Row %row, i32 %last, 0
  %exchanged = insertvalue %Row %half, i32 %first, 1099
  store %Row %exchanged, ptr %to
  ret void
}

define i32 @take_byte(STACK_POINTER byval([1101 x i8]) %bytes, i32 %i) noinline {
  %at = getelementptr i8, STACK_POINTER %bytes, i32 %i
  %byte = load volatile i8, STACK_POINTER %at
  store volatile i8 0, STACK_POINTER %at
  %r = zext i8 %byte to i32
  ret i32 %r
}

; Adds one byte of the first 1101 of `bytes` to itself. The first call must clear only its own copy.
define ptx_kernel void @pass_by_value(ptr %out, ptr %in, ptr %bytes) {
  %own = alloca [1101 x i8], align 1 STACK_SPACE
  %i = call i32 @input(ptr %in)
  %all = load [1101 x i8], ptr %bytes
  store [1101 x i8] %all, STACK_POINTER %own
  %once = call i32 @take_byte(STACK_POINTER byval([1101 x i8]) %own, i32 %i)
  %again = call i32 @take_byte(STACK_POINTER byval([1101 x i8]) %own, i32 %i)
  %sum = add i32 %once, %again
  call void @output(ptr %out, i32 %sum)
  ret void
}

define internal i32 @input(ptr %in) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %in, i32 %thread
  %x = load i32, ptr %place
  ret i32 %x
}

define internal void @output(ptr %out, i32 %x) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %thread
  store i32 %x, ptr %place
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
