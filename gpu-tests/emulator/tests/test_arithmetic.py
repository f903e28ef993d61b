"""The ALU against NumPy, on vector registers and on scalar ones."""

import re
from dataclasses import dataclass

import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

COUNT = 1 << 14
DTYPES = {"half": "f2", "float": "f4", "double": "f8"}
DTYPES |= {f"i{8 * size}": f"u{size}" for size in (1, 2, 4, 8)}
FLUSHING = '"denormal-fp-math"="preserve-sign,preserve-sign"'


def dtype(ty):
    return np.dtype(DTYPES[ty.strip("<>").split()[-1]])


def lanes(ty):
    return int(ty[1]) if ty.startswith("<") else 1


def suffix(ty):
    element = f"{'f' if dtype(ty).kind == 'f' else 'i'}{8 * dtype(ty).itemsize}"
    return f"v{lanes(ty)}{element}" if lanes(ty) > 1 else element


def signed(x):
    return x.view(f"i{x.itemsize}")


def wide(x):
    return x.astype(np.longdouble)


def flushed(x):
    return np.where(abs(x) < np.finfo(x.dtype).tiny, np.copysign(x.dtype.type(0), x), x)


@dataclass
class Case:
    """`ir` computes %r from %a, %b and %c, whose type it calls T."""

    name: str
    operand: str
    ir: str
    reference: object
    result: str = ""
    attributes: str = ""

    def __post_init__(self):
        self.result = self.result or self.operand
        self.name = re.sub(r"\W", "_", f"{self.name}_{suffix(self.operand)}")
        self.ir = re.sub(r"\bT\b", self.operand, self.ir).replace("; ", "\n")

    def kernel(self, unit):
        loads = (
            f"%{v}.at = getelementptr {self.operand}, ptr addrspace(4) %{v}s, i32 %id\n"
            f"%{v} = load {self.operand}, ptr addrspace(4) %{v}.at\n"
            for v in "abc"
        )
        inputs = ", ".join(f"ptr addrspace(4) %{v}s" for v in "abc")
        index = "%group" if unit == "scalar" else "%global"
        return f"""
        define amdgpu_kernel void @{self.name}_{unit}(ptr addrspace(1) %rs, {inputs})
            {self.attributes} {{
          %group = call i32 @llvm.amdgcn.workgroup.id.x()
          %item = call i32 @llvm.amdgcn.workitem.id.x()
          %first = shl i32 %group, 6
          %global = add i32 %first, %item
          %id = add i32 {index}, 0
          {"".join(loads)}{self.ir}
          %r.at = getelementptr {self.result}, ptr addrspace(1) %rs, i32 %id
          store {self.result} %r, ptr addrspace(1) %r.at
          ret void
        }}"""


def intrinsic(name, ty, count, reference, extra="", **keywords):
    arguments = ", ".join(f"T %{v}" for v in "abc"[:count]) + extra
    ir = f"%r = call T @llvm.{name}.{suffix(ty)}({arguments})"
    return Case(name, ty, ir, lambda *x: reference(*x[:count]), **keywords)


def splat(ty, value):
    element = ty.strip("<>").split()[-1]
    return f"<{', '.join([f'{element} {value}'] * lanes(ty))}>" if "<" in ty else value


def each(function):
    """For references that are simplest on Python's integers."""
    return lambda *x: np.array([*map(function, *(v.tolist() for v in x))], x[0].dtype)


def integer_cases(ty):
    bits = 8 * dtype(ty).itemsize
    plain = {"add": np.add, "sub": np.subtract, "mul": np.multiply}
    plain |= {"and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor}
    for name, function in plain.items():
        yield Case(
            name, ty, f"%r = {name} T %a, %b", lambda a, b, c, f=function: f(a, b)
        )
    shifts = {
        "shl": lambda a, b, c: a << b % bits,
        "lshr": lambda a, b, c: a >> b % bits,
        "ashr": lambda a, b, c: signed(a) >> signed(b % bits),
    }
    for name, reference in shifts.items():
        ir = f"%n = and T %b, {splat(ty, bits - 1)}; %r = {name} T %a, %n"
        yield Case(name, ty, ir, reference)
    divisions = {
        "udiv": lambda a, b, c: a // (b >> 1 | 1),
        "srem": lambda a, b, c: np.fmod(signed(a), signed(b >> 1 | 1)),
    }
    for name, reference in divisions.items():
        one = splat(ty, 1)
        ir = f"%h = lshr T %b, {one}; %n = or T %h, {one}; %r = {name} T %a, %n"
        yield Case(name, ty, ir, reference)
    ir = "%p = mul T %a, %b; %r = add T %p, %c"
    yield Case("mad", ty, ir, lambda a, b, c: a * b + c)
    ir = "%p = and T %a, %b; %q = xor T %p, %c; %r = or T %q, %p"
    yield Case("logic", ty, ir, lambda a, b, c: (a & b) ^ c | (a & b))
    yield intrinsic("umin", ty, 2, np.minimum)
    yield intrinsic("smax", ty, 2, lambda a, b: np.maximum(signed(a), signed(b)))
    yield intrinsic("uadd.sat", ty, 2, lambda a, b: a + np.minimum(b, ~a))
    yield intrinsic("usub.sat", ty, 2, lambda a, b: a - np.minimum(a, b))
    top = 2 ** (bits - 1)
    saturated = each(lambda a, b: max(-top, min(a - b, top - 1)))
    yield intrinsic("ssub.sat", ty, 2, lambda a, b: saturated(signed(a), signed(b)))
    yield intrinsic("ctpop", ty, 1, each(int.bit_count))
    yield intrinsic("bitreverse", ty, 1, each(lambda a: int(f"{a:0{bits}b}"[::-1], 2)))
    funnel = each(lambda a, b, c: ((a << bits | b) >> c % bits) % 2**bits)
    yield intrinsic("fshr", ty, 3, funnel)
    if bits > 8:
        # LLVM 18 counts 32 leading zeros in an i8 that is 0.
        yield intrinsic("ctlz", ty, 1, each(lambda a: bits - a.bit_length()), ", i1 0")
        yield intrinsic("bswap", ty, 1, np.ndarray.byteswap)


def real_cases(ty):
    plain = {"fadd": np.add, "fsub": np.subtract, "fmul": np.multiply}
    for name, f in (plain | {"fdiv": np.divide}).items():
        ir = f"%r = {name} T %a, %b"
        yield Case(name, ty, ir, lambda a, b, c, f=f: f(a, b))
    for name in ("sqrt", "floor", "ceil", "trunc", "rint"):
        yield intrinsic(name, ty, 1, getattr(np, name))
    yield intrinsic("copysign", ty, 2, np.copysign)
    ir = (
        f"%m = call T @llvm.fabs.{suffix(ty)}(T %a); %n = fneg T %m; %r = fmul T %n, %b"
    )
    yield Case("modifiers", ty, ir, lambda a, b, c: -abs(a) * b)
    for value in (0.5, -4.0, 3.25):
        ir = f"%r = fmul T %a, {splat(ty, value)}"
        yield Case(f"times{value}", ty, ir, lambda a, b, c, k=value: a * k)
    mask = f"<{lanes(ty)} x i1>" if lanes(ty) > 1 else "i1"
    ir = f"%less = fcmp ult T %a, %b; %r = select {mask} %less, T %c, T %a"
    yield Case("select", ty, ir, lambda a, b, c: np.where(a >= b, a, c))
    for name, f in plain.items():
        yield Case(
            f"flushing_{name}",
            ty,
            f"%r = {name} T %a, %b",
            lambda a, b, c, f=f: flushed(f(flushed(a), flushed(b))),
            attributes=FLUSHING,
        )


def scalar_real_cases(ty):
    name = suffix(ty)
    ir = f"%r = call T @llvm.ldexp.{name}.i32(T %a, i32 -9)"
    yield Case("ldexp", ty, ir, lambda a, b, c: np.ldexp(wide(a), -9).astype(a.dtype))
    ir = f"%p = call {{T, i32}} @llvm.frexp.{name}.i32(T %a); %r = extractvalue {{T, i32}} %p, 0"
    yield Case("frexp", ty, ir, lambda a, b, c: np.frexp(a)[0])
    ir = f"%p = call i1 @llvm.is.fpclass.{name}(T %a, i32 144); %r = zext i1 %p to i8"
    yield Case("is_subnormal", ty, ir, lambda a, b, c: flushed(abs(a)) < abs(a), "i8")
    ir = f"%r = call i32 @llvm.fptosi.sat.i32.{name}(T %a)"
    limits = -(2**31), 2**31 - 1
    yield Case(
        "fptosi",
        ty,
        ir,
        lambda a, b, c: np.clip(np.nan_to_num(wide(a)), *limits).astype("i4"),
        "i32",
    )
    for whole in ("i16", "i32", "i64"):
        ir = f"%r = sitofp T %a to {ty}"
        yield Case(
            f"to_{name}", whole, ir, lambda a, b, c: signed(a).astype(dtype(ty)), ty
        )
    for other in {"half", "float", "double"} - {ty}:
        verb = "fpext" if dtype(other).itemsize > dtype(ty).itemsize else "fptrunc"
        ir = f"%r = {verb} T %a to {other}"
        yield Case(
            f"to_{other}", ty, ir, lambda a, b, c, t=other: a.astype(dtype(t)), other
        )


def half_rounded(direction):
    def reference(a, b, c):
        nearest = a.astype("f2")
        is_short = np.sign(direction) * (a - nearest) > 0
        return np.where(is_short, np.nextafter(nearest, np.float16(direction)), nearest)

    return reference


def special_cases():
    # The products of halves are exact in float, so fusing changes nothing.
    widen = "; ".join(f"%{v}.wide = fpext T %{v} to float" for v in "abc")
    fused = "call float @llvm.fma.f32(float %a.wide, float %b.wide, float %c.wide)"

    def mixed(a, b, c):
        return a.astype("f4") * b + c

    yield Case("mixed", "half", f"{widen}; %r = {fused}", mixed, "float")
    ir = f"{widen}; %f = {fused}; %r = fptrunc float %f to half"
    yield Case("mixed_narrow", "half", ir, lambda *x: mixed(*x).astype("f2"))
    yield intrinsic(
        "fma", "half", 3, lambda a, b, c: (a.astype("f8") * b + c).astype("f2")
    )
    ir = "%s = shufflevector T %a, T poison, <2 x i32> <i32 1, i32 0>; %r = fsub T %b, %s"
    for ty in ("<2 x half>", "<2 x float>"):
        yield Case(
            "swapped", ty, ir, lambda a, b, c: b - a.reshape(-1, 2)[:, ::-1].ravel()
        )
    ir = "%h = lshr T %a, 16; %m = shl T %b, 16; %l = ashr T %m, 24; %r = add T %h, %l"
    yield Case(
        "parts",
        "i32",
        ir,
        lambda a, b, c: (a >> 16) + (signed(b << 16) >> 24).view("u4"),
    )
    ir = "%l = call T @llvm.maxnum.f32(T %a, T 0.0); %r = call T @llvm.minnum.f32(T %l, T 1.0)"
    ir = "%s = fadd T %a, %b; " + ir.replace("%a", "%s")
    yield Case(
        "clamp",
        "float",
        ir,
        lambda a, b, c: np.where(a + b > 0, np.minimum(a + b, 1), 0),
    )
    yield Case(
        "flushing_fdiv",
        "float",
        "%r = fdiv T %a, %b",
        lambda a, b, c: flushed(flushed(a) / flushed(b)),
        attributes=FLUSHING,
    )
    yield Case(
        "unfused",
        "float",
        "%p = fmul T %a, %b; %r = fadd T %p, %c",
        lambda a, b, c: flushed(flushed(flushed(a) * flushed(b)) + flushed(c)),
        attributes=FLUSHING,
    )
    yield Case(
        "flushing_mixed",
        "half",
        f"{widen}; %p = fmul float %a.wide, %b.wide; %r = fadd float %p, %c.wide",
        lambda *x: mixed(*map(flushed, x)),
        "float",
        FLUSHING,
    )
    for name, direction in (("upward", np.inf), ("downward", -np.inf)):
        ir = f'%r = call half @llvm.fptrunc.round.f16.f32(T %a, metadata !"round.{name}")'
        yield Case(name, "float", ir, half_rounded(direction), "half")


def all_cases():
    for ty in ("i8", "i16", "i32", "i64", "<2 x i16>"):
        yield from integer_cases(ty)
    for ty in ("half", "float", "double", "<2 x half>", "<2 x float>"):
        yield from real_cases(ty)
    for ty in ("half", "float", "double"):
        yield from scalar_real_cases(ty)
    yield from special_cases()


def declarations(text):
    calls = re.findall(r"call (.*?) (@[\w.]+)\((.*)\)", text)
    types = (re.sub(r" [^ ,]+(,|$)", r"\1", arguments) for _, _, arguments in calls)
    return {f"declare {c[0]} {c[1]}({t})" for c, t in zip(calls, types, strict=True)}


CASES = list(all_cases())
UNITS = ("vector", "scalar")
KERNELS = "\n".join(case.kernel(unit) for case in CASES for unit in UNITS)
SOURCE = "\n".join([KERNELS, *sorted(declarations(KERNELS))])


def operands(ty):
    """All pairs of special values, and then random bits of every length."""
    random, bits = np.random.default_rng(1), 8 * dtype(ty).itemsize
    columns = random.integers(0, 2**bits, (3, COUNT * lanes(ty)), f"u{bits // 8}")
    columns[:, ::4] >>= random.integers(0, bits, columns[:, ::4].shape, columns.dtype)
    columns = columns.view(dtype(ty))
    if dtype(ty).kind == "f":
        limits = np.finfo(dtype(ty))
        special = [0.0, -0.0, 1, -2.5, np.inf, np.nan, limits.max, limits.tiny]
        columns[:, 1::4] = random.normal(0, 8, columns[:, 1::4].shape)
    else:
        special = [
            0,
            1,
            2,
            7,
            2 ** (bits - 1) - 1,
            2 ** (bits - 1),
            2**bits - 2,
            2**bits - 1,
        ]
    columns[:2, :64] = np.reshape(
        np.meshgrid(*[np.array(special, dtype(ty))] * 2), (2, 64)
    )
    return columns


def differences(code, case, unit):
    count = COUNT if unit == "vector" else 256
    inputs = [
        column[: count * lanes(case.operand)] for column in operands(case.operand)
    ]
    got = np.zeros(count * lanes(case.result), dtype(case.result))
    size = 64 if unit == "vector" else 1
    code.launch(
        f"{case.name}_{unit}", got, *inputs, groups=count // size, group_size=size
    )
    expected = case.reference(*inputs).astype(got.dtype)
    wrong = (signed(got) != signed(expected)) & ~(np.isnan(got) & np.isnan(expected))
    rows = np.column_stack([*inputs, got, expected])[wrong]
    return (
        [f"{case.name}: {len(rows)} wrong, as {rows[0].tolist()}"] if len(rows) else []
    )


@pytest.mark.parametrize("unit", UNITS)
def test_operations_equal_numpy(compiler, unit):
    code = compiler.load(SOURCE)
    found = [line for case in CASES for line in differences(code, case, unit)]
    assert not found, "\n".join(found)


# The special forms that the cases above are there to reach.
FORMS = {
    "gfx803": ["_sdwa", "v_addc_u32", "v_ma[cd]_f32", "s_setreg_imm32_b32"],
    "gfx900": ["v_mad_mix_f32", "v_pk_add_f16", "v_add_u32_sdwa"],
    "gfx906": ["v_fma_mix_f32"],
    "gfx942": ["v_lshl_add_u64"],
    "gfx950": ["v_bitop3_b32"],
    "gfx1030": ["v_add_nc_u32_sdwa"],
    "gfx90a": ["v_pk_mul_f32", "v_fma_mix_f32", "v_fma_mixlo_f16", "v_div_fmas_f64"],
    "gfx1100": ["v_pk_mad_u16", "v_fma_mix_f32", "s_denorm_mode"],
    "gfx1201": ["v_dual_", "s_add_f32", "v_s_"],
}


def test_the_cases_reach_the_special_forms(compiler):
    if compiler.llvm != 22:
        pytest.skip("the forms are those that LLVM 22 selects")
    used = " ".join(compiler.load(SOURCE).mnemonics())
    assert [form for form in FORMS[compiler.cpu] if not re.search(form, used)] == []
