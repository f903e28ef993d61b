//! The offset that a chain of `getelementptr` adds.

use gpupasses_bridge::ir::{Builder, Instruction, Module, TypeKind};

use crate::emit::Int;

/// The bytes from the start of an array. Only the low 32 bits matter.
#[derive(Clone, Default)]
pub struct Offset<'c> {
    constant: u64,
    /// Each variable index, as an operand of a `getelementptr`, and its stride.
    pub indices: Vec<(Instruction<'c>, u32, u64)>,
}

impl<'c> Offset<'c> {
    /// A longer sum is not followed, so that the pass takes linear time.
    const MOST_INDICES: usize = 8;

    pub fn after(mut self, module: Module<'c>, step: Instruction<'c>) -> Option<Self> {
        let mut ty = step.indexed_type().filter(|ty| ty.has_fixed_size())?;
        for (position, index) in (0..).zip(step.operands()).skip(1) {
            if position > 1 && ty.kind() == TypeKind::Struct {
                let field = index.as_int()? as usize;
                self.constant = self.constant.wrapping_add(module.field_offsets(ty)[field]);
                ty = ty.parts()[field];
                continue;
            }
            if position > 1 {
                ty = matches!(ty.kind(), TypeKind::Array { .. }).then(|| ty.parts()[0])?;
            }
            let stride = module.size_of(ty);
            match index.as_int() {
                Some(count) => {
                    self.constant = self.constant.wrapping_add(stride.wrapping_mul(count as u64))
                }
                None => self.indices.push((step, position, stride)),
            }
        }
        (step.ty().lanes().is_none() && self.indices.len() <= Self::MOST_INDICES).then_some(self)
    }

    pub fn emit(&self, builder: Builder<'c>) -> Int<'c> {
        let terms = self.indices.iter().map(|&(step, position, stride)| {
            Int::new(builder, step.operand(position)).resize_signed(32) * stride as u32
        });
        terms
            .fold(Int::constant(builder, 32, (self.constant as u32).into()), |sum, term| term + sum)
    }
}
