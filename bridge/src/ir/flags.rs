use std::ops::BitOr;

/// A set of fast-math flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FastMath(pub(crate) u32);

impl FastMath {
    pub const NONE: Self = Self(0);
    pub const REASSOC: Self = Self(llvm_sys::LLVMFastMathAllowReassoc);
    pub const NO_NANS: Self = Self(llvm_sys::LLVMFastMathNoNaNs);
    pub const NO_INFS: Self = Self(llvm_sys::LLVMFastMathNoInfs);
    pub const NO_SIGNED_ZEROS: Self = Self(llvm_sys::LLVMFastMathNoSignedZeros);
    pub const RECIPROCAL: Self = Self(llvm_sys::LLVMFastMathAllowReciprocal);
    pub const CONTRACT: Self = Self(llvm_sys::LLVMFastMathAllowContract);
    pub const APPROXIMATE: Self = Self(llvm_sys::LLVMFastMathApproxFunc);

    pub fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    pub fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }
}

impl BitOr for FastMath {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
