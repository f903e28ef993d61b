use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::null_mut;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMTypeRef;

use super::Context;
use crate::ffi;

unsafe extern "C" {
    // As an integer: a kind that the bindings do not know would be undefined behaviour.
    #[link_name = "LLVMGetTypeKind"]
    fn type_kind(ty: LLVMTypeRef) -> u32;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type<'c>(LLVMTypeRef, PhantomData<Context<'c>>);

/// The floating-point types that GPUs compute in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatKind {
    Half,
    BFloat,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Void,
    Float(FloatKind),
    /// `fp128`, `x86_fp80` or `ppc_fp128`.
    WideFloat,
    Int(u32),
    Pointer {
        address_space: u32,
    },
    Vector {
        lanes: u32,
    },
    ScalableVector,
    Array {
        length: u64,
    },
    Struct,
    Function,
    Other,
}

impl<'c> Type<'c> {
    pub(crate) fn wrap(raw: LLVMTypeRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn raw(self) -> LLVMTypeRef {
        self.0
    }

    pub(crate) fn raw_slice(types: &[Self]) -> *mut LLVMTypeRef {
        types.as_ptr().cast_mut().cast()
    }

    pub fn context(self) -> Context<'c> {
        Context::wrap(llvm!(LLVMGetTypeContext(self.0)))
    }

    pub fn kind(self) -> TypeKind {
        // The numbers are those of LLVMTypeKind.
        match llvm!(type_kind(self.0)) {
            0 => TypeKind::Void,
            1 => TypeKind::Float(FloatKind::Half),
            2 => TypeKind::Float(FloatKind::Float),
            3 => TypeKind::Float(FloatKind::Double),
            4..=6 => TypeKind::WideFloat,
            8 => TypeKind::Int(llvm!(LLVMGetIntTypeWidth(self.0))),
            9 => TypeKind::Function,
            10 => TypeKind::Struct,
            11 => TypeKind::Array { length: llvm!(LLVMGetArrayLength2(self.0)) },
            12 => TypeKind::Pointer { address_space: llvm!(LLVMGetPointerAddressSpace(self.0)) },
            13 => TypeKind::Vector { lanes: llvm!(LLVMGetVectorSize(self.0)) },
            17 => TypeKind::ScalableVector,
            18 => TypeKind::Float(FloatKind::BFloat),
            _ => TypeKind::Other,
        }
    }

    /// The types that this one is made of: a struct's fields, the element of an array or a
    /// vector, a function's result and then its parameters.
    pub fn parts(self) -> Vec<Self> {
        let mut parts = vec![null_mut(); llvm!(LLVMGetNumContainedTypes(self.0)) as usize];
        llvm!(LLVMGetSubtypes(self.0, parts.as_mut_ptr()));
        parts.into_iter().map(Self::wrap).collect()
    }

    /// Whether `test` holds for this type or for one that it is made of, at any depth.
    pub fn contains(self, mut test: impl FnMut(Self) -> bool) -> bool {
        if llvm!(LLVMGetNumContainedTypes(self.0)) == 0 {
            return test(self);
        }
        // Structs share their parts, so an unchecked walk could take exponential time.
        let mut seen = HashSet::new();
        let (mut next, mut pending) = (Some(self), Vec::new());
        while let Some(ty) = next {
            if test(ty) {
                return true;
            }
            pending.extend(ty.parts().into_iter().filter(|&part| seen.insert(part)));
            next = pending.pop();
        }
        false
    }

    fn is_packed(self) -> bool {
        self.kind() == TypeKind::Struct && llvm!(LLVMIsPackedStruct(self.0)) != 0
    }

    /// The element of a vector, and any other type itself.
    pub fn scalar(self) -> Self {
        match self.kind() {
            TypeKind::Vector { .. } | TypeKind::ScalableVector => {
                Self::wrap(llvm!(LLVMGetElementType(self.0)))
            }
            _ => self,
        }
    }

    /// The length of a vector of fixed length.
    pub fn lanes(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Vector { lanes } => Some(lanes),
            _ => None,
        }
    }

    /// The kind of this type or of its lanes.
    pub fn float_kind(self) -> Option<FloatKind> {
        match self.scalar().kind() {
            TypeKind::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// The width of this integer type or of its lanes.
    pub fn int_bits(self) -> Option<u32> {
        match self.scalar().kind() {
            TypeKind::Int(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn address_space(self) -> Option<u32> {
        match self.scalar().kind() {
            TypeKind::Pointer { address_space } => Some(address_space),
            _ => None,
        }
    }

    /// `scalar`, as a vector of this one's length if this is a vector.
    pub fn with_scalar(self, scalar: Self) -> Self {
        self.lanes().map_or(scalar, |lanes| scalar.vector(lanes))
    }

    /// A struct of `fields`, which is packed if this one is.
    pub fn with_fields(self, fields: &[Self]) -> Self {
        let context = self.context();
        if self.is_packed() { context.packed_structure(fields) } else { context.structure(fields) }
    }

    pub fn vector(self, lanes: u32) -> Self {
        Self::wrap(llvm!(LLVMVectorType(self.0, lanes)))
    }

    pub fn array(self, length: u64) -> Self {
        Self::wrap(llvm!(LLVMArrayType2(self.0, length)))
    }

    /// The type of a function that returns this type.
    pub fn function(self, parameters: &[Self]) -> Self {
        let count = parameters.len() as u32;
        Self::wrap(llvm!(LLVMFunctionType(self.0, Self::raw_slice(parameters), count, 0)))
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&ffi::take(llvm!(LLVMPrintTypeToString(self.0))))
    }
}

impl FloatKind {
    pub const ALL: [Self; 4] = [Self::Half, Self::BFloat, Self::Float, Self::Double];

    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
        }
    }

    /// The stored bits of the significand.
    pub fn fraction_bits(self) -> u32 {
        match self {
            Self::Half => 10,
            Self::BFloat => 7,
            Self::Float => 23,
            Self::Double => 52,
        }
    }

    /// The exponent's bias, which is also the largest exponent.
    pub fn bias(self) -> i32 {
        (1 << (self.bits() - self.fraction_bits() - 2)) - 1
    }

    /// The type's part in the name of an overloaded intrinsic.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Half => "f16",
            Self::BFloat => "bf16",
            Self::Float => "f32",
            Self::Double => "f64",
        }
    }
}

impl<'c> Context<'c> {
    pub fn void(self) -> Type<'c> {
        Type::wrap(llvm!(LLVMVoidTypeInContext(self.raw())))
    }

    pub fn int(self, bits: u32) -> Type<'c> {
        Type::wrap(llvm!(LLVMIntTypeInContext(self.raw(), bits)))
    }

    pub fn float(self, kind: FloatKind) -> Type<'c> {
        Type::wrap(match kind {
            FloatKind::Half => llvm!(LLVMHalfTypeInContext(self.raw())),
            FloatKind::BFloat => llvm!(LLVMBFloatTypeInContext(self.raw())),
            FloatKind::Float => llvm!(LLVMFloatTypeInContext(self.raw())),
            FloatKind::Double => llvm!(LLVMDoubleTypeInContext(self.raw())),
        })
    }

    pub fn pointer(self, address_space: u32) -> Type<'c> {
        Type::wrap(llvm!(LLVMPointerTypeInContext(self.raw(), address_space)))
    }

    /// A struct with no padding, and an alignment of 1.
    pub fn packed_structure(self, fields: &[Type<'c>]) -> Type<'c> {
        let count = fields.len() as u32;
        Type::wrap(llvm!(LLVMStructTypeInContext(self.raw(), Type::raw_slice(fields), count, 1)))
    }

    pub fn structure(self, fields: &[Type<'c>]) -> Type<'c> {
        let count = fields.len() as u32;
        Type::wrap(llvm!(LLVMStructTypeInContext(self.raw(), Type::raw_slice(fields), count, 0)))
    }
}
