//! Instructions that touch memory.

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMModuleRef, LLVMValueRef};

use super::types::assert_address_space;
use super::{Builder, Function, Instruction, Module, Opcode, Type, Value};
use crate::ffi::{List, UNNAMED};

unsafe extern "C" {
    fn gp_builder_alloca_like(
        builder: LLVMBuilderRef,
        model: LLVMValueRef,
        space: u32,
    ) -> LLVMValueRef;
    fn gp_builder_offset_like(
        builder: LLVMBuilderRef,
        model: LLVMValueRef,
        base: LLVMValueRef,
    ) -> LLVMValueRef;
    fn gp_function_aggregate_accesses(function: LLVMValueRef, out: List<LLVMValueRef>);
    fn gp_instruction_may_write(instruction: LLVMValueRef) -> bool;
    fn gp_pointer_offset(module: LLVMModuleRef, pointer: LLVMValueRef) -> i64;
    fn gp_pointer_object(pointer: LLVMValueRef) -> LLVMValueRef;
    fn gp_pointer_objects(pointer: LLVMValueRef, out: List<LLVMValueRef>);
}

/// What a load, a store, an `atomicrmw` or a `cmpxchg` touches.
#[derive(Clone, Copy)]
pub struct Access<'c> {
    pub pointer: Value<'c>,
    pub ty: Type<'c>,
    pub alignment: u32,
}

fn assert_pointer(value: Value) {
    let ty = value.ty();
    assert!(ty.is_pointer(), "{ty} is not a pointer");
}

impl<'c> Builder<'c> {
    fn assert_storable(self, ty: Type<'c>) {
        ty.assert_in(self.context());
        ty.assert_sized();
    }

    /// The `alloca` `model`, in another address space.
    pub fn alloca_like(self, model: Instruction<'c>, address_space: u32) -> Value<'c> {
        assert!(model.is(Opcode::Alloca), "not a stack slot");
        assert_address_space(address_space);
        let builder = self.raw_for(&[model.operand(0)]);
        Value::wrap(llvm!(gp_builder_alloca_like(builder, model.raw(), address_space)))
    }

    /// Inserts a copy of an instruction of the same function, without its name.
    pub fn copy(self, model: Instruction<'c>) -> Instruction<'c> {
        let builder = self.raw_for(&[model.value()]);
        let copy = llvm!(LLVMInstructionClone(model.raw()));
        llvm!(LLVMInsertIntoBuilder(builder, copy));
        Instruction::wrap(copy)
    }

    /// A slot in the entry block of the anchor's function.
    pub fn stack_slot(self, ty: Type<'c>) -> Value<'c> {
        self.assert_storable(ty);
        let first = self.anchor().function().instructions().next().expect("the anchor");
        self.before(first, || {
            Value::wrap(llvm!(LLVMBuildAlloca(self.raw_for(&[]), ty.raw(), UNNAMED)))
        })
    }

    pub fn load(self, ty: Type<'c>, pointer: Value<'c>) -> Instruction<'c> {
        self.assert_storable(ty);
        assert_pointer(pointer);
        let builder = self.raw_for(&[pointer]);
        Instruction::wrap(llvm!(LLVMBuildLoad2(builder, ty.raw(), pointer.raw(), UNNAMED)))
    }

    pub fn store(self, value: Value<'c>, pointer: Value<'c>) -> Instruction<'c> {
        self.assert_storable(value.ty());
        assert_pointer(pointer);
        let builder = self.raw_for(&[value, pointer]);
        Instruction::wrap(llvm!(LLVMBuildStore(builder, value.raw(), pointer.raw())))
    }

    /// The address of element `index` in an array of `element` that starts at `base`.
    pub fn element_address(
        self,
        element: Type<'c>,
        base: Value<'c>,
        index: Value<'c>,
    ) -> Value<'c> {
        self.assert_storable(element);
        assert_pointer(base);
        assert!(index.ty().int_bits().is_some(), "an index cannot be {}", index.ty());
        self.fold_or_insert(&[base, index], |builder| {
            llvm!(LLVMBuildGEP2(builder, element.raw(), base.raw(), &mut index.raw(), 1, UNNAMED))
        })
    }

    /// The `getelementptr` `model`, from another `base`.
    pub fn offset_like(self, model: Value<'c>, base: Value<'c>) -> Value<'c> {
        assert!(model.is(Opcode::GetElementPtr), "{model} is not a getelementptr");
        assert_pointer(base);
        let operands: Vec<_> = model.operands().skip(1).chain([base]).collect();
        self.fold_or_insert(&operands, |builder| {
            llvm!(gp_builder_offset_like(builder, model.raw(), base.raw()))
        })
    }
}

impl<'c> Module<'c> {
    /// The offset in bytes of `pointer` from its base, through casts and constant `getelementptr`s.
    pub fn offset_in(self, pointer: Value<'c>) -> i64 {
        assert!(pointer.ty().address_space().is_some(), "{} is not a pointer", pointer.ty());
        pointer.ty().assert_in(self.context());
        llvm!(gp_pointer_offset(self.raw(), pointer.raw()))
    }
}

impl<'c> Function<'c> {
    /// Its loads and stores of arrays and structs. This is much faster than a walk in Rust.
    pub fn aggregate_accesses(self) -> Vec<Instruction<'c>> {
        let mut accesses = Vec::new();
        llvm!(gp_function_aggregate_accesses(self.raw(), List::new(&mut accesses)));
        accesses.into_iter().map(Instruction::wrap).collect()
    }
}

impl<'c> Value<'c> {
    /// The stack slot, global or `noalias` parameter that a pointer is known to lie in. Two
    /// such objects never overlap.
    pub fn pointed_object(self) -> Option<Self> {
        Self::wrap_nullable(llvm!(gp_pointer_object(self.raw())))
    }

    /// The pointers that this one is derived from, through casts, offsets, `phi` and `select`.
    pub fn underlying_objects(self) -> Vec<Self> {
        assert_pointer(self);
        let mut objects = Vec::new();
        llvm!(gp_pointer_objects(self.raw(), List::new(&mut objects)));
        objects.into_iter().map(Self::wrap).collect()
    }
}

impl<'c> Instruction<'c> {
    pub fn access(self) -> Option<Access<'c>> {
        let (pointer, ty) = match self.opcode()? {
            Opcode::Load => (self.operand(0), self.ty()),
            Opcode::Store => (self.operand(1), self.operand(0).ty()),
            Opcode::AtomicRmw | Opcode::CmpXchg => (self.operand(0), self.operand(1).ty()),
            _ => return None,
        };
        Some(Access { pointer, ty, alignment: llvm!(LLVMGetAlignment(self.raw())) })
    }

    /// The type and the alignment of an `alloca`.
    pub fn allocation(self) -> Option<(Type<'c>, u32)> {
        self.is(Opcode::Alloca).then(|| {
            (
                Type::wrap(llvm!(LLVMGetAllocatedType(self.raw()))),
                llvm!(LLVMGetAlignment(self.raw())),
            )
        })
    }

    /// Whether this is a `getelementptr inbounds`.
    pub fn is_in_bounds(self) -> bool {
        self.is(Opcode::GetElementPtr) && llvm!(LLVMIsInBounds(self.raw())) != 0
    }

    /// The source element type of a `getelementptr`.
    pub fn indexed_type(self) -> Option<Type<'c>> {
        self.is(Opcode::GetElementPtr)
            .then(|| Type::wrap(llvm!(LLVMGetGEPSourceElementType(self.raw()))))
    }

    pub fn set_alignment(self, bytes: u32) {
        assert!(
            self.access().is_some() || self.is(Opcode::Alloca),
            "{} has no alignment",
            self.opcode_name()
        );
        assert!(bytes.is_power_of_two(), "an alignment of {bytes} is not a power of two");
        llvm!(LLVMSetAlignment(self.raw(), bytes));
    }

    /// Makes this load or store as aligned and as volatile as the access `model`.
    pub fn accessing_like(self, model: Self) -> Self {
        assert!(self.access().is_some(), "not a memory access");
        self.set_alignment(model.access().expect("not a memory access").alignment);
        llvm!(LLVMSetVolatile(self.raw(), model.is_volatile().into()));
        self
    }

    pub fn may_write(self) -> bool {
        llvm!(gp_instruction_may_write(self.raw()))
    }

    pub fn is_volatile(self) -> bool {
        use Opcode::{AtomicRmw, CmpXchg, Load, Store};
        matches!(self.opcode(), Some(Load | Store | AtomicRmw | CmpXchg))
            && llvm!(LLVMGetVolatile(self.raw())) != 0
    }
}
