//! `!nvvm.annotations`, where LLVM 19 and older keep which functions are kernels, and their
//! launch bounds.

use std::ffi::CStr;
use std::ptr::null_mut;

use llvm_sys::core::*;

use super::owner::Owner;
use super::{Global, Module, Value};
use crate::ffi;

const LIST: &CStr = c"nvvm.annotations";

/// Keys and values that are attached to a global.
pub struct Annotation<'c> {
    pub subject: Global<'c>,
    entries: Vec<Value<'c>>,
}

impl<'c> Annotation<'c> {
    fn parse(node: Value<'c>) -> Option<Self> {
        let mut operands = vec![null_mut(); llvm!(LLVMGetMDNodeNumOperands(node.raw())) as usize];
        llvm!(LLVMGetMDNodeOperands(node.raw(), operands.as_mut_ptr()));
        let operands: Vec<_> =
            operands.into_iter().map(Value::wrap_nullable).collect::<Option<_>>()?;
        let (subject, entries) = operands.split_first()?;
        Some(Self { subject: subject.as_global()?, entries: entries.to_vec() })
    }

    fn values_of(&self, key: &str) -> impl Iterator<Item = Value<'c>> {
        let key_of =
            |entry: &[Value]| ffi::copy_sized(|size| llvm!(LLVMGetMDString(entry[0].raw(), size)));
        self.entries.chunks_exact(2).filter(move |entry| key_of(entry) == key).map(|entry| entry[1])
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.values_of(key).next().is_some()
    }

    pub fn marks_kernel(&self) -> bool {
        self.values_of("kernel").any(|value| value.as_int() == Some(1))
    }

    /// Attaches the same keys and values to `other`.
    pub fn copy_to(&self, other: Global<'c>) {
        Owner::of(other.value()).assert_can_use(self.subject.value());
        let operands = std::iter::once(other.value()).chain(self.entries.iter().copied());
        let mut operands: Vec<_> =
            operands.map(|operand| llvm!(LLVMValueAsMetadata(operand.raw()))).collect();
        let context = other.context().raw();
        let node = llvm!(LLVMMDNodeInContext2(context, operands.as_mut_ptr(), operands.len()));
        let node = llvm!(LLVMMetadataAsValue(context, node));
        llvm!(LLVMAddNamedMetadataOperand(other.module().raw(), LIST.as_ptr(), node));
    }
}

impl<'c> Module<'c> {
    pub fn annotations(self) -> Vec<Annotation<'c>> {
        let count = llvm!(LLVMGetNamedMetadataNumOperands(self.raw(), LIST.as_ptr()));
        let mut nodes = vec![null_mut(); count as usize];
        llvm!(LLVMGetNamedMetadataOperands(self.raw(), LIST.as_ptr(), nodes.as_mut_ptr()));
        nodes.into_iter().map(Value::wrap).filter_map(Annotation::parse).collect()
    }
}
