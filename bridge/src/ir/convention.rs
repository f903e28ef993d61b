//! Calling conventions.

use llvm_sys::core::*;

use super::{Call, Function};

/// A calling convention, by the number that bitcode has for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Convention(u32);

impl Convention {
    pub const C: Self = Self(0);
    pub const PTX_KERNEL: Self = Self(71);
    const SPIR_KERNEL: Self = Self(76);
    const AMDGPU_KERNEL: Self = Self(91);

    pub fn is_kernel(self) -> bool {
        [Self::PTX_KERNEL, Self::SPIR_KERNEL, Self::AMDGPU_KERNEL].contains(&self)
    }

    /// Whether it is `ccc`, `fastcc`, `coldcc`, `spir_kernel` or one of the `amdgpu_` kind.
    pub fn is_known_to_amdgpu(self) -> bool {
        matches!(self.0, 0 | 8 | 9 | 76 | 87..=91 | 93 | 95 | 96 | 100 | 104 | 105 | 124)
    }

    /// Whether it is `ghccc`, HiPE's, `tailcc` or `swifttailcc`.
    pub fn promises_tail_calls(self) -> bool {
        matches!(self.0, 10 | 11 | 18 | 20)
    }
}

impl Function<'_> {
    pub fn convention(self) -> Convention {
        Convention(llvm!(LLVMGetFunctionCallConv(self.raw())))
    }

    pub fn set_convention(self, convention: Convention) {
        llvm!(LLVMSetFunctionCallConv(self.raw(), convention.0));
    }

    /// Whether its calling convention makes it a kernel.
    pub fn is_kernel(self) -> bool {
        self.convention().is_kernel()
    }
}

impl Call<'_> {
    pub fn convention(self) -> Convention {
        Convention(llvm!(LLVMGetInstructionCallConv(self.raw())))
    }

    pub fn set_convention(self, convention: Convention) {
        llvm!(LLVMSetInstructionCallConv(self.raw(), convention.0));
    }
}
