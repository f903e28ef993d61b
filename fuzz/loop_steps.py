"""What an iteration of a generated long loop does. Every step has one right result."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from generator import INPUT_WORDS, THREADS
from shapes import Shape

if TYPE_CHECKING:
    from idioms import IdiomProgram

I64 = Shape("i64")
RARE = ', !prof !{!"branch_weights", i32 1, i32 2000}'
# It gets the loop's counter and the checksum so far, and gives a value for the checksum.
Step = Callable[[str, str], tuple[Shape, str]]


class LoopBody:
    """Each method emits its step's set-up before the loop, and returns the step."""

    def __init__(self, program: "IdiomProgram", is_convergent: bool) -> None:
        self.program, self.emit, self.random = program, program.emit, program.random
        self.is_convergent = is_convergent
        kinds = [
            self.integer_division,
            self.float_division,
            self.polynomial,
            self.guarded_root,
            self.invariant_condition,
            self.invariant_branch,
            self.histogram,
            self.table_lookup,
            *[self.exchange] * 3 * is_convergent,
        ]
        chosen = self.random.choices(kinds, k=self.random.randint(1, 3))
        self.names = [kind.__name__ for kind in chosen]
        self.steps = [kind() for kind in chosen]

    def run(self, counter: str, checksum: str) -> str:
        for step in self.steps:
            checksum = self.program.fold(checksum, *step(counter, checksum))
        return checksum

    def varying(self, shape: Shape, counter: str) -> str:
        """A real number that differs between threads and between iterations."""
        index = self.emit(f"urem i64 {counter}, {INPUT_WORDS}")
        address = self.emit(
            f"getelementptr [{INPUT_WORDS} x double], ptr %in, i64 1, i64 {index}"
        )
        factor = self.emit(f"uitofp i64 {self.emit(f'add i64 {counter}, 1')} to double")
        product = self.emit(
            f"fmul double {self.emit(f'load double, ptr {address}')}, {factor}"
        )
        return self.program.resize(product, Shape("double"), shape)

    def integer_division(self) -> Step:
        shape = Shape(self.random.choice(["i32", "i64", "i64"]))
        name = self.random.choice(["udiv", "urem", "sdiv", "srem"])
        # Operands that are extended from 32 bits have routes of their own.
        narrow = [self.random.choice([shape, shape, Shape("i32")]) for _ in range(2)]

        def operand(word: str, source: Shape) -> str:
            return self.program.resize(
                self.program.resize(word, I64, source), source, shape
            )

        def divisor(word: str) -> str:
            return self.program.safe_divisor(shape, operand(word, narrow[1]))

        invariant = divisor(self.random.choice(["%launch", self.program.load(I64)]))
        is_invariant = self.random.random() < 0.7

        def step(_counter: str, checksum: str) -> tuple[Shape, str]:
            by = (
                invariant
                if is_invariant
                else divisor(self.emit(f"mul i64 {checksum}, 77777"))
            )
            return shape, self.emit(
                f"{name} {shape} {operand(checksum, narrow[0])}, {by}"
            )

        return step

    def float_division(self) -> Step:
        shape = self.program.real()
        divisor = self.random.choice(
            [self.program.load(shape), "3.0", "-0.375", "4095.0"]
        )
        name = self.random.choice(["fdiv", "fdiv", "fdiv", "frem"])
        return lambda counter, _: (
            shape,
            self.emit(f"{name} {shape} {self.varying(shape, counter)}, {divisor}"),
        )

    def polynomial(self) -> Step:
        shape = Shape("double")
        coefficients = [f"{self.random.uniform(-2, 2):.17f}" for _ in range(4)]

        def step(counter: str, _checksum: str) -> tuple[Shape, str]:
            x, value = self.varying(shape, counter), coefficients[0]
            for coefficient in coefficients[1:]:
                operands = ((shape, operand) for operand in (value, x, coefficient))
                value = self.program.call(shape, "llvm.fma.f64", *operands)
            return shape, value

        return step

    def root_if(self, condition: str, shape: Shape, x: str) -> tuple[Shape, str]:
        root = self.program.call(shape, f"llvm.sqrt.{shape.suffix}", (shape, x))
        return shape, self.emit(f"select i1 {condition}, {shape} {root}, {shape} {x}")

    def guarded_root(self) -> Step:
        shape = self.program.real()

        def step(counter: str, _checksum: str) -> tuple[Shape, str]:
            x = self.varying(shape, counter)
            return self.root_if(self.emit(f"fcmp ogt {shape} {x}, 0.0"), shape, x)

        return step

    def invariant_condition(self) -> Step:
        shape, program = self.program.real(), self.program
        bit = self.random.choice([program.uniform_bits] * 3 + [program.divergent_bits])(
            1
        )
        condition = self.emit(f"icmp ne i64 {bit}, 0")
        return lambda counter, _: self.root_if(
            condition, shape, self.varying(shape, counter)
        )

    def invariant_branch(self) -> Step:
        """A uniform condition around another step, which may have barriers."""
        program = self.program
        condition = self.emit(f"icmp ne i64 {program.uniform_bits(1)}, 0")
        guarded = self.exchange() if self.is_convergent else self.integer_division()
        weights = self.random.choice(["", RARE])

        def step(counter: str, checksum: str) -> tuple[Shape, str]:
            label, before = f"guard{len(program.lines)}", program.block
            program.lines.append(
                f"  br i1 {condition}, label %{label}, label %{label}.end{weights}"
            )
            program.start(label)
            value = program.fold(checksum, *guarded(counter, checksum))
            program.lines.append(f"  br label %{label}.end")
            program.start(f"{label}.end")
            return I64, self.emit(f"phi i64 [ 5, %{before} ], [ {value}, %{label} ]")

        return step

    def histogram(self) -> Step:
        shape = Shape(self.random.choice(["i8", "i16", "i32", "i64"]))
        index_bits = self.random.randint(1, 5)
        array_type = f"[{2**index_bits} x {shape}]"
        array = self.program.local(array_type, shape.bits // 8)
        self.program.lines.append(f"  store {array_type} zeroinitializer, ptr {array}")

        def step(_counter: str, checksum: str) -> tuple[Shape, str]:
            index = self.program.bits_of(checksum, index_bits)
            address = self.emit(
                f"getelementptr inbounds {shape}, ptr {array}, i64 {index}"
            )
            count = self.emit(
                f"add {shape} {self.emit(f'load {shape}, ptr {address}')}, 77"
            )
            self.program.lines.append(f"  store {shape} {count}, ptr {address}")
            return shape, count

        return step

    def table_lookup(self) -> Step:
        shape = Shape(self.random.choice(["i16", "i32", "i64"]))
        mask = self.random.randrange(1, 2 ** (INPUT_WORDS.bit_length() - 1))

        def step(_counter: str, checksum: str) -> tuple[Shape, str]:
            index = self.emit(f"and i64 {checksum}, {mask}")
            address = self.emit(f"getelementptr {shape}, ptr %in, i64 {index}")
            return shape, self.emit(f"load {shape}, ptr {address}")

        return step

    def exchange(self) -> Step:
        """Each thread reads what another one has written to shared memory."""
        shared = f"[{THREADS} x i64], ptr addrspace(3) @shared, i32 0"
        moved = self.emit(f"add i32 %thread, {self.random.randrange(1, THREADS)}")
        own = self.emit(f"getelementptr {shared}, i32 %thread")
        other = self.emit(
            f"getelementptr {shared}, i32 {self.emit(f'urem i32 {moved}, {THREADS}')}"
        )

        def step(_counter: str, checksum: str) -> tuple[Shape, str]:
            lines = self.program.lines
            lines += [
                f"  store i64 {checksum}, ptr addrspace(3) {own}",
                "  call void @barrier()",
            ]
            value = self.emit(f"load i64, ptr addrspace(3) {other}")
            lines.append("  call void @barrier()")
            return I64, value

        return step
