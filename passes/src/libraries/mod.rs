//! NVIDIA's and AMD's bitcode libraries.

pub mod controls;
pub mod files;
pub mod search;

use gpupasses_bridge::ir::{Function, Instruction, Type};

use crate::analysis::math_operation::Operation;
use crate::target::math::Support;
use crate::target::{Gpu, Target};

/// The attribute of a math call that came from a vendor library, and must not be lowered.
const ORIGIN_MARK: &str = "gpupasses-library-math";

/// A bitcode library of a GPU vendor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Library {
    /// NVIDIA's math library.
    Libdevice,
    /// AMD's math library.
    Ocml,
    /// AMD's library of kernel primitives.
    Ockl,
}

impl Library {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Libdevice, Self::Ocml, Self::Ockl];

    pub(crate) fn for_math(gpu: Gpu) -> Self {
        match gpu {
            Gpu::Nvptx => Self::Libdevice,
            Gpu::Amdgpu => Self::Ocml,
        }
    }

    /// The library that a function called `name` belongs to.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|library| name.starts_with(library.prefix()))
    }

    pub(crate) fn gpu(self) -> Gpu {
        if self == Self::Libdevice { Gpu::Nvptx } else { Gpu::Amdgpu }
    }

    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Libdevice => "__nv_",
            Self::Ocml => "__ocml_",
            Self::Ockl => "__ockl_",
        }
    }

    /// How to get it.
    pub fn advice(self) -> &'static str {
        match self.gpu() {
            Gpu::Nvptx => {
                "install the CUDA toolkit or run `pip install nvidia-nvvm`, or set GPUPASSES_LIBDEVICE to the path of libdevice.10.bc"
            }
            Gpu::Amdgpu => {
                "install rocm-device-libs (ROCm, Debian or conda-forge), or set GPUPASSES_ROCM_BITCODE to the folder that holds ocml.bc"
            }
        }
    }

    /// The name of its file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Libdevice => "libdevice.10.bc",
            Self::Ocml => "ocml.bc",
            Self::Ockl => "ockl.bc",
        }
    }
}

/// A name under which to declare the library's function although the module has its own.
pub fn fresh_copy_name(name: &str) -> String {
    format!("{name}.fresh")
}

/// The library's name for a declaration, which may be that of a fresh copy.
pub fn symbol_of(declaration: Function) -> String {
    declaration.name().split('.').next().unwrap_or_default().to_owned()
}

pub fn has_library_name(function: Function) -> bool {
    Library::of_name(&function.name()).is_some()
}

/// Whether `instruction` is in a library function, or was inlined from one.
pub fn is_library_code(instruction: Instruction) -> bool {
    instruction.as_call().is_some_and(|call| call.attribute(ORIGIN_MARK).is_some())
        || has_library_name(instruction.function())
}

/// Marks the math in a library function that would otherwise be lowered once it is inlined: OCML's
/// native sine is a plain `llvm.sin`, and is meant to be the hardware's approximation. Returns
/// whether it marked any.
pub fn mark_math(gpu: Gpu, function: Function) -> bool {
    let target = Target::of(gpu, function);
    let mut changed = false;
    for call in function.calls().filter(|call| call.attribute(ORIGIN_MARK).is_none()) {
        if Operation::of(*call).is_some_and(|math| math.support(&target) == Support::Inexact) {
            call.set_attribute(ORIGIN_MARK, "");
            changed = true;
        }
    }
    changed
}

pub fn wrong_signature(declaration: Function, expected: Type) -> String {
    format!(
        "{} is declared as {}, but the library's function is {expected}; correct the declaration",
        declaration.value(),
        declaration.signature(),
    )
}
