//! The ABI type in which a value is passed when NVPTX cannot pass its own type. It has the same
//! size and alignment, and holds the bytes that the value would have in memory.

use std::collections::HashMap;

use gpupasses_bridge::ir::{Builder, Module, Opcode, Type, TypeKind, Value};

use crate::emit::Int;
use crate::target::Gpu;
use crate::target::faults::Fault;

pub struct AbiTypes<'c> {
    module: Module<'c>,
    /// Each type's ABI type, and how many of its bytes need converting.
    known: HashMap<Type<'c>, (Type<'c>, u64)>,
}

impl<'c> AbiTypes<'c> {
    pub fn new(module: Module<'c>) -> Self {
        Self { module, known: HashMap::new() }
    }

    /// The ABI type of `ty`, which is `ty` itself if NVPTX passes that correctly.
    pub fn of(&mut self, ty: Type<'c>) -> Type<'c> {
        if let Some(&(known, _)) = self.known.get(&ty) {
            return known;
        }
        let parts: Vec<_> = ty.parts().into_iter().map(|part| self.of(part)).collect();
        let context = self.module.context();
        let abi_type = match ty.kind() {
            TypeKind::Array { length } => parts[0].array(length),
            TypeKind::Struct if parts == ty.parts() => ty,
            TypeKind::Struct => ty.with_fields(&parts),
            // Unlike an `i16`, the array is declared in PTX as the vector is.
            _ if ty == context.int(8).vector(2) && Gpu::Nvptx.has(Fault::BytePairParameter) => {
                context.int(16).array(1)
            }
            _ if self.is_mishandled(ty) => self.words_like(ty),
            _ => ty,
        };
        let in_parts = ty.parts().into_iter().map(|part| self.converted_bytes(part));
        let bytes = match ty.kind() {
            _ if abi_type == ty => 0,
            TypeKind::Array { length } => in_parts.sum::<u64>().saturating_mul(length),
            TypeKind::Struct => in_parts.fold(0, u64::saturating_add),
            _ => self.module.size_of(ty),
        };
        self.known.insert(ty, (abi_type, bytes));
        abi_type
    }

    /// How many bytes of `ty` need converting. [`Self::of`] must have been called for it.
    pub fn converted_bytes(&self, ty: Type<'c>) -> u64 {
        self.known.get(&ty).map_or(0, |&(_, bytes)| bytes)
    }

    fn is_mishandled(&self, ty: Type<'c>) -> bool {
        let is_padded = || self.module.is_padded(ty);
        match ty.kind() {
            TypeKind::Int(1) => false,
            TypeKind::Int(bits) => {
                is_padded() || (bits > 128 && Gpu::Nvptx.has(Fault::HugeParameter))
            }
            TypeKind::WideFloat => is_padded() || Gpu::Nvptx.has(Fault::Fp128Parameter),
            TypeKind::Vector { .. } => match self.module.bits_of(ty.scalar()) {
                8 | 16 => {
                    let bits = self.module.bits_of(ty);
                    let is_uneven = bits.is_multiple_of(32) && !bits.is_power_of_two();
                    is_uneven && Gpu::Nvptx.has(Fault::UnevenVectorParameter)
                }
                32 | 64 => false,
                _ => true,
            },
            _ => false,
        }
    }

    /// A type with the size and alignment of `ty`: an integer, a vector of `i64`, or an array of
    /// either.
    fn words_like(&self, ty: Type<'c>) -> Type<'c> {
        let (context, alignment) = (self.module.context(), self.module.alignment_of(ty));
        let word = match alignment {
            ..=8 => context.int(8 * alignment),
            _ => context.int(64).vector(alignment / 8),
        };
        match self.module.size_of(ty) / u64::from(alignment) {
            1 => word,
            count => word.array(count),
        }
    }
}

/// Converts a value to its ABI type, or back. `to` is the type to convert to.
pub fn convert<'c>(builder: Builder<'c>, value: Value<'c>, to: Type<'c>) -> Value<'c> {
    match (elements(value.ty()), elements(to)) {
        _ if value.ty() == to => value,
        (Some(_), Some(fields)) => {
            let convert_field = |(ty, index)| convert(builder, builder.field(value, index), ty);
            builder
                .aggregate(to, &fields.into_iter().zip(0..).map(convert_field).collect::<Vec<_>>())
        }
        _ => from_bits(to_bits(builder, value), to),
    }
}

/// The type of each field of a struct or an array.
fn elements(ty: Type) -> Option<Vec<Type>> {
    match ty.kind() {
        TypeKind::Struct => Some(ty.parts()),
        TypeKind::Array { length } => Some(ty.parts().repeat(length as usize)),
        _ => None,
    }
}

fn to_bits<'c>(builder: Builder<'c>, value: Value<'c>) -> Int<'c> {
    let width = builder.module().bits_of(value.ty()) as u32;
    let Some(words) = elements(value.ty()) else {
        return Int::new(
            builder,
            builder.cast(Opcode::BitCast, value, builder.context().int(width)),
        );
    };
    (0..words.len() as u32).fold(Int::constant(builder, width, 0), |low, index| {
        let word = to_bits(builder, builder.field(value, index));
        word.resize_unsigned(width) << (index * word.width()) | low
    })
}

fn from_bits<'c>(bits: Int<'c>, to: Type<'c>) -> Value<'c> {
    let (builder, module) = (bits.machine.builder, bits.machine.builder.module());
    let bits = bits.resize_unsigned(module.bits_of(to) as u32);
    let Some(words) = elements(to) else { return builder.cast(Opcode::BitCast, bits.value, to) };
    let word = |(ty, index): (_, u64)| from_bits(bits >> (index * module.bits_of(ty)), ty);
    builder.aggregate(to, &words.into_iter().zip(0..).map(word).collect::<Vec<_>>())
}
