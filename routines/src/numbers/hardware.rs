//! A GPU's approximation instructions, and how far each may err.

use super::{Float, Format, Machine, formats};

/// Unless its description says otherwise, each takes a `float`, and treats a subnormal operand or
/// result as zero. All follow IEEE 754 for zeros, infinities and NaNs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approximation {
    /// Also of a `double`, of which it reads and writes only the high word.
    Reciprocal,
    /// Also of a `double`, likewise.
    ReciprocalRoot,
    Root,
    /// Also of a `bfloat`, and of a `half`, whose subnormals it keeps.
    Exp2,
    Exp2WithSubnormals,
    Log2,
    Log2WithSubnormals,
    /// The error holds from -2π to 2π, and grows beyond.
    Sin,
    /// The error holds from -2π to 2π, and grows beyond.
    Cos,
    /// Also of the 16-bit formats. It keeps subnormals.
    Tanh,
}

/// A result lies within the larger of two distances from the exact value. For a subnormal value,
/// the relative error is that of the smallest normal number.
#[derive(Clone, Copy, Debug)]
pub struct ErrorBound {
    pub relative: f64,
    pub absolute: f64,
}

impl Approximation {
    pub const ALL: [Self; 10] = [
        Self::Reciprocal,
        Self::ReciprocalRoot,
        Self::Root,
        Self::Exp2,
        Self::Exp2WithSubnormals,
        Self::Log2,
        Self::Log2WithSubnormals,
        Self::Sin,
        Self::Cos,
        Self::Tanh,
    ];

    /// The formats that the instruction takes, on a GPU that is new enough.
    pub fn formats(self) -> &'static [Format] {
        match self {
            Self::Reciprocal | Self::ReciprocalRoot => formats::F32_F64,
            Self::Exp2 | Self::Tanh => formats::NOT_F64,
            _ => formats::F32,
        }
    }

    /// NVIDIA's instruction, for one value. On a 16-bit format, with `x2` appended, it takes a pair.
    pub fn ptx_mnemonic(self, format: Format) -> String {
        let stem = match self {
            Self::Reciprocal => "rcp.approx.ftz",
            Self::ReciprocalRoot => "rsqrt.approx.ftz",
            Self::Root => "sqrt.approx.ftz",
            Self::Exp2 if format != Format::Half => "ex2.approx.ftz",
            Self::Exp2 | Self::Exp2WithSubnormals => "ex2.approx",
            Self::Log2 => "lg2.approx.ftz",
            Self::Log2WithSubnormals => "lg2.approx",
            Self::Sin => "sin.approx.ftz",
            Self::Cos => "cos.approx.ftz",
            Self::Tanh => "tanh.approx",
        };
        format!("{stem}.{}", format.suffix())
    }

    /// The most that a routine may assume of the instruction, which is what the PTX ISA states
    /// unless noted. It states nothing for `double`, where the bound follows from the 20 bits of
    /// fraction in a high word. `gpu-tests/test_approximations.py` holds a GPU to each figure.
    pub fn error(self, format: Format) -> ErrorBound {
        let relative = |log2: f64| ErrorBound { relative: log2.exp2(), absolute: 0.0 };
        let absolute = |log2: f64| ErrorBound { relative: 0.0, absolute: log2.exp2() };
        match (self, format) {
            (Self::Reciprocal | Self::ReciprocalRoot, Format::Double) => relative(-19.0),
            (Self::Reciprocal | Self::Root, _) => relative(-23.0),
            (Self::ReciprocalRoot, _) => relative(-22.9),
            (Self::Exp2, Format::Half) => relative(-9.9),
            (Self::Exp2, Format::BFloat) => relative(-7.0),
            // 2 ULP from the correctly rounded result, and so 2.5 from the exact one.
            (Self::Exp2 | Self::Exp2WithSubnormals, _) => relative(2.5_f64.log2() - 23.0),
            (Self::Log2 | Self::Log2WithSubnormals, _) => {
                ErrorBound { absolute: (-22_f64).exp2(), ..relative(-22.0) }
            }
            (Self::Sin, _) => absolute(-20.5),
            // The ISA states 2^-20.5, which an H100 exceeds by 5%.
            (Self::Cos, _) => absolute(-20.4),
            (Self::Tanh, Format::Half) => absolute(-10.987),
            // The ISA states 2^-8, which an H100 exceeds by 0.007%.
            (Self::Tanh, Format::BFloat) => absolute(-7.99),
            (Self::Tanh, _) => relative(-11.0),
        }
    }
}

/// A machine with approximation instructions.
pub trait Hardware: Machine {
    /// False while a portable routine runs, which must use none of them.
    fn may_approximate(self) -> bool;

    /// `x` is a scalar, or a vector of a 16-bit format.
    fn approximate(self, approximation: Approximation, x: Self::Value) -> Self::Value;

    /// A `float` clamped to [0, 1], and 0 for NaN. NVIDIA's arithmetic does that at no cost.
    fn saturate(self, x: Self::Value) -> Self::Value {
        Float::<Self>::new(self, x).max(0.0).min(1.0).value
    }

    /// The constant `value`, such that no later compiler can see it. An assembler that knows the
    /// operand of an approximation evaluates it itself, to other bits than the hardware's.
    fn hide_constant(self, value: Self::Value) -> Self::Value {
        value
    }

    /// The constant `value`, which is number `index` among the running routine's tuned constants.
    /// The tool that searches for those substitutes its candidates here.
    fn tuned_constant(self, _index: usize, value: Self::Value) -> Self::Value {
        value
    }
}

macro_rules! shorthands {
    ($($function:ident = $approximation:ident),*) => {$(
        #[doc = concat!("[`Approximation::", stringify!($approximation), "`] of `x`.")]
        pub fn $function<M: Hardware>(x: Float<M>) -> Float<M> {
            assert!(x.machine.may_approximate(), "a portable routine approximates");
            Float::new(x.machine, x.machine.approximate(Approximation::$approximation, x.value))
        }
    )*};
}
shorthands!(
    reciprocal = Reciprocal,
    reciprocal_root = ReciprocalRoot,
    root = Root,
    exp2 = Exp2,
    exp2_with_subnormals = Exp2WithSubnormals,
    log2 = Log2,
    log2_with_subnormals = Log2WithSubnormals,
    sin = Sin,
    cos = Cos,
    tanh = Tanh
);
