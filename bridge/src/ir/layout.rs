//! Sizes, alignments and offsets, by the module's data layout.

use llvm_sys::core::LLVMTypeIsSized;
use llvm_sys::target::*;

use super::{Builder, Module, Opcode, Type, TypeKind, Value};

impl<'c> Module<'c> {
    fn layout_for(self, ty: Type<'c>) -> LLVMTargetDataRef {
        ty.assert_in(self.context());
        assert!(ty.has_fixed_size(), "{ty} has no fixed size");
        llvm!(LLVMGetModuleDataLayout(self.raw()))
    }

    /// The bits of a value, without padding.
    pub fn bits_of(self, ty: Type<'c>) -> u64 {
        llvm!(LLVMSizeOfTypeInBits(self.layout_for(ty), ty.raw()))
    }

    /// The bytes from one element of an array to the next.
    pub fn size_of(self, ty: Type<'c>) -> u64 {
        llvm!(LLVMABISizeOfType(self.layout_for(ty), ty.raw()))
    }

    /// Whether a value has fewer bits than its place in an array.
    pub fn is_padded(self, ty: Type<'c>) -> bool {
        self.bits_of(ty) != 8 * self.size_of(ty)
    }

    pub fn alignment_of(self, ty: Type<'c>) -> u32 {
        llvm!(LLVMABIAlignmentOfType(self.layout_for(ty), ty.raw()))
    }

    /// Where each field of a struct starts.
    pub fn field_offsets(self, ty: Type<'c>) -> Vec<u64> {
        assert!(ty.kind() == TypeKind::Struct, "{ty} has no fields");
        let layout = self.layout_for(ty);
        (0..ty.parts().len() as u32)
            .map(|field| llvm!(LLVMOffsetOfElement(layout, ty.raw(), field)))
            .collect()
    }
}

impl Type<'_> {
    pub(super) fn assert_sized(self) {
        assert!(llvm!(LLVMTypeIsSized(self.raw())) != 0, "{self} has no size");
    }

    pub fn has_fixed_size(self) -> bool {
        llvm!(LLVMTypeIsSized(self.raw())) != 0
            && !self.contains(|part| part.kind() == TypeKind::ScalableVector)
    }
}

impl<'c> Builder<'c> {
    /// Converts between numbers, pointers and vectors of either, keeping the bits. They are
    /// truncated or extended with zeros if the sizes differ.
    pub fn reinterpret(self, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        if value.ty() == to {
            return value;
        }
        let int_like = |ty| self.context().int(self.module().bits_of(ty) as u32);
        let without_pointers = |ty: Type<'c>| match ty.address_space() {
            Some(_) => ty.with_scalar(int_like(ty.scalar())),
            None => ty,
        };
        let (source, result) = (int_like(value.ty()), int_like(to));
        let resize =
            if source.int_bits() < result.int_bits() { Opcode::ZExt } else { Opcode::Trunc };
        // A cast to a value's own type inserts nothing.
        let steps = [
            (Opcode::PtrToInt, without_pointers(value.ty())),
            (Opcode::BitCast, source),
            (resize, result),
            (Opcode::BitCast, without_pointers(to)),
            (Opcode::IntToPtr, to),
        ];
        steps.into_iter().fold(value, |value, (opcode, ty)| self.cast(opcode, value, ty))
    }
}
