//! Every math function: its row, and then its routines, the preferred ones first. Where no routine
//! applies, the back end computes it, a 16-bit format is widened, or AMD's library is called.

use super::body::{Arguments, Body};
use super::routine::{Properties, generic, portable, shared, tuned, tuned_afn};
use super::row::{Row, row};
use super::signature::*;
use crate::math::sixteen_bit::{self, checked};
use crate::math::{
    Library, approximate, bessel, bessel_orders, circular, error_function, exponential, extrema,
    gamma, hyperbolic, integer_power, inverse_circular, logarithm, multiply_add, power, remainder,
    representation, roots, rounding,
};
use crate::numbers::formats::{ALL, BF16, F16, F32, F32_F64, F64, NOT_F64, SIXTEEN_BIT};
use crate::numbers::{Approximation, Hardware, hardware};

macro_rules! catalogue {
    ($($function:ident = $row:expr $(, $properties:expr $(=> $body:path)?)*;)*) => {
        /// A math function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function { $($function),* }

        impl Function {
            pub const ALL: &[Self] = &[$(Self::$function),*];

            pub fn row(self) -> &'static Row {
                static ROWS: &[Row] = &[$($row),*];
                &ROWS[self as usize]
            }

            pub(super) fn properties(self) -> &'static [Properties] {
                static PROPERTIES: &[&[Properties]] = &[$(&[$($properties),*]),*];
                PROPERTIES[self as usize]
            }

            pub(super) fn run<M>(self, routine: usize, arguments: Arguments<M>) -> Vec<M::Value>
            where
                M: Hardware + Library,
            {
                type Run<M, Value> = fn(Arguments<M>) -> Vec<Value>;
                let bodies: &[Option<Run<M, M::Value>>] = match self {
                    $(Self::$function => &[$(catalogue!(@body $($body)?)),*]),*
                };
                bodies[routine].expect("a routine with a body")(arguments)
            }
        }
    };
    (@body) => { None };
    (@body $body:path) => { Some(|arguments| Body::run($body, arguments)) };
}

const UNIT: (f64, f64) = (-1.0, 1.0);
const SMALL: (f64, f64) = (-4.0, 4.0);
const POSITIVE: (f64, f64) = (0.01, 100.0);
const DIVISION: &[(f64, f64)] = &[(-1000.0, 1000.0), (0.5, 10.0)];
/// NVIDIA's bounds for the Bessel functions hold below 8, and are absolute beyond.
const BESSEL: (f64, f64) = (0.01, 8.0);
const ORDER: (f64, f64) = (0.0, 10.0);

catalogue! {
    Sin = row("sin", UNARY).intrinsic("llvm.sin").in_libraries().fast().ulps(2, 2),
        tuned_afn(NOT_F64) => approximate::sin,
        tuned(SIXTEEN_BIT) => sixteen_bit::sin,
        portable(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(1.6).result_of(Function::SinCos, 0);
    Cos = row("cos", UNARY).intrinsic("llvm.cos").in_libraries().fast().ulps(2, 2),
        tuned_afn(NOT_F64) => approximate::cos,
        tuned(SIXTEEN_BIT) => sixteen_bit::cos,
        portable(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(1.6).result_of(Function::SinCos, 1);
    Tan = row("tan", UNARY).intrinsic("llvm.tan").in_libraries().fast().ulps(4, 2),
        tuned_afn(NOT_F64) => approximate::tan,
        tuned(SIXTEEN_BIT) => sixteen_bit::tan,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(3.25) => circular::tan_f32,
        shared(F64).within(2.5) => circular::tan_f64;
    SinCos = row("sincos", TO_PAIR).intrinsic("llvm.sincos").in_libraries().fast().ulps(2, 2),
        tuned_afn(F32) => approximate::sin_cos,
        shared(SIXTEEN_BIT).on_vectors() => sixteen_bit::sin_cos,
        shared(F32_F64).within(1.6) => circular::sin_cos;
    SinPi = row("sinpi", UNARY).in_libraries().ulps(1, 2),
        shared(F16) => sixteen_bit::unchecked,
        shared(BF16) => checked,
        shared(F32_F64).within(1.1).result_of(Function::SinCosPi, 0);
    CosPi = row("cospi", UNARY).in_libraries().ulps(1, 2),
        shared(F16) => sixteen_bit::unchecked,
        shared(BF16) => checked,
        shared(F32_F64).within(1.1).result_of(Function::SinCosPi, 1);
    SinCosPi = row("sincospi", TO_PAIR).intrinsic("llvm.sincospi").in_libraries().ulps(1, 2),
        shared(SIXTEEN_BIT).on_vectors() => sixteen_bit::sin_cos_pi,
        shared(F32_F64).within(1.1) => circular::sin_cos_pi;
    Asin = row("asin", UNARY).intrinsic("llvm.asin").in_libraries().ulps(2, 2).ranges(&[UNIT]),
        tuned(SIXTEEN_BIT) => sixteen_bit::asin,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(1.4) => inverse_circular::asin_f32,
        shared(F64).within(2.0) => inverse_circular::asin_f64;
    Acos = row("acos", UNARY).intrinsic("llvm.acos").in_libraries().ulps(2, 2).ranges(&[UNIT]),
        tuned(SIXTEEN_BIT) => sixteen_bit::acos,
        portable(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(1.5) => inverse_circular::acos;
    Atan = row("atan", UNARY).intrinsic("llvm.atan").in_libraries().ulps(2, 2),
        tuned(SIXTEEN_BIT) => sixteen_bit::atan,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(1.7) => inverse_circular::atan_f32,
        shared(F64).within(2.0) => inverse_circular::atan_f64;
    Atan2 = row("atan2", BINARY).intrinsic("llvm.atan2").in_libraries().ulps(3, 2),
        tuned(F16).within(0.52) => inverse_circular::atan2_half,
        tuned(BF16).within(0.51) => inverse_circular::atan2_bfloat,
        shared(F32).within(2.5) => inverse_circular::atan2_f32,
        shared(F64).within(2.0) => inverse_circular::atan2_f64;
    Sinh = row("sinh", UNARY).intrinsic("llvm.sinh").in_libraries().ulps(3, 2).ranges(&[SMALL]),
        tuned(SIXTEEN_BIT) => sixteen_bit::sinh,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(3.1) => hyperbolic::sinh_f32,
        shared(F64).within(2.0) => hyperbolic::sinh_f64;
    Cosh = row("cosh", UNARY).intrinsic("llvm.cosh").in_libraries().ulps(2, 1).ranges(&[SMALL]),
        tuned(SIXTEEN_BIT) => sixteen_bit::cosh,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(2.5) => hyperbolic::cosh,
        shared(F64).within(1.5) => hyperbolic::cosh;
    // No fast form: `__nv_fast_tanhf` is itself `llvm.tanh`.
    Tanh = row("tanh", UNARY).intrinsic("llvm.tanh").in_libraries().ulps(2, 1).ranges(&[SMALL]),
        tuned_afn(SIXTEEN_BIT).on_vectors().needs(Approximation::Tanh) => hardware::tanh,
        tuned_afn(F32).needs(Approximation::Tanh) => hardware::tanh,
        // The `float` instruction rounds every `bfloat` right, but not every `half`.
        tuned(BF16).needs(Approximation::Tanh) => hardware::tanh,
        tuned(SIXTEEN_BIT) => sixteen_bit::tanh,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(1.9) => hyperbolic::tanh_f32,
        shared(F64).within(1.0) => hyperbolic::tanh_f64;
    Asinh = row("asinh", UNARY).in_libraries().ulps(3, 3),
        shared(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(1.9) => hyperbolic::asinh;
    Acosh = row("acosh", UNARY).in_libraries().ulps(4, 3).ranges(&[(1.0, 100.0)]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(2.5) => hyperbolic::acosh;
    Atanh = row("atanh", UNARY).in_libraries().ulps(3, 2).ranges(&[UNIT]),
        shared(F16) => sixteen_bit::unchecked,
        shared(BF16) => checked,
        shared(F32_F64).within(1.9) => hyperbolic::atanh;

    Exp = row("exp", UNARY).intrinsic("llvm.exp").in_libraries().fast().ulps(2, 1),
        tuned_afn(F32) => approximate::exp,
        tuned(SIXTEEN_BIT) => sixteen_bit::exp,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(2.1) => exponential::exp,
        shared(F64).within(1.0) => exponential::exp;
    Exp2 = row("exp2", UNARY).intrinsic("llvm.exp2").in_libraries().ulps(2, 1),
        tuned_afn(SIXTEEN_BIT).on_vectors().needs(Approximation::Exp2) => hardware::exp2,
        tuned(SIXTEEN_BIT) => sixteen_bit::exp2,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(2.4) => exponential::exp2,
        shared(F64).within(1.0) => exponential::exp2;
    Exp10 = row("exp10", UNARY).intrinsic("llvm.exp10").in_libraries().fast().ulps(2, 1).ranges(&[SMALL]),
        tuned_afn(F32) => approximate::exp10,
        tuned(SIXTEEN_BIT) => sixteen_bit::exp10,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(2.1) => exponential::exp10,
        shared(F64).within(1.3) => exponential::exp10;
    Expm1 = row("expm1", UNARY).in_libraries().ulps(1, 1).ranges(&[SMALL]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(1.4) => exponential::expm1;
    Log = row("log", UNARY).intrinsic("llvm.log").in_libraries().fast().ulps(1, 1).ranges(&[POSITIVE]),
        tuned_afn(F32) => approximate::log,
        tuned(SIXTEEN_BIT) => sixteen_bit::log,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(0.94) => logarithm::log_f32,
        shared(F64).within(1.0) => logarithm::log_f64;
    Log2 = row("log2", UNARY).intrinsic("llvm.log2").in_libraries().fast().ulps(1, 1).ranges(&[POSITIVE]),
        tuned_afn(F32) => approximate::log2,
        tuned(SIXTEEN_BIT) => sixteen_bit::log2,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(0.97) => logarithm::log2_f32,
        shared(F64).within(1.0) => logarithm::log2_f64;
    Log10 = row("log10", UNARY).intrinsic("llvm.log10").in_libraries().fast().ulps(2, 1).ranges(&[POSITIVE]),
        tuned_afn(F32) => approximate::log10,
        tuned(SIXTEEN_BIT) => sixteen_bit::log10,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(1.3) => logarithm::log10_f32,
        shared(F64).within(1.4) => logarithm::log10_f64;
    Log1p = row("log1p", UNARY).in_libraries().ulps(1, 1).ranges(&[(-0.9, 10.0)]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(1.3) => logarithm::log1p;
    // No fast form: like AMDGPU's own code, `__nv_fast_powf` is NaN for every negative base.
    Pow = row("pow", BINARY).intrinsic("llvm.pow").in_libraries().ulps(4, 2).ranges(&[(0.1, 10.0), SMALL]),
        tuned(SIXTEEN_BIT).within(0.6) => power::pow_sixteen_bit,
        tuned(F32).afn() => power::approximate_pow,
        shared(F32).within(4.0) => power::pow,
        shared(F64).within(2.0) => power::pow,
        // The logarithm of 0 is infinite, whatever the caller has promised of the power.
        generic(F32).afn().without_flags() => power::pow_by_exp2;
    Powi = row("powi", WITH_INT).intrinsic("llvm.powi").not_in_c().unbounded().ranges(&[(0.6, 1.6), (-20.0, 20.0)]),
        tuned_afn(NOT_F64) => approximate::powi,
        generic(ALL).on_vectors().unbounded() => integer_power::powi;
    // Not libdevice's, whose root is approximate unless it is told otherwise.
    Sqrt = row("sqrt", UNARY).intrinsic("llvm.sqrt").ranges(&[POSITIVE]);
    Rsqrt = row("rsqrt", UNARY).in_libraries().ulps(2, 1).ranges(&[POSITIVE]),
        tuned(F16) => sixteen_bit::rsqrt_half,
        tuned(BF16) => roots::rsqrt,
        portable(SIXTEEN_BIT) => checked,
        shared(F32).within(1.6) => roots::rsqrt,
        shared(F64).within(1.5) => roots::rsqrt;
    Cbrt = row("cbrt", UNARY).in_libraries().ulps(1, 1),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(0.75) => roots::cbrt_f32,
        shared(F64).within(0.9) => roots::cbrt_f64;
    Hypot = row("hypot", BINARY).in_libraries().ulps(3, 2),
        shared(F32_F64).within(1.5) => roots::hypot;

    Erf = row("erf", UNARY).in_libraries().ulps(2, 2).ranges(&[SMALL]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(1.5) => error_function::erf_f32,
        shared(F64).within(2.5) => error_function::erf_f64;
    Erfc = row("erfc", UNARY).in_libraries().ulps(4, 5).ranges(&[SMALL]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(2.9) => error_function::erfc,
        shared(F64).within(3.5) => error_function::erfc;
    Tgamma = row("tgamma", UNARY).in_libraries().ulps(5, 10).ranges(&[(0.1, 10.0)]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(3.7) => gamma::tgamma,
        shared(F64).within(8.0) => gamma::tgamma;
    // The error is larger near the zeros on the negative axis.
    Lgamma = row("lgamma", UNARY).in_libraries().ulps(6, 4).absolute_near_zeros().ranges(&[POSITIVE]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32_F64).within(4.5) => gamma::lgamma;
    LgammaR = row("lgamma_r", TO_REAL_AND_INT).ulps(6, 4).absolute_near_zeros().ranges(&[POSITIVE]),
        generic(F32_F64).unbounded() => gamma::lgamma_with_sign;
    J0 = row("j0", UNARY).in_libraries().ulps(9, 7).absolute_near_zeros().ranges(&[BESSEL]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(5.95) => bessel::j0,
        shared(F64).within(7.0) => bessel::j0;
    J1 = row("j1", UNARY).in_libraries().ulps(9, 7).absolute_near_zeros().ranges(&[BESSEL]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(5.95) => bessel::j1,
        shared(F64).within(7.0) => bessel::j1;
    Jn = row("jn", OF_ORDER).in_libdevice().unbounded().absolute_near_zeros().ranges(&[ORDER, BESSEL]),
        generic(F32_F64).without_flags().unbounded() => bessel_orders::jn;
    Y0 = row("y0", UNARY).in_libraries().ulps(9, 7).absolute_near_zeros().ranges(&[BESSEL]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(4.6) => bessel::y0,
        shared(F64).within(7.0) => bessel::y0;
    Y1 = row("y1", UNARY).in_libraries().ulps(9, 7).absolute_near_zeros().ranges(&[BESSEL]),
        shared(SIXTEEN_BIT) => checked,
        shared(F32).within(4.6) => bessel::y1,
        shared(F64).within(7.0) => bessel::y1;
    Yn = row("yn", OF_ORDER).in_libdevice().unbounded().absolute_near_zeros().ranges(&[ORDER, BESSEL]),
        generic(F32_F64).without_flags().unbounded() => bessel_orders::yn;

    Fmod = row("fmod", BINARY).instruction("frem").in_libraries().ranges(DIVISION),
        shared(ALL) => remainder::fmod;
    Remainder = row("remainder", BINARY).in_libraries().ranges(DIVISION),
        shared(F32_F64).result_of(Function::Remquo, 0);
    Remquo = row("remquo", BINARY_TO_REAL_AND_INT).in_libraries().ranges(DIVISION),
        shared(F32_F64) => remainder::remquo;
    Ldexp = row("ldexp", WITH_INT).intrinsic("llvm.ldexp").in_libraries(),
        generic(F32_F64).without_flags() => representation::ldexp;
    Scalbn = row("scalbn", WITH_INT), generic(F32_F64) => representation::scale;
    Scalbln = row("scalbln", WITH_LONG), generic(F32_F64) => representation::scale;
    Logb = row("logb", UNARY).in_libraries(),
        shared(F32_F64) => representation::logb;
    Ilogb = row("ilogb", TO_INT).in_libraries(),
        shared(F32_F64) => representation::ilogb;
    Frexp = row("frexp", TO_REAL_AND_INT).intrinsic("llvm.frexp").in_libraries(),
        generic(F32_F64).without_flags() => representation::frexp;
    Modf = row("modf", TO_PARTS).intrinsic("llvm.modf"), generic(F32_F64) => rounding::modf;

    Floor = row("floor", UNARY).intrinsic("llvm.floor");
    Ceil = row("ceil", UNARY).intrinsic("llvm.ceil");
    Trunc = row("trunc", UNARY).intrinsic("llvm.trunc");
    Rint = row("rint", UNARY).intrinsic("llvm.rint");
    Nearbyint = row("nearbyint", UNARY).intrinsic("llvm.nearbyint");
    Round = row("round", UNARY).intrinsic("llvm.round");
    RoundEven = row("roundeven", UNARY).intrinsic("llvm.roundeven");
    Lrint = row("lrint", TO_LONG).intrinsic("llvm.lrint"), generic(F32_F64) => rounding::lrint;
    Llrint = row("llrint", TO_LONG).intrinsic("llvm.llrint"), generic(F32_F64) => rounding::lrint;
    Lround = row("lround", TO_LONG).intrinsic("llvm.lround"), generic(F32_F64) => rounding::lround;
    Llround = row("llround", TO_LONG).intrinsic("llvm.llround"), generic(F32_F64) => rounding::lround;

    Fabs = row("fabs", UNARY).intrinsic("llvm.fabs");
    Copysign = row("copysign", BINARY).intrinsic("llvm.copysign");
    Nan = row("nan", FROM_TEXT), generic(F32_F64) => representation::nan;
    NextAfter = row("nextafter", BINARY), generic(ALL) => representation::next_toward;
    NextToward = row("nexttoward", WITH_LONG_DOUBLE), generic(ALL) => representation::next_toward;
    Fdim = row("fdim", BINARY), generic(F32_F64) => extrema::fdim;
    Fma = row("fma", TERNARY).intrinsic("llvm.fma"),
        generic(SIXTEEN_BIT).without_flags() => multiply_add::fma_sixteen_bit;
    FmulAdd = row("fmuladd", TERNARY).intrinsic("llvm.fmuladd").not_in_c().unbounded(),
        portable(ALL).on_vectors() => multiply_add::always_fused;
    Canonicalize = row("canonicalize", UNARY).intrinsic("llvm.canonicalize").not_in_c(),
        generic(F32_F64) => representation::canonicalize;
    Fmin = row("fmin", BINARY).intrinsic("llvm.minnum");
    Fmax = row("fmax", BINARY).intrinsic("llvm.maxnum");
    Minimum = row("fminimum", BINARY).intrinsic("llvm.minimum"),
        generic(F32_F64) => extrema::minimum;
    Maximum = row("fmaximum", BINARY).intrinsic("llvm.maximum"),
        generic(F32_F64) => extrema::maximum;
    MinimumNum = row("fminimum_num", BINARY).intrinsic("llvm.minimumnum"),
        generic(F32_F64) => extrema::minimum_number;
    MaximumNum = row("fmaximum_num", BINARY).intrinsic("llvm.maximumnum"),
        generic(F32_F64) => extrema::maximum_number;
    MinimumMag = row("fminimum_mag", BINARY), generic(F32_F64) => extrema::minimum_magnitude;
    MaximumMag = row("fmaximum_mag", BINARY), generic(F32_F64) => extrema::maximum_magnitude;
    MinimumMagNum = row("fminimum_mag_num", BINARY),
        generic(F32_F64) => extrema::minimum_magnitude_number;
    MaximumMagNum = row("fmaximum_mag_num", BINARY),
        generic(F32_F64) => extrema::maximum_magnitude_number;
}
