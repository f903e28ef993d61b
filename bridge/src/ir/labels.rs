//! The addresses of basic blocks, which `blockaddress` takes.

use llvm_sys::prelude::LLVMValueRef;

use super::Function;

unsafe extern "C" {
    fn gp_function_has_label_addresses(function: LLVMValueRef) -> bool;
    fn gp_function_number_labels(function: LLVMValueRef);
}

impl Function<'_> {
    pub fn has_label_addresses(self) -> bool {
        llvm!(gp_function_has_label_addresses(self.raw()))
    }

    /// Replaces the address of each of its blocks by a number, from 1 up. Constants that hold one
    /// are replaced too, which expires their handles.
    pub fn number_labels(self) {
        llvm!(gp_function_number_labels(self.raw()));
    }
}
