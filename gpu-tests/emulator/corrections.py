"""Every instruction whose meaning is written here and not taken from AMD's manuals.

The language is that of their pseudocode. native/exact.h and native/stand_ins.h have
the functions that it calls.
"""

from collections.abc import Iterator

Definitions = Iterator[tuple[str, str]]

APPROXIMATED = {
    "RCP": "reciprocal",
    "RSQ": "reciprocal_root",
    "SQRT": "square_root",
    "EXP": "exponential",
    "LOG": "logarithm",
    "SIN": "sine",
    "COS": "cosine",
}


def _real(ty: str) -> Definitions:
    """The manuals' versions are outlines, which fail on zeros, ties or subnormals."""
    d, x, y, z = (f"{operand}.{ty}" for operand in ("D0", "S0", "S1", "S2"))
    power = "i16" if ty == "f16" else "i32"
    for name, function in APPROXIMATED.items():
        yield f"V_{name}", f"{d} = approximate_{ty}({function}({x}))"
    yield "V_LDEXP", f"{d} = ldexp({x}, S1.{power})"
    yield "V_FREXP_MANT", f"{d} = frexp_mantissa({x})"
    yield f"V_FREXP_EXP_{power.upper()}", f"D0.{power} = frexp_exponent({x})"
    yield "V_FRACT", f"{d} = fract({x})"
    yield "V_DIV_FIXUP", f"{d} = div_fixup({x}, {y}, {z})"
    for unit in "SV":
        yield f"{unit}_RNDNE", f"{d} = round_to_even({x})"
        yield f"{unit}_MIN", f"{d} = select_ieee({x}, {y}, 0)"
        yield f"{unit}_MAX", f"{d} = select_ieee({x}, {y}, 1)"
    if ty != "f16":
        scaled = f"FLAG = is_quotient_scaled({y}, {z})"
        yield "V_DIV_SCALE", f"{d} = div_scale({x}, {y}, {z}); {scaled}"
        yield "V_DIV_FMAS", f"{d} = FLAG ? div_fmas({x}, {y}, {z}) : fma({x}, {y}, {z})"


def _multiply_adds() -> Definitions:
    """The decoder widens the operands of the mixed forms. `mad` rounds its product."""
    yield "V_MAD_F16", "D0.f16 = flush(f32_to_f16(S0.f16 * S1.f16)) + S2.f16"
    for name, value in (
        ("MAD", "flush(S0.f32 * S1.f32) + S2.f32"),
        ("FMA", "fma(S0.f32, S1.f32, S2.f32)"),
    ):
        yield f"V_{name}_F32", f"D0.f32 = {value}"
        yield f"V_{name}_MIX_F32", f"D0.f32 = {value}"
        for half in ("LO", "HI"):
            yield f"V_{name}_MIX{half}_F16", f"D0.f16 = f32_to_f16({value})"


def _saturating(ty: str) -> Definitions:
    """What the `clamp` modifier makes of integer instructions."""
    x, y = f"64'I(S0.{ty})", f"64'I(S1.{ty})"
    values = {"ADD": f"{x} + {y}", "SUB": f"{x} - {y}", "SUBREV": f"{y} - {x}"}
    for name, value in values.items():
        saturated = f"D0.{ty} = i64_to_{ty}({value})"
        for spelling in (name, f"{name}_NC"):
            yield f"V_{spelling}_{ty.upper()}_CLAMP", saturated
        if ty == "u32":
            carry = f"FLAG = 64'I(D0.u32) != {value}"
            yield f"V_{name}_CO_U32_CLAMP", f"{saturated}; {carry}"


def _atomic(ty: str) -> Definitions:
    """D0 is the value in memory."""
    old, x = f"D0.{ty}", f"S0.{ty}"
    values = {"ADD": f"{old} + {x}"}
    if ty[0] != "f":
        values["MIN"] = f"{x} < {old} ? {x} : {old}"
        values["MAX"] = f"{x} > {old} ? {x} : {old}"
    if ty[0] == "u":
        operators = {"SUB": "-", "AND": "&", "OR": "|", "XOR": "^"}
        values |= {name: f"{old} {sign} {x}" for name, sign in operators.items()}
        values |= {"SWAP": x, "CMPSWAP": f"{old} == S1.{ty} ? {x} : {old}"}
        values["INC"] = f"{old} >= {x} ? 0 : {old} + 1"
        values["DEC"] = f"{old} == 0 || {old} > {x} ? {x} : {old} - 1"
    for name, value in values.items():
        yield f"ATOMIC_{name}_{ty.upper()}", f"{old} = {value}"


def _others() -> Definitions:
    yield "V_TRIG_PREOP_F64", "D0.f64 = trig_preop(S0.f64, S1.u32)"
    byte = "[8 * i + 7 : 8 * i]"
    permuted = f"D0.u32{byte} = permuted_byte({{ S0.u32, S1.u32 }}, S2{byte})"
    yield "V_PERM_B32", f"for i in 0 : 3 do {permuted} endfor"
    for ty in ("b16", "b32"):
        value = f"apply_truth_table(SIMM32, S0.{ty}, S1.{ty}, S2.{ty})"
        yield f"V_BITOP3_{ty.upper()}", f"D0.{ty} = {value}"
    for ty in ("i16", "u16"):
        pair = f"{{ f32_to_{ty}(S1.f32), f32_to_{ty}(S0.f32) }}"
        yield f"V_CVT_PK_{ty.upper()}_F32", f"D0.b32 = {pair}"
    # One half each of a conversion that packs two results.
    yield "V_CVT_RTZ_F16_F32", "D0.f16 = half_toward_zero(S0.f32)"
    yield "V_CVT_BF16_F32", "D0.b16 = nearest_bfloat(S0.f32)"
    rounded = "{ half_toward_zero(S1.f32), half_toward_zero(S0.f32) }"
    yield "S_CVT_PK_RTZ_F16_F32", f"D0.b32 = {rounded}"


def corrections() -> Definitions:
    for ty in ("f16", "f32", "f64"):
        yield from ((f"{name}_{ty.upper()}", code) for name, code in _real(ty))
    for ty in ("i16", "u16", "i32", "u32"):
        yield from _saturating(ty)
    for ty in ("i32", "u32", "f32", "i64", "u64", "f64"):
        yield from _atomic(ty)
    yield from _multiply_adds()
    yield from _others()
