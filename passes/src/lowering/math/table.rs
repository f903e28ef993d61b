//! Every math function, one row each. Lowering, `gpu-verify` and the manual's table all come
//! from here.

use super::bessel;
use super::expansions as expand;
use super::row::*;
use crate::target::math::{
    ALL, EVERYWHERE, F32, F32_F64, NOT_BF16, NOT_F64, Native, SIXTEEN_BIT, amdgpu, nvptx,
};

macro_rules! table {
    ($($op:ident = $row:expr;)*) => {
        /// A row of the table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($op),* }

        impl Op {
            pub const ALL: &[Self] = &[$(Self::$op),*];

            pub fn row(self) -> &'static Row {
                static ROWS: &[Row] = &[$($row),*];
                &ROWS[self as usize]
            }
        }
    };
}

const ON_AMDGPU: &[Native] = &[amdgpu(NOT_F64)];
/// Without `afn`, AMDGPU emits the same bare hardware approximation as with it.
const SINE: &[Native] =
    &[nvptx(NOT_F64).afn().since(21), amdgpu(NOT_F64).afn(), amdgpu(NOT_F64).inexact()];
const ROUND_TO_LONG: &[Native] = &[amdgpu(NOT_BF16).since(20)];
const NAN_PROPAGATING: &[Native] = &[
    nvptx(NOT_F64).since_sm(80),
    nvptx(NOT_BF16).since(19),
    nvptx(ALL).since(20),
    amdgpu(ALL).since(19),
];
const NAN_IGNORING: &[Native] = &[nvptx(ALL).since(21), amdgpu(ALL).since(20)];

table! {
    Sin = row("sin", UNARY).intrinsic("llvm.sin").libraries().fast().native(SINE);
    Cos = row("cos", UNARY).intrinsic("llvm.cos").libraries().fast().native(SINE);
    Tan = row("tan", UNARY).intrinsic("llvm.tan").libraries().fast();
    SinCos = row("sincos", TO_PAIR).intrinsic("llvm.sincos").libraries().fast()
        .native(&[amdgpu(NOT_F64).afn().since(20), amdgpu(NOT_F64).inexact().since(20)]);
    SinPi = row("sinpi", UNARY).libraries();
    CosPi = row("cospi", UNARY).libraries();
    SinCosPi = row("sincospi", TO_PAIR).intrinsic("llvm.sincospi").libraries();
    Asin = row("asin", UNARY).intrinsic("llvm.asin").libraries();
    Acos = row("acos", UNARY).intrinsic("llvm.acos").libraries();
    Atan = row("atan", UNARY).intrinsic("llvm.atan").libraries();
    Atan2 = row("atan2", BINARY).intrinsic("llvm.atan2").libraries();
    Sinh = row("sinh", UNARY).intrinsic("llvm.sinh").libraries();
    Cosh = row("cosh", UNARY).intrinsic("llvm.cosh").libraries();
    // No fast form: `__nv_fast_tanhf` is itself `llvm.tanh`. sm_75 has the instruction only
    // from PTX 7.0 on, which its default version is not.
    Tanh = row("tanh", UNARY).intrinsic("llvm.tanh").libraries()
        .native(&[nvptx(NOT_F64).afn().since(22).since_sm(80)]);
    Asinh = row("asinh", UNARY).libraries();
    Acosh = row("acosh", UNARY).libraries();
    Atanh = row("atanh", UNARY).libraries();

    Exp = row("exp", UNARY).intrinsic("llvm.exp").libraries().fast().native(ON_AMDGPU);
    // NVPTX's `float` instruction is what libdevice uses too; the 16-bit ones misround.
    Exp2 = row("exp2", UNARY).intrinsic("llvm.exp2").libraries().native(&[
        nvptx(F32).since(20),
        nvptx(SIXTEEN_BIT).afn().since(20),
        nvptx(SIXTEEN_BIT).inexact().since(20),
        amdgpu(NOT_F64),
    ]);
    Exp10 = row("exp10", UNARY).intrinsic("llvm.exp10").libraries().fast().native(ON_AMDGPU);
    Expm1 = row("expm1", UNARY).libraries();
    Log = row("log", UNARY).intrinsic("llvm.log").libraries().fast().native(ON_AMDGPU);
    Log2 = row("log2", UNARY).intrinsic("llvm.log2").libraries().fast().native(ON_AMDGPU);
    Log10 = row("log10", UNARY).intrinsic("llvm.log10").libraries().fast().native(ON_AMDGPU);
    Log1p = row("log1p", UNARY).libraries();
    // No fast form: like AMDGPU's own code, `__nv_fast_powf` is NaN for every negative base.
    Pow = row("pow", BINARY).intrinsic("llvm.pow").libraries().approximate(expand::approximate_pow)
        .native(&[amdgpu(NOT_F64).inexact()]);
    Powi = row("powi", WITH_INT).intrinsic("llvm.powi").not_in_c().native(&[amdgpu(NOT_F64).inexact()]);
    // Not libdevice's, whose root is approximate unless it is told otherwise.
    Sqrt = row("sqrt", UNARY).intrinsic("llvm.sqrt").native(EVERYWHERE);
    Rsqrt = row("rsqrt", UNARY).libraries();
    Cbrt = row("cbrt", UNARY).libraries();
    Hypot = row("hypot", BINARY).libraries();

    Erf = row("erf", UNARY).libraries();
    Erfc = row("erfc", UNARY).libraries();
    Tgamma = row("tgamma", UNARY).libraries();
    Lgamma = row("lgamma", UNARY).libraries();
    LgammaR = row("lgamma_r", TO_REAL_AND_INT).expand(expand::lgamma_with_sign);
    J0 = row("j0", UNARY).libraries();
    J1 = row("j1", UNARY).libraries();
    Jn = row("jn", OF_ORDER).expand(bessel::jn);
    Y0 = row("y0", UNARY).libraries();
    Y1 = row("y1", UNARY).libraries();
    Yn = row("yn", OF_ORDER).expand(bessel::yn);

    // The `frem` instruction. Where it is inexact, it is `x - trunc(x / y) * y`.
    Fmod = row("fmod", BINARY).libraries()
        .native(&[nvptx(ALL).inexact(), amdgpu(NOT_BF16).inexact(), amdgpu(NOT_BF16).since(22)]);
    Remainder = row("remainder", BINARY).libraries();
    Remquo = row("remquo", BINARY_TO_REAL_AND_INT).libraries();
    Ldexp = row("ldexp", WITH_INT).intrinsic("llvm.ldexp").libraries()
        .native(&[nvptx(F32_F64).since(19), amdgpu(ALL)]);
    Scalbn = row("scalbn", WITH_INT).expand(expand::scale);
    Scalbln = row("scalbln", WITH_LONG).expand(expand::scale);
    Logb = row("logb", UNARY).libraries();
    Ilogb = row("ilogb", TO_INT).libraries();
    Frexp = row("frexp", TO_REAL_AND_INT).intrinsic("llvm.frexp").libraries()
        .native(&[nvptx(F32_F64).scalars().since(19), amdgpu(ALL)]);
    Modf = row("modf", TO_PARTS).intrinsic("llvm.modf").expand(expand::modf);

    Floor = row("floor", UNARY).intrinsic("llvm.floor").native(EVERYWHERE);
    Ceil = row("ceil", UNARY).intrinsic("llvm.ceil").native(EVERYWHERE);
    Trunc = row("trunc", UNARY).intrinsic("llvm.trunc").native(EVERYWHERE);
    Rint = row("rint", UNARY).intrinsic("llvm.rint").native(EVERYWHERE);
    Nearbyint = row("nearbyint", UNARY).intrinsic("llvm.nearbyint").native(EVERYWHERE);
    Round = row("round", UNARY).intrinsic("llvm.round").native(EVERYWHERE);
    RoundEven = row("roundeven", UNARY).intrinsic("llvm.roundeven").native(EVERYWHERE);
    Lrint = row("lrint", TO_LONG).intrinsic("llvm.lrint").expand(expand::lrint).native(ROUND_TO_LONG);
    Llrint = row("llrint", TO_LONG).intrinsic("llvm.llrint").expand(expand::lrint).native(ROUND_TO_LONG);
    Lround = row("lround", TO_LONG).intrinsic("llvm.lround").expand(expand::lround).native(ROUND_TO_LONG);
    Llround = row("llround", TO_LONG).intrinsic("llvm.llround").expand(expand::lround).native(ROUND_TO_LONG);

    Fabs = row("fabs", UNARY).intrinsic("llvm.fabs").native(EVERYWHERE);
    Copysign = row("copysign", BINARY).intrinsic("llvm.copysign").native(EVERYWHERE);
    Nan = row("nan", FROM_TEXT).expand(expand::nan);
    NextAfter = row("nextafter", BINARY).expand(expand::next_toward).unwidened();
    NextToward = row("nexttoward", WITH_LONG_DOUBLE).expand(expand::next_toward).unwidened();
    Fdim = row("fdim", BINARY).expand(expand::fdim);
    Fma = row("fma", TERNARY).intrinsic("llvm.fma").native(EVERYWHERE);
    FmulAdd = row("fmuladd", TERNARY).intrinsic("llvm.fmuladd").not_in_c().native(EVERYWHERE);
    Canonicalize = row("canonicalize", UNARY).intrinsic("llvm.canonicalize").not_in_c().expand(expand::canonicalize)
        .native(&[nvptx(NOT_BF16).scalars().since(21), amdgpu(ALL)]);
    Fmin = row("fmin", BINARY).intrinsic("llvm.minnum").native(EVERYWHERE);
    Fmax = row("fmax", BINARY).intrinsic("llvm.maxnum").native(EVERYWHERE);
    Minimum = row("fminimum", BINARY).intrinsic("llvm.minimum").expand(expand::minimum).native(NAN_PROPAGATING);
    Maximum = row("fmaximum", BINARY).intrinsic("llvm.maximum").expand(expand::maximum).native(NAN_PROPAGATING);
    MinimumNum = row("fminimum_num", BINARY).intrinsic("llvm.minimumnum").expand(expand::minimum_number).native(NAN_IGNORING);
    MaximumNum = row("fmaximum_num", BINARY).intrinsic("llvm.maximumnum").expand(expand::maximum_number).native(NAN_IGNORING);
}
