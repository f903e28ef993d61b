"""Seeded programs that also have what the speed passes look for: long loops, shared divisors, copies
and local arrays, among divergent branches and barriers."""

from collections.abc import Callable

from functions import ROUNDED, allowed_ulps
from generator import INPUT_WORDS, PARAMETER_WORDS, Program, Tolerance
from loop_steps import I64, LoopBody
from shapes import Shape

INPUT_BYTES = 16 * INPUT_WORDS


class IdiomProgram(Program):
    def statement_kinds(self) -> list[Callable[[], None]]:
        return [
            self.exact_float,
            self.integer,
            *[self.long_loop] * 5,
            self.constant_power,
            self.vendor_call,
            self.copy,
            self.unaligned_bytes,
            self.written_parameter,
            self.atomic_sum,
        ]

    def real(self) -> Shape:
        return Shape(self.random.choice(["float", "double"]))

    def bits_of(self, source: str, count: int) -> str:
        """Some `count` neighboring bits of an i64."""
        shifted = self.emit(f"lshr i64 {source}, {self.random.randrange(32)}")
        return self.emit(f"and i64 {shifted}, {2**count - 1}")

    def divergent_bits(self, count: int) -> str:
        return self.bits_of(self.load(I64), count)

    def uniform_bits(self, count: int) -> str:
        return self.bits_of("%launch", count)

    def reserve(self, words: int, base: str, operation: str) -> str:
        """The address of more output words, which start as zero."""
        address = self.emit(
            f"getelementptr i64, ptr {base}, i32 {len(self.tolerances)}"
        )
        self.tolerances += [Tolerance(operation, "i64")] * words
        return address

    def long_loop(self) -> None:
        """A loop that folds several steps into a checksum, and stores nothing to the output."""
        kind = self.random.choice(["constant", "uniform", "divergent"])
        if kind == "constant":
            last = str(self.random.choice([1, 3, 7, 16, 30, 36, 63, 100]))
        else:
            last = self.uniform_bits(6) if kind == "uniform" else self.divergent_bits(6)
        may_break = self.random.random() < 0.3
        # Every thread must reach a barrier equally often.
        is_convergent = self.depth == 0 and kind != "divergent" and not may_break
        body = LoopBody(self, is_convergent)
        label, first, before = f"long{len(self.lines)}", self.load(I64), self.block
        self.lines.append(f"  br label %{label}")
        self.start(label)
        counter = self.emit(
            f"phi i64 [ 0, %{before} ], [ %{label}.count, %{label}.latch ]"
        )
        carried = self.emit(
            f"phi i64 [ {first}, %{before} ], [ %{label}.sum, %{label}.latch ]"
        )
        checksum = body.run(counter, carried)
        results = [
            [f"[ %{label}.{name}, %{label}.latch ]"] for name in ("count", "sum")
        ]
        if may_break:
            # This is what LLVM makes of the code before a `break`.
            stays = self.emit(f"icmp ne i64 {self.bits_of(checksum, 4)}, 0")
            counted = self.emit(
                f"add i64 {counter}, {self.emit(f'zext i1 {stays} to i64')}"
            )
            checksum = self.emit(f"select i1 {stays}, i64 {checksum}, i64 {carried}")
            for incoming, value in zip(results, (counted, checksum), strict=True):
                incoming.append(f"[ {value}, %{self.block} ]")
            self.lines.append(
                f"  br i1 {stays}, label %{label}.latch, label %{label}.end"
            )
        else:
            self.lines.append(f"  br label %{label}.latch")
        self.start(f"{label}.latch")
        self.lines.append(f"  %{label}.sum = add i64 {checksum}, 1")
        self.lines.append(f"  %{label}.count = add i64 {counter}, 1")
        again = self.emit(f"icmp ult i64 {counter}, {last}")
        self.lines.append(f"  br i1 {again}, label %{label}, label %{label}.end")
        self.start(f"{label}.end")
        for phi in [
            self.emit(f"phi i64 {', '.join(incoming)}") for incoming in results
        ]:
            self.define(I64, phi, f"loop of {', '.join(body.names)}")

    def approximate(self, name: str, shape: Shape, value: str) -> None:
        self.record(
            shape,
            value,
            Tolerance(name, shape.element, allowed_ulps(name, shape.suffix)),
        )

    def constant_power(self) -> None:
        shape = self.real()
        quarters = str(self.random.randint(-40, 40) / 4)
        base = self.random.choice(["0.375", "3.0", "7.5", "1000.0"])
        x = self.load(shape)
        operands = self.random.choice([(x, quarters), (x, quarters), (base, x)])
        typed = ((shape, operand) for operand in operands)
        self.approximate(
            "pow", shape, self.call(shape, f"llvm.pow.{shape.suffix}", *typed)
        )

    def vendor_call(self) -> None:
        shape, name = self.real(), self.random.choice(list(ROUNDED))
        callee = f"__nv_{ROUNDED[name].name}{'f' if shape.element == 'float' else ''}"
        operands = [(shape, self.load(shape)) for _ in ROUNDED[name].operands]
        self.approximate(name, shape, self.call(shape, callee, *operands))

    def copy(self) -> None:
        """Copies the input into the output or a local buffer, and moves and fills parts of it."""
        words = 2 * INPUT_BYTES // 8
        output = self.reserve(words, "%out", "copy")
        is_local = self.random.random() < 0.5
        buffer = self.local(f"[{words} x i64]", 8) if is_local else output
        whole = str(8 * words)
        self.transfer("memset", buffer, "0", whole, 8)
        for name in ["memcpy", *self.random.choices(["memmove", "memset"], k=2)]:
            alignment = self.random.choice([1, 1, 2, 4, 8])
            to = self.aligned_offset(buffer, alignment)
            if name == "memset":
                source = self.operand(Shape("i8"))
            else:
                source = self.aligned_offset(
                    "%in" if name == "memcpy" else buffer, alignment
                )
            longest = INPUT_BYTES - 32 if name == "memcpy" else 8 * words - 32
            size = self.random.choice(
                [
                    str(self.random.randint(1, longest)),
                    self.divergent_bits(longest.bit_length() - 1),
                    self.uniform_bits(longest.bit_length() - 1),
                ]
            )
            self.transfer(name, to, source, size, alignment)
        if is_local:
            self.transfer("memcpy", output, buffer, whole, 8)

    def aligned_offset(self, base: str, alignment: int) -> str:
        """An address in the first 32 bytes."""
        offset = self.random.choice(
            [str(self.random.randrange(32)), self.divergent_bits(5)]
        )
        rounded = self.emit(f"and i64 {offset}, {-alignment}")
        return self.emit(f"getelementptr i8, ptr {base}, i64 {rounded}")

    def transfer(
        self, name: str, to: str, source: str, size: str, alignment: int
    ) -> None:
        aligned = f"ptr align {alignment}"
        second, overload = ("i8", "p0") if name == "memset" else (aligned, "p0.p0")
        callee = f"@llvm.{name}.{overload}.i64"
        self.declarations.add(
            f"declare void {callee}(ptr, {second.split()[0]}, i64, i1)"
        )
        self.lines.append(
            f"  call void {callee}({aligned} {to}, {second} {source}, i64 {size}, i1 false)"
        )

    def unaligned_bytes(self) -> None:
        start = self.emit(f"getelementptr i8, ptr %in, i64 {self.divergent_bits(6)}")
        piece, checksum = Shape(self.random.choice(["i8", "i16", "i32", "i64"])), "0"
        for offset in range(0, self.random.randint(12, 56), piece.bits // 8):
            address = self.emit(f"getelementptr i8, ptr {start}, i64 {offset}")
            loaded = self.emit(f"load {piece}, ptr {address}, align 1")
            checksum = self.fold(checksum, piece, loaded)
        self.define(I64, checksum, "unaligned bytes")

    def written_parameter(self) -> None:
        def element() -> str:
            index = self.divergent_bits(PARAMETER_WORDS.bit_length() - 1)
            return self.emit(f"getelementptr i32, ptr %parameter, i64 {index}")

        word = Shape("i32")
        self.lines.append(f"  store i32 {self.operand(word)}, ptr {element()}")
        self.define(word, self.emit(f"load i32, ptr {element()}"), "parameter")

    def atomic_sum(self) -> None:
        """The threads add into one word, in any order."""
        cell, term = self.reserve(1, "%common", "atomic sum"), self.divergent_bits(8)
        if self.random.random() < 0.5:
            real = self.emit(f"uitofp i64 {term} to float")
            self.emit(f"atomicrmw fadd ptr {cell}, float {real} monotonic")
            return
        label, before = f"retry{len(self.lines)}", self.block
        self.lines.append(f"  br label %{label}")
        self.start(label)
        expected = self.emit(f"phi i64 [ 0, %{before} ], [ %{label}.found, %{label} ]")
        added = self.emit(f"add i64 {expected}, {term}")
        pair = self.emit(
            f"cmpxchg ptr {cell}, i64 {expected}, i64 {added} seq_cst seq_cst"
        )
        self.lines.append(f"  %{label}.found = extractvalue {{ i64, i1 }} {pair}, 0")
        is_done = self.emit(f"icmp eq i64 %{label}.found, {expected}")
        self.lines.append(f"  br i1 {is_done}, label %{label}.end, label %{label}")
        self.start(f"{label}.end")

    def fold(self, checksum: str, shape: Shape, value: str) -> str:
        """Mixes the value's bits into an i64. All NaNs count as one."""
        if shape.is_float:
            is_nan = self.emit(f"fcmp uno {shape} {value}, 0.0")
            value = self.emit(f"select i1 {is_nan}, {shape} 9.0, {shape} {value}")
            value = self.emit(f"bitcast {shape} {value} to i{shape.bits}")
            shape = Shape(f"i{shape.bits}")
        scaled = self.emit(f"mul i64 {checksum}, 6364136223846793005")
        return self.emit(f"add i64 {scaled}, {self.resize(value, shape, I64)}")
