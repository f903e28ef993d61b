//! Our own routines, which take precedence over the back end and the vendor libraries.
//!
//! All but `powi` are for NVPTX, since they rest on its hardware approximations. They carry no
//! fast-math flag, and no product in them feeds a sum, so that a back end which is told to fuse
//! finds nothing to change. The error bounds that they state are measured by `gpu-tests/`.

mod approximate;
mod arithmetic;
mod circular;
mod coefficients;
mod hardware;
mod hyperbolic;
mod inverse;
mod logarithm;
mod narrow;
mod outline;
mod power;
mod reduction;
mod remainder;
mod tuned;

use gpupasses_bridge::ir::FloatKind::{self, BFloat, Double, Float as Single, Half};
use gpupasses_bridge::ir::Value;

use super::lower::Lowering;
use super::powi;
use super::row::Expansion;
use super::table::Op;
use crate::emit::Float;
use crate::target::Gpu;

/// The routine for an operation, if there is one for its type, flags and target.
pub fn routine(lowering: &Lowering) -> Option<Expansion> {
    let operation = lowering.operation;
    if operation.op == Op::Powi {
        return Some(powi::expand);
    }
    if lowering.cx.gpu != Gpu::Nvptx || lowering.cx.options.vendor {
        return None;
    }
    let is_narrow = operation.kind.bits() == 16;
    let is_approximate = operation.is_approximate() && operation.kind != Double;
    if is_narrow
        && is_approximate
        && let Some(expansion) = approximate::routine(lowering)
    {
        return Some(expansion);
    }
    match operation.op {
        Op::SinCos if is_narrow => Some(sin_then_cos),
        // The table has faster forms of these.
        Op::Sin | Op::Cos | Op::SinCos | Op::Tan | Op::Log | Op::Log2
            if is_approximate && !is_narrow =>
        {
            None
        }
        Op::Sin | Op::Cos | Op::SinCos if !is_narrow => Some(outline::share_sin_cos),
        _ => body(lowering).map(|_| outline::call_each_lane as Expansion),
    }
}

/// A routine on scalars. For a 16-bit type it takes and returns `float`.
#[derive(Clone, Copy)]
enum Body {
    Unary(fn(Float) -> Float),
    Binary(for<'c> fn(Float<'c>, Float<'c>) -> Float<'c>),
    /// One formula with constants for each 16-bit type.
    Narrow(fn(Float, FloatKind) -> Float),
}

/// For what is not here, we have nothing clearly faster than libdevice.
fn body(lowering: &Lowering) -> Option<Body> {
    use Body::{Binary, Narrow, Unary};
    let target = lowering.target;
    Some(match (lowering.operation.op, lowering.operation.kind) {
        (Op::Sin, Half | BFloat) => Narrow(narrow::sin),
        (Op::Cos, Half | BFloat) => Narrow(narrow::cos),
        (Op::Tan, Half | BFloat) => Narrow(narrow::tan),
        (Op::Asin, Half | BFloat) => Narrow(narrow::asin),
        (Op::Acos, Half | BFloat) => Narrow(narrow::acos),
        (Op::Atan, Half | BFloat) => Narrow(narrow::atan),
        (Op::Sinh, Half | BFloat) => Narrow(narrow::sinh),
        (Op::Cosh, Half | BFloat) => Narrow(narrow::cosh),
        // The instruction rounds every `bfloat` right, but not every `half`.
        (Op::Tanh, BFloat) if hardware::has_tanh(target) => Unary(hardware::tanh),
        (Op::Tanh, Half | BFloat) => Narrow(narrow::tanh),
        (Op::Exp, Half | BFloat) => Narrow(narrow::exp),
        (Op::Exp2, Half | BFloat) => Narrow(narrow::exp2),
        (Op::Exp10, Half | BFloat) => Narrow(narrow::exp10),
        (Op::Log, Half | BFloat) => Narrow(narrow::log),
        (Op::Log2, Half | BFloat) => Narrow(narrow::log2),
        (Op::Log10, Half | BFloat) => Narrow(narrow::log10),
        (Op::Pow, Half | BFloat) => Binary(power::pow_narrow),
        (Op::Atan2, Half) => Binary(inverse::atan2_half),
        (Op::Atan2, BFloat) => Binary(inverse::atan2_bfloat),

        (Op::Tan, Single) => Unary(circular::tan_f32),
        (Op::Tan, Double) => Unary(circular::tan_f64),
        (Op::Asin, Double) => Unary(inverse::asin_f64),
        (Op::Atan, Single) => Unary(inverse::atan_f32),
        (Op::Atan, Double) => Unary(inverse::atan_f64),
        (Op::Atan2, Double) => Binary(inverse::atan2_f64),
        (Op::Atan2, Single) => Binary(inverse::atan2_f32),
        (Op::Sinh, Double) => Unary(hyperbolic::sinh_f64),
        (Op::Tanh, Double) => Unary(hyperbolic::tanh_f64),
        (Op::Log, Single) => Unary(logarithm::log_f32),
        (Op::Log, Double) => Unary(logarithm::log_f64),
        (Op::Log2, Single) => Unary(logarithm::log2_f32),
        (Op::Log2, Double) => Unary(logarithm::log2_f64),
        (Op::Pow, Single) if lowering.operation.is_approximate() => Binary(power::approximate_pow),
        (Op::Pow, Single | Double) => Binary(power::pow),
        // A flushed remainder would lose the sign that says whether the quotient was too large.
        (Op::Fmod, BFloat | Single) if target.flushes_f32() => return None,
        (Op::Fmod, _) => Binary(remainder::fmod),
        _ => return None,
    })
}

/// The 16-bit sine and cosine reduce to different grids, so they have nothing to share.
fn sin_then_cos<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let x = lowering.float(operands[0]);
    [Op::Sin, Op::Cos].map(|op| lowering.call(op, &[x]).value).into()
}
