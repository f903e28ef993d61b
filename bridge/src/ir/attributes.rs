//! Function attributes, on functions and on calls.

use llvm_sys::LLVMAttributeFunctionIndex as FUNCTION;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMAttributeRef;

use super::{Call, Context, Function};
use crate::ffi;

unsafe extern "C" {
    fn gp_attribute_is_flag(kind: u32) -> bool;
}

fn flag_kind(name: &str) -> u32 {
    let kind = llvm!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()));
    assert!(kind != 0, "LLVM has no attribute called {name}");
    kind
}

fn string_attribute(context: Context, key: &str, value: &str) -> LLVMAttributeRef {
    let (key_size, value_size) = (key.len() as u32, value.len() as u32);
    let (key, value) = (key.as_ptr().cast(), value.as_ptr().cast());
    llvm!(LLVMCreateStringAttribute(context.raw(), key, key_size, value, value_size))
}

macro_rules! attribute_methods {
    ($owner:ident, $add:ident, $get_flag:ident, $remove_flag:ident, $get:ident, $remove:ident) => {
        impl $owner<'_> {
            /// Whether it has one of LLVM's own attributes, such as `optnone`.
            pub fn has_flag(self, name: &str) -> bool {
                !llvm!($get_flag(self.raw(), FUNCTION, flag_kind(name))).is_null()
            }

            /// Adds one of LLVM's own attributes. `memory` becomes `memory(none)`.
            pub fn add_flag(self, name: &str) {
                let kind = flag_kind(name);
                let is_flag = name == "memory" || llvm!(gp_attribute_is_flag(kind));
                assert!(is_flag, "{name} is not a function attribute without a value");
                let flag = llvm!(LLVMCreateEnumAttribute(self.context().raw(), kind, 0));
                llvm!($add(self.raw(), FUNCTION, flag));
            }

            /// Adds `memory(none)`, `nounwind` and `willreturn`.
            pub fn mark_pure(self) {
                ["memory", "nounwind", "willreturn"]
                    .into_iter()
                    .for_each(|name| self.add_flag(name));
            }

            pub fn remove_flag(self, name: &str) {
                llvm!($remove_flag(self.raw(), FUNCTION, flag_kind(name)));
            }

            /// The value of a string attribute, such as `"target-cpu"`.
            pub fn attribute(self, key: &str) -> Option<String> {
                let found =
                    llvm!($get(self.raw(), FUNCTION, key.as_ptr().cast(), key.len() as u32));
                (!found.is_null()).then(|| {
                    ffi::copy_sized(|size| llvm!(LLVMGetStringAttributeValue(found, size)))
                })
            }

            pub fn set_attribute(self, key: &str, value: &str) {
                llvm!($add(self.raw(), FUNCTION, string_attribute(self.context(), key, value)));
            }

            pub fn remove_attribute(self, key: &str) {
                llvm!($remove(self.raw(), FUNCTION, key.as_ptr().cast(), key.len() as u32));
            }
        }
    };
}

attribute_methods!(
    Function,
    LLVMAddAttributeAtIndex,
    LLVMGetEnumAttributeAtIndex,
    LLVMRemoveEnumAttributeAtIndex,
    LLVMGetStringAttributeAtIndex,
    LLVMRemoveStringAttributeAtIndex
);
attribute_methods!(
    Call,
    LLVMAddCallSiteAttribute,
    LLVMGetCallSiteEnumAttribute,
    LLVMRemoveCallSiteEnumAttribute,
    LLVMGetCallSiteStringAttribute,
    LLVMRemoveCallSiteStringAttribute
);

impl Function<'_> {
    /// Whether a parameter has one of LLVM's own attributes, such as `byval`.
    pub fn parameter_has_flag(self, index: u32, name: &str) -> bool {
        !llvm!(LLVMGetEnumAttributeAtIndex(self.raw(), index + 1, flag_kind(name))).is_null()
    }

    pub fn remove_parameter_flag(self, index: u32, name: &str) {
        llvm!(LLVMRemoveEnumAttributeAtIndex(self.raw(), index + 1, flag_kind(name)));
    }

    pub fn is_optimized_for_size(self) -> bool {
        self.has_flag("optsize") || self.has_flag("minsize")
    }

    /// Removes the function's own metadata, such as `!dbg`.
    pub fn clear_metadata(self) {
        llvm!(LLVMGlobalClearMetadata(self.raw()));
    }
}

impl Call<'_> {
    pub fn remove_argument_flag(self, index: u32, name: &str) {
        llvm!(LLVMRemoveCallSiteEnumAttribute(self.raw(), index + 1, flag_kind(name)));
    }
}
