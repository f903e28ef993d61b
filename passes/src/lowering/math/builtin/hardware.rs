//! NVIDIA's approximation instructions. They are inline PTX because their intrinsics are missing
//! from some LLVM versions and renamed in others.
//!
//! Unless its name says otherwise, each takes and gives a subnormal number as zero, and is good
//! to about 2 ULP on a `float` and to 20 bits on a `double`.

use gpupasses_bridge::ir::{Builder, Value, Variable};

use crate::emit::supplied;
use crate::emit::{Float, Int};
use crate::target::Target;
use crate::target::spaces;

fn assembly<'c>(
    builder: Builder<'c>,
    instruction: &str,
    register: char,
    x: Value<'c>,
) -> Value<'c> {
    let (text, constraints) = (format!("{instruction} $0, $1;"), format!("={register},{register}"));
    builder.assembly(x.ty(), &text, &constraints, &[x])
}

fn apply<'c>(instruction: &str, x: Float<'c>) -> Float<'c> {
    let instruction = format!("{instruction}.{}", x.kind().suffix());
    Float::new(x.builder, assembly(x.builder, &instruction, x.by_width('f', 'd'), x.value))
}

/// An instruction on the bits of one 16-bit value, or of a pair.
pub fn on_bits<'c>(instruction: &str, bits: Int<'c>) -> Int<'c> {
    let register = if bits.width() == 16 { 'h' } else { 'r' };
    Int::new(bits.builder, assembly(bits.builder, instruction, register, bits.value))
}

/// `number`, of the type of `model`, read from constant memory. Where `ptxas` knows an operand it
/// evaluates the approximation itself, to other bits than the hardware's; it cannot know this one.
pub fn unfoldable(model: Float, number: f64) -> Float {
    let (builder, value) = (model.builder, model.like(number).value);
    let name = format!("__gpupasses_constant_{:x}", number.to_bits());
    let variable = supplied::variable(
        builder.module(),
        &name,
        spaces::CONSTANT,
        value,
        Variable::define_opaque,
    );
    Float::new(builder, builder.load(model.ty(), variable.value()).value())
}

pub fn reciprocal(x: Float) -> Float {
    apply("rcp.approx.ftz", x)
}

pub fn reciprocal_root(x: Float) -> Float {
    apply("rsqrt.approx.ftz", x)
}

pub fn root(x: Float) -> Float {
    apply("sqrt.approx.ftz", x)
}

pub fn exp2(x: Float) -> Float {
    apply("ex2.approx.ftz", x)
}

pub fn exp2_with_subnormals(x: Float) -> Float {
    apply("ex2.approx", x)
}

/// Near 1 its error is absolute, about 2^-22.
pub fn log2(x: Float) -> Float {
    apply("lg2.approx.ftz", x)
}

pub fn log2_with_subnormals(x: Float) -> Float {
    apply("lg2.approx", x)
}

/// Its error is absolute, and grows with `x`.
pub fn sin(x: Float) -> Float {
    apply("sin.approx.ftz", x)
}

pub fn cos(x: Float) -> Float {
    apply("cos.approx.ftz", x)
}

/// sm_75 has `tanh` and the packed `half` forms too, but not in its default version of PTX.
pub fn has_tanh(target: &Target) -> bool {
    target.sm() >= 80
}

/// Good to about 17 bits, and keeps subnormal numbers.
pub fn tanh(x: Float) -> Float {
    apply("tanh.approx", x)
}
