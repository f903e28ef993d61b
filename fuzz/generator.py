"""Seeded programs with defined behaviour, which mix the operations that the passes touch.

A program is a function that each of THREADS threads calls. It reads INPUT_WORDS integers and as many
doubles from its own `%in`, and writes one 8-byte word to `%out` for each of its `tolerances`. An
operation whose rounding may differ between targets feeds only such a word, so a small error never
changes what follows. `%common` is the first thread's `%out`. `%launch` and the array at `%parameter`
are the kernel's parameters.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from functions import APPROXIMATED, EXACT, ROUNDED, allowed_ulps, has_intrinsic
from shapes import FLOATS, INTEGERS, Shape

# More than a wavefront, and no multiple of a warp.
THREADS = 80
INPUT_WORDS = 8
PARAMETER_WORDS = 32
ARGUMENTS = "ptr %in, ptr %out, ptr %common, ptr %parameter, i32 %thread, i64 %launch"
CONSTANTS = ["0.0", "-0.0", "1.0", "-2.0", "0.5", "3.0", "-0.375", "96.0"]

# Says whether a program may use the operation of this name on this element type.
Filter = Callable[[str, str], bool]


def anything(_operation: str, _element: str) -> bool:
    return True


@dataclass(frozen=True)
class Tolerance:
    operation: str
    element: str
    ulps: float = 0
    absolute: float = 0


class Program:
    def __init__(self, seed: int, llvm: int, allows: Filter = anything) -> None:
        self.name = f"program{seed}"
        self.random, self.llvm, self.allows = random.Random(seed), llvm, allows
        self.lines: list[str] = []
        self.declarations: set[str] = set()
        self.tolerances: list[Tolerance] = []
        self.values: list[tuple[Shape, str]] = []
        self.allocas: list[str] = []
        self.block = "entry"
        # How many branches and loops enclose the current statement.
        self.depth = 0
        self.statements(self.random.randint(4, 10))
        attributes = self.random.choice(
            ["", "", "", "noinline", "noinline optsize", "noinline optnone"]
        )
        header = f"define void @{self.name}({ARGUMENTS}) convergent {attributes} {{"
        self.text = "\n".join(
            [header, "entry:", *self.allocas, *self.lines, "  ret void", "}"]
        )

    def local(self, type_name: str, alignment: int) -> str:
        name = f"%local{len(self.allocas)}"
        self.allocas.append(f"  {name} = alloca {type_name}, align {alignment}")
        return name

    def emit(self, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {text}")
        return name

    def start(self, label: str) -> None:
        self.lines.append(f"{label}:")
        self.block = label

    def call(
        self, result: Shape, callee: str, *operands: tuple[Shape, str], flags: str = ""
    ) -> str:
        types = ", ".join(str(shape) for shape, _ in operands)
        self.declarations.add(f"declare {result} @{callee}({types})")
        arguments = ", ".join(f"{shape} {value}" for shape, value in operands)
        return self.emit(f"call {flags} {result} @{callee}({arguments})")

    def shape(self, is_float: bool) -> Shape:
        element = self.random.choice(list(FLOATS) if is_float else INTEGERS)
        return Shape(element, self.random.choice([0, 0, 0, 2, 3]))

    def resize(self, value: str, old: Shape, new: Shape) -> str:
        if old == new:
            return value
        if not old.is_float:
            widen = self.random.choice(["zext", "sext"])
            return self.emit(
                f"{widen if new.bits > old.bits else 'trunc'} {old} {value} to {new}"
            )
        if "float" not in (old.element, new.element):
            return self.resize(
                self.resize(value, old, old.of("float")), old.of("float"), new
            )
        return self.emit(
            f"{'fpext' if new.bits > old.bits else 'fptrunc'} {old} {value} to {new}"
        )

    def load(self, shape: Shape) -> str:
        if shape.lanes:
            vector = "poison"
            for lane in range(shape.lanes):
                scalar = f"{shape.element} {self.operand(Shape(shape.element))}"
                vector = self.emit(
                    f"insertelement {shape} {vector}, {scalar}, i32 {lane}"
                )
            return vector
        words = 1 if shape.is_float else -(-shape.bits // 64)
        stored = Shape("double" if shape.is_float else f"i{64 * words}")
        index = (
            self.random.randint(0, INPUT_WORDS - words) + INPUT_WORDS * shape.is_float
        )
        address = self.emit(f"getelementptr i64, ptr %in, i32 {index}")
        return self.resize(
            self.emit(f"load {stored}, ptr {address}, align 8"), stored, shape
        )

    def operand(self, shape: Shape) -> str:
        known = [value for other, value in self.values if other == shape]
        choice = self.random.random()
        if choice < 0.12:
            integers = [0, 1, -1, 7, 100, -(2 ** (shape.bits - 1))]
            return shape.splat(
                self.random.choice(CONSTANTS)
                if shape.is_float
                else self.random.choice(integers)
            )
        return self.random.choice(known) if known and choice < 0.7 else self.load(shape)

    def record(self, shape: Shape, value: str, tolerance: Tolerance) -> None:
        scalar = Shape(shape.element)
        for lane in range(shape.lanes or 1):
            part = (
                self.emit(f"extractelement {shape} {value}, i32 {lane}")
                if shape.lanes
                else value
            )
            wide = Shape(
                "double" if shape.is_float else f"i{-(-shape.bits // 64) * 64}"
            )
            address = self.emit(
                f"getelementptr i64, ptr %out, i32 {len(self.tolerances)}"
            )
            self.lines.append(
                f"  store {wide} {self.resize(part, scalar, wide)}, ptr {address}, align 8"
            )
            self.tolerances += [tolerance] * (wide.bits // 64)

    def define(self, shape: Shape, value: str, operation: str) -> None:
        self.values.append((shape, value))
        self.record(shape, value, Tolerance(operation, shape.element))

    def exact_float(self) -> None:
        shape = self.shape(is_float=True)
        name = self.random.choice(
            [*EXACT, "fadd", "fmul", "frem", "frem", "ldexp", "lround"]
        )
        if not has_intrinsic(self.llvm, name) or not self.allows(name, shape.element):
            return
        x, y = self.operand(shape), self.operand(shape)
        if name in EXACT:
            operands = [(shape, x), (shape, y)][: len(EXACT[name].operands)]
            value = self.call(shape, f"llvm.{name}.{shape.suffix}", *operands)
        elif name == "ldexp":
            ints = shape.of("i32")
            exponent = self.resize(self.operand(shape.of("i8")), shape.of("i8"), ints)
            value = self.call(
                shape,
                f"llvm.ldexp.{shape.suffix}.{ints.suffix}",
                (shape, x),
                (ints, exponent),
            )
        elif name == "lround":
            shape, source = Shape("i64"), Shape(shape.element)
            x = self.bounded(source, "4096.0")
            value = self.call(shape, f"llvm.lround.i64.{source.suffix}", (source, x))
        else:
            value = self.emit(f"{name} {shape} {x}, {y}")
        self.define(shape, value, name)

    def bounded(self, shape: Shape, limit: str) -> str:
        """An operand of less than `limit` in magnitude."""
        x = self.operand(shape)
        size = self.call(shape, f"llvm.fabs.{shape.suffix}", (shape, x))
        fits = self.emit(f"fcmp olt {shape} {size}, {shape.splat(limit)}")
        return self.emit(
            f"select {shape.of('i1')} {fits}, {shape} {x}, {shape} {shape.splat('0.5')}"
        )

    def rounded_float(self) -> None:
        shape = self.shape(is_float=True)
        name = self.random.choice([*ROUNDED, *["powi"] * 6])
        count = 1 if name == "powi" else len(ROUNDED[name].operands)
        ulps = allowed_ulps(name, Shape(shape.element).suffix)
        flags = self.random.choice(
            ["", "", "contract", "afn" if name in APPROXIMATED else ""]
        )
        tolerance = Tolerance(name, shape.element, ulps)
        if flags == "afn":
            # Approximations promise little, so they get small operands and a wide margin.
            margin = 2 ** (FLOATS[shape.element][0] - 6)
            tolerance = Tolerance(f"afn {name}", shape.element, margin, 1e-3)
        if not has_intrinsic(self.llvm, name) or not self.allows(
            tolerance.operation, shape.element
        ):
            return
        callee = f"llvm.{name}.{shape.suffix}"
        operands = [
            (
                shape,
                self.bounded(shape, "1.0") if flags == "afn" else self.operand(shape),
            )
            for _ in range(count)
        ]
        if name == "powi":
            small = self.emit(f"srem i32 {self.load(Shape('i32'))}, 10")
            # The CPU rounds a constant power of a 16-bit number after each step.
            is_constant = shape.bits > 16 and self.random.random() < 0.5
            operands.append(
                (
                    Shape("i32"),
                    str(self.random.randint(-9, 9)) if is_constant else small,
                )
            )
            callee += ".i32"
        self.record(shape, self.call(shape, callee, *operands, flags=flags), tolerance)

    def safe_divisor(self, shape: Shape, value: str) -> str:
        shift = shape.splat(self.random.randrange(shape.bits - 2))
        y = self.emit(f"ashr {shape} {value}, {shift}")
        # Dividing by 0, and the most negative number by -1, is undefined.
        successor = self.emit(f"add {shape} {y}, {shape.splat(1)}")
        is_bad = self.emit(f"icmp ule {shape} {successor}, {shape.splat(1)}")
        return self.emit(
            f"select {shape.of('i1')} {is_bad}, {shape} {shape.splat(3)}, {shape} {y}"
        )

    def integer(self) -> None:
        shape = self.shape(is_float=False)
        name = self.random.choice(
            ["add", "mul", "xor", "udiv", "sdiv", "urem", "srem", "fshl", "fshr"]
        )
        if not self.allows(name, shape.element):
            return
        x, y = self.operand(shape), self.operand(shape)
        if name.startswith("fsh"):
            operands = [(shape, value) for value in (x, y, self.operand(shape))]
            shifted = self.call(shape, f"llvm.{name}.{shape.suffix}", *operands)
            self.define(shape, shifted, name)
            return
        if name[1:] in ("div", "rem"):
            y = self.safe_divisor(shape, y)
        self.define(shape, self.emit(f"{name} {shape} {x}, {y}"), name)

    def conversion(self) -> None:
        name = self.random.choice(["sitofp", "uitofp", "fptosi.sat", "fptoui.sat"])
        # The CPU rounds twice on its way to a 16-bit type, and LLVM's wide expansions misround.
        real = Shape(
            self.random.choice(["float", "double"]), self.random.choice([0, 0, 2])
        )
        integers = ["i32", "i64", "i100", "i128"]
        is_to_float = name.endswith("fp")
        whole = real.of(
            self.random.choice(["i1", *integers] if is_to_float else integers)
        )
        if not self.allows(name, whole.element):
            return
        if is_to_float:
            self.define(
                real, self.emit(f"{name} {whole} {self.operand(whole)} to {real}"), name
            )
        else:
            callee = f"llvm.{name}.{whole.suffix}.{real.suffix}"
            self.define(
                whole, self.call(whole, callee, (real, self.operand(real))), name
            )

    def nested(self, shape: Shape) -> str:
        """Some statements whose values go out of scope, and then one more value."""
        outer = len(self.values)
        self.depth += 1
        self.statements(self.random.randint(1, 3))
        self.depth -= 1
        value = self.operand(shape)
        del self.values[outer:]
        return value

    def branch(self) -> None:
        shape, label = self.shape(self.random.random() < 0.6), f"if{len(self.lines)}"
        real = Shape("float")
        condition = self.emit(
            f"fcmp ult float {self.operand(real)}, {self.operand(real)}"
        )
        self.lines.append(f"  br i1 {condition}, label %{label}.yes, label %{label}.no")
        incoming = []
        for arm in ("yes", "no"):
            self.start(f"{label}.{arm}")
            incoming.append(f"[ {self.nested(shape)}, %{self.block} ]")
            self.lines.append(f"  br label %{label}.end")
        self.start(f"{label}.end")
        self.define(shape, self.emit(f"phi {shape} {', '.join(incoming)}"), "phi")

    def loop(self) -> None:
        shape, label = self.shape(self.random.random() < 0.6), f"loop{len(self.lines)}"
        first, before = self.operand(shape), self.block
        last = self.random.choice(
            ["2", "6", self.emit(f"and i32 {self.operand(Shape('i32'))}, 7")]
        )
        self.lines.append(f"  br label %{label}")
        self.start(label)
        counter = self.emit(
            f"phi i32 [ 0, %{before} ], [ %{label}.count, %{label}.latch ]"
        )
        carried = self.emit(
            f"phi {shape} [ {first}, %{before} ], [ %{label}.next, %{label}.latch ]"
        )
        self.values += [(Shape("i32"), counter), (shape, carried)]
        step = self.nested(shape)
        self.lines.append(f"  br label %{label}.latch")
        self.start(f"{label}.latch")
        self.lines.append(
            f"  %{label}.next = {'fadd' if shape.is_float else 'add'} {shape} {carried}, {step}"
        )
        self.lines.append(f"  %{label}.count = add i32 {counter}, 1")
        again = self.emit(f"icmp ult i32 {counter}, {last}")
        self.lines.append(f"  br i1 {again}, label %{label}, label %{label}.end")
        self.start(f"{label}.end")
        self.define(shape, f"%{label}.next", "loop")

    def statement_kinds(self) -> list[Callable[[], None]]:
        return [self.exact_float, self.rounded_float, self.integer, self.conversion]

    def statements(self, count: int) -> None:
        for _ in range(count):
            nests = self.depth < 2 and self.random.random() < 0.2
            self.random.choice(
                [self.branch, self.loop] if nests else self.statement_kinds()
            )()
