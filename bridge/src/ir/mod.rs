//! Handles to LLVM's IR.

/// Declares a handle to a subclass of `$parent`, which `$is_a` recognizes.
macro_rules! subclass {
    ($(#[$doc:meta])* $name:ident: $parent:ident, $is_a:ident, $downcast:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name<'c>($parent<'c>);

        impl<'c> std::ops::Deref for $name<'c> {
            type Target = $parent<'c>;
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<'c> From<$name<'c>> for Value<'c> {
            fn from(handle: $name<'c>) -> Self {
                handle.value()
            }
        }

        impl<'c> $name<'c> {
            pub(super) fn from_handle(handle: crate::ir::handle::Handle) -> Self {
                Self($parent::from_handle(handle))
            }

            /// `raw` is a live value of this class.
            pub(crate) fn wrap(raw: llvm_sys::prelude::LLVMValueRef) -> Self {
                Self::from_handle(crate::ir::handle::Handle::new(raw))
            }

            pub(crate) fn wrap_nullable(raw: llvm_sys::prelude::LLVMValueRef) -> Option<Self> {
                (!raw.is_null()).then(|| Self::wrap(raw))
            }
        }

        impl<'c> Value<'c> {
            pub fn $downcast(self) -> Option<$name<'c>> {
                $name::wrap_nullable(llvm!($is_a(self.raw())))
            }
        }
    };
}

mod annotations;
mod assembly;
mod atomic;
mod attributes;
mod block;
mod builder;
mod call;
mod constant;
mod convention;
mod erase;
mod flags;
mod function;
mod global;
mod handle;
mod instruction;
mod intrinsic;
mod labels;
mod layout;
mod memory;
mod module;
mod opcode;
mod owner;
mod position;
mod runtime;
mod signature;
mod types;
mod value;

pub use annotations::Annotation;
pub use assembly::Assembly;
pub use atomic::Ordering;
pub use block::Block;
pub use builder::{FloatPredicate, IntPredicate};
pub use call::Call;
pub use convention::Convention;
pub use flags::FastMath;
pub use function::Function;
pub use global::{Alias, Global, Linkage, Variable};
pub(crate) use handle::HandleScope;
pub use instruction::{Instruction, Location, Phi};
pub use intrinsic::Intrinsic;
pub use memory::Access;
pub use module::{Context, Module, OwnedContext, OwnedModule};
pub use opcode::Opcode;
pub(crate) use owner::Owner;
pub use position::{Builder, OwnedBuilder};
pub use signature::SignaturePart;
pub use types::{FloatKind, Type, TypeKind};
pub use value::Value;
