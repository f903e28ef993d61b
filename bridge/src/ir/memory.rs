//! Instructions that touch memory.

use llvm_sys::core::*;

use super::{Builder, Instruction, Opcode, Type, Value};
use crate::ffi::UNNAMED;

impl<'c> Builder<'c> {
    /// A slot in the entry block of the anchor's function.
    pub fn stack_slot(self, ty: Type<'c>) -> Value<'c> {
        let first = self.anchor().function().instructions().next().expect("the anchor");
        self.before(first, || Value::wrap(llvm!(LLVMBuildAlloca(self.raw(), ty.raw(), UNNAMED))))
    }

    pub fn load(self, ty: Type<'c>, pointer: Value<'c>) -> Instruction<'c> {
        Instruction::wrap(llvm!(LLVMBuildLoad2(self.raw(), ty.raw(), pointer.raw(), UNNAMED)))
    }

    pub fn store(self, value: Value<'c>, pointer: Value<'c>) -> Instruction<'c> {
        Instruction::wrap(llvm!(LLVMBuildStore(self.raw(), value.raw(), pointer.raw())))
    }

    /// The address of element `index` in an array of `element` that starts at `base`.
    pub fn element_address(
        self,
        element: Type<'c>,
        base: Value<'c>,
        index: Value<'c>,
    ) -> Value<'c> {
        let (element, base) = (element.raw(), base.raw());
        Value::wrap(llvm!(LLVMBuildGEP2(self.raw(), element, base, &mut index.raw(), 1, UNNAMED)))
    }
}

impl Instruction<'_> {
    pub fn is_volatile(self) -> bool {
        use Opcode::{AtomicRmw, CmpXchg, Load, Store};
        matches!(self.opcode(), Some(Load | Store | AtomicRmw | CmpXchg))
            && llvm!(LLVMGetVolatile(self.raw())) != 0
    }
}
