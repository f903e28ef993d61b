"""Copies, fills, local arrays and unaligned bytes, against the same kernel in CUDA."""

import functools
from dataclasses import dataclass

import numpy as np
from harness import cuda, device
from harness.benchmark import Measurement
from harness.cubin import sass_sizes
from harness.program import Program, Route
from harness.retarget import BLOCK

# The bytes that a launch reads or writes.
VOLUME = 1 << 27
TRIPS = 64
PARAMETER_WORDS = 128
IR_PREAMBLE = """\
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
"""
CUDA_PREAMBLE = f"""\
template <int Size, int Alignment> struct alignas(Alignment) Record {{ char bytes[Size]; }};
struct Table {{ unsigned words[{PARAMETER_WORDS}]; }};
typedef unsigned char i8;
typedef unsigned i32;
typedef unsigned long long i64;
"""


@dataclass(frozen=True)
class Kernel:
    """Thread `t` reads at `from`, and writes at `to`. The error counts differing bytes."""

    name: str
    group: str
    ir: str
    cuda: str
    # The bytes from one thread's `from`, and from its `to`, to the next's.
    strides: tuple[int, int]
    n: int = 0
    has_table: bool = False

    @property
    def symbol(self) -> str:
        return self.name.replace(",", "").replace(" ", "_")

    def as_ir(self) -> str:
        table = f", ptr byval([{PARAMETER_WORDS} x i32]) align 4 %table"
        return f"""
define ptx_kernel void @{self.symbol}(ptr %out, ptr %in, i32 %n{table * self.has_table}) {{
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = mul i32 %block, {BLOCK}
  %t = add i32 %first, %lane
  %from = getelementptr inbounds [{self.strides[0]} x i8], ptr %in, i32 %t
  %to = getelementptr inbounds [{self.strides[1]} x i8], ptr %out, i32 %t
  {self.ir}
  ret void
}}"""

    def as_cuda(self) -> str:
        table = ", Table table" * self.has_table
        return f"""
extern "C" __global__ void {self.symbol}(i8 *out, const i8 *in, unsigned n{table}) {{
  long long t = int(blockIdx.x * {BLOCK} + threadIdx.x);
  [[maybe_unused]] const i8 *from = in + t * {self.strides[0]};
  i8 *to = out + t * {self.strides[1]};
  {self.cuda}
}}"""

    def measure(self) -> list[Measurement]:
        threads = VOLUME // max(self.strides) // BLOCK * BLOCK
        random = np.random.default_rng(1)
        pattern = random.integers(0, 256, 1_000_003, np.uint8)
        inputs = np.resize(pattern, threads * self.strides[0] + 4096)
        arguments = [device.upload(inputs), np.uint32(self.n)]
        if self.has_table:
            words = ("words", np.uint32, PARAMETER_WORDS)
            arguments.append(pattern[: 4 * PARAMETER_WORDS].view([words]))
        outputs = [device.allocate(threads * self.strides[1]) for _ in PROGRAMS]
        times = cuda.median_seconds(
            [
                functools.partial(
                    device.launch, p, self.symbol, threads, out, *arguments
                )
                for p, out in zip(PROGRAMS, outputs, strict=True)
            ]
        )
        return [
            Measurement(
                seconds,
                int((output != outputs[-1]).sum()),
                sass_sizes(program)[self.symbol],
                cuda.local_bytes(program, self.symbol),
            )
            for program, seconds, output in zip(PROGRAMS, times, outputs, strict=True)
        ]


def _transfer(what: str, size: int, alignment: int, is_constant: bool = True) -> Kernel:
    """CUDA assigns a struct. For a variable size, it assigns one word after another."""
    count = size if is_constant else "%size"
    to = f"ptr align {alignment} %to"
    record = f"Record<{size if is_constant else alignment}, {alignment}>"
    if what == "copy":
        call = f"@llvm.memcpy.p0.p0.i64({to}, ptr align {alignment} %from"
        value = f"((const {record} *)from)[i]"
    else:
        call, value = f"@llvm.memset.p0.i64({to}, i8 0", record + "{}"
    return Kernel(
        f"{what} {'' if is_constant else 'variable '}{size}, align {alignment}",
        "Copies and fills",
        f"""%words = zext i32 %n to i64
  %size = mul i64 %words, {alignment}
  call void {call}, i64 {count}, i1 false)""",
        f"for (unsigned i = 0; i < {1 if is_constant else 'n'}; ++i) "
        f"(({record} *)to)[i] = {value};",
        (size, size),
        size // alignment,
    )


WRITTEN_PARAMETER = Kernel(
    "written parameter",
    "Copies and fills",
    f"""%x = load i32, ptr %from
  %i = and i32 %x, {PARAMETER_WORDS - 1}
  %written = getelementptr inbounds i32, ptr %table, i32 %i
  store i32 0, ptr %written
  %read = getelementptr inbounds i32, ptr %table, i32 %n
  %r = load i32, ptr %read
  store i32 %r, ptr %to""",
    f"table.words[*(const i32 *)from % {PARAMETER_WORDS}] = 0; *(i32 *)to = table.words[n];",
    (4, 4),
    n=5,
    has_table=True,
)


def _loop(first: str, body: str) -> str:
    """Runs `body` for each `%i` below `%n`. It makes `%x.next` of `%x`."""
    return f"""br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi i32 [ {first}, %entry ], [ %x.next, %loop ]
  {body}
  %i.next = add nuw i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:"""


def _histogram(bits: int, length: int, is_uniform: bool) -> Kernel:
    """Counts random indices. The uniform ones are the worst case: LLVM cannot tell."""
    ty, size, shift = f"i{bits}", length * bits // 8, 33 - length.bit_length()
    body = f"""%scaled = mul i32 %x, 1664525
  %x.next = add i32 %scaled, 1013904223
  %index = lshr i32 %x.next, {shift}
  %cell = getelementptr inbounds {ty}, ptr %array, i32 %index
  %old = load {ty}, ptr %cell
  %new = add {ty} %old, 1
  store {ty} %new, ptr %cell"""
    record = f"Record<{size}, 16>"
    return Kernel(
        f"histogram {length} x {ty}{', uniform' * is_uniform}",
        f"Local arrays, {'uniform' if is_uniform else 'divergent'} index",
        f"""%array = alloca [{length} x {ty}]
  call void @llvm.memset.p0.i64(ptr %array, i8 0, i64 {size}, i1 false)
  {_loop("%block" if is_uniform else "%t", body)}
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr %array, i64 {size}, i1 false)""",
        f"""{ty} array[{length}] = {{}};
  for (unsigned i = 0, x = {"blockIdx.x" if is_uniform else "t"}; i < n; ++i) {{
    x = x * 1664525 + 1013904223;
    ++array[x >> {shift}];
  }}
  union {{ {record} whole; {ty} parts[{length}]; }} result;
  for (int i = 0; i < {length}; ++i) result.parts[i] = array[i];
  *({record} *)to = result.whole;""",
        (0, size),
        TRIPS,
    )


def _hash(words: int, stride: int) -> Kernel:
    """Hashes little-endian words at any alignment, `words` of them in each iteration."""
    steps = [f"%start = getelementptr inbounds [{words} x i32], ptr %from, i32 %i"]
    names = ["%x", *(f"%x{word}" for word in range(1, words)), "%x.next"]
    for word in range(words):
        steps.append(f"""%p{word} = getelementptr inbounds i32, ptr %start, i32 {word}
  %w{word} = load i32, ptr %p{word}, align 1
  %h{word} = xor i32 {names[word]}, %w{word}
  {names[word + 1]} = mul i32 %h{word}, 16777619""")
    return Kernel(
        f"hash by {4 * words} bytes, keys {stride} apart",
        "Unaligned loads",
        _loop("0", "\n  ".join(steps)) + "\n  store i32 %x.next, ptr %to",
        f"""i32 x = 0, word;
  for (unsigned i = 0; i < n; ++i, from += {4 * words})
    for (int j = 0; j < {words}; ++j) {{
      memcpy(&word, from + 4 * j, 4);
      x = (x ^ word) * 16777619;
    }}
  *(i32 *)to = x;""",
        (stride, 4),
        TRIPS // words,
    )


BENCHMARKS = [
    *(
        _transfer(what, size, alignment)
        for what in ("copy", "fill")
        for size, alignment in (
            (32, 16),
            (256, 16),
            (1024, 16),
            (256, 8),
            (256, 4),
            (256, 1),
        )
    ),
    *(
        _transfer(what, 256, alignment, is_constant=False)
        for what in ("copy", "fill")
        for alignment in (16, 4)
    ),
    WRITTEN_PARAMETER,
    *(
        _histogram(bits, length, is_uniform)
        for bits, length in ((8, 16), (8, 32), (32, 4), (32, 8), (64, 4))
        for is_uniform in (False, True)
    ),
    *(_hash(words, stride) for words in (4, 16) for stride in (1, 17, 257)),
]
PROGRAMS = [
    Program(
        "memory", Route.PLUGIN, IR_PREAMBLE + "\n".join(k.as_ir() for k in BENCHMARKS)
    ),
    Program(
        "memory", Route.NVCC, CUDA_PREAMBLE + "\n".join(k.as_cuda() for k in BENCHMARKS)
    ),
]
