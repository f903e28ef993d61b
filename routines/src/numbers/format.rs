/// The floating-point formats that GPUs compute in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Half,
    BFloat,
    /// `float` in C and in LLVM.
    Single,
    Double,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Half, Self::BFloat, Self::Single, Self::Double];

    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
        }
    }

    /// The stored bits of the significand.
    pub fn fraction_bits(self) -> u32 {
        match self {
            Self::Half => 10,
            Self::BFloat => 7,
            Self::Single => 23,
            Self::Double => 52,
        }
    }

    /// The exponent's bias, which is also the largest exponent.
    pub fn bias(self) -> i32 {
        (1 << (self.bits() - self.fraction_bits() - 2)) - 1
    }

    /// The bit pattern of +∞.
    pub fn infinity_bits(self) -> u64 {
        (2 * self.bias() as u64 + 1) << self.fraction_bits()
    }

    /// The format in which a GPU computes this one's functions.
    pub fn widened(self) -> Self {
        if self.bits() == 16 { Self::Single } else { self }
    }

    /// The format's part in the name of an intrinsic or of a library function.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Half => "f16",
            Self::BFloat => "bf16",
            Self::Single => "f32",
            Self::Double => "f64",
        }
    }
}

/// Sets of formats, for tables.
pub mod formats {
    use super::Format::{self, BFloat, Double, Half, Single};

    pub const ALL: &[Format] = &Format::ALL;
    pub const F16: &[Format] = &[Half];
    pub const BF16: &[Format] = &[BFloat];
    pub const F32: &[Format] = &[Single];
    pub const F64: &[Format] = &[Double];
    pub const SIXTEEN_BIT: &[Format] = &[Half, BFloat];
    pub const F32_F64: &[Format] = &[Single, Double];
    pub const NOT_BF16: &[Format] = &[Half, Single, Double];
    pub const NOT_F64: &[Format] = &[Half, BFloat, Single];
}
