use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::null_mut;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMTypeRef;

use super::{Context, Value};
use crate::ffi;

unsafe extern "C" {
    fn gp_type_can_be(ty: LLVMTypeRef, role: Role) -> bool;
    // As an integer: a kind that the bindings do not know would be undefined behaviour.
    #[link_name = "LLVMGetTypeKind"]
    fn type_kind(ty: LLVMTypeRef) -> u32;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type<'c>(LLVMTypeRef, PhantomData<Context<'c>>);

/// A place within another type: `Role` in checks.cpp.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Lane,
    Element,
    Field,
    Parameter,
    Result,
}

/// `IntegerType::MAX_INT_BITS`.
const MAX_INT_BITS: u32 = 1 << 23;

pub(super) fn assert_address_space(number: u32) {
    assert!(number < 1 << 24, "LLVM has no address space {number}");
}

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

    pub(super) fn assert_in(self, context: Context) {
        assert!(self.context() == context, "the type {self} belongs to another context");
    }

    pub(super) fn can_be(self, role: Role) -> bool {
        llvm!(gp_type_can_be(self.0, role))
    }

    pub(super) fn assert_can_be(self, role: Role, context: Context) {
        self.assert_in(context);
        assert!(self.can_be(role), "{self} is not a valid {role:?} type");
    }

    /// The type of a vector of `lanes`, which must all have one type.
    pub(super) fn vector_of(lanes: &[Value<'c>]) -> Self {
        let ty = lanes.first().expect("a vector needs at least one lane").ty();
        assert!(lanes.iter().all(|lane| lane.ty() == ty), "the lanes have different types");
        ty.vector(lanes.len() as u32)
    }

    /// Whether this type or its lanes are floating-point numbers of any width.
    pub(super) fn is_floating_point(self) -> bool {
        matches!(self.scalar().kind(), TypeKind::Float(_) | TypeKind::WideFloat)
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

    /// The type of a struct's field or an array's element, if `index` is in range.
    pub fn field_type(self, index: u32) -> Option<Self> {
        let raw = match self.kind() {
            TypeKind::Struct if index < llvm!(LLVMCountStructElementTypes(self.0)) => {
                llvm!(LLVMStructGetTypeAtIndex(self.0, index))
            }
            TypeKind::Array { length } if u64::from(index) < length => {
                llvm!(LLVMGetElementType(self.0))
            }
            _ => return None,
        };
        Some(Self::wrap(raw))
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

    /// Whether this is one pointer, and not a vector of them.
    pub fn is_pointer(self) -> bool {
        matches!(self.kind(), TypeKind::Pointer { .. })
    }

    /// Whether this is an array or a struct.
    pub fn is_aggregate(self) -> bool {
        matches!(self.kind(), TypeKind::Array { .. } | TypeKind::Struct)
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
        assert!(lanes > 0, "a vector needs at least one lane");
        self.assert_can_be(Role::Lane, self.context());
        Self::wrap(llvm!(LLVMVectorType(self.0, lanes)))
    }

    pub fn array(self, length: u64) -> Self {
        self.assert_can_be(Role::Element, self.context());
        Self::wrap(llvm!(LLVMArrayType2(self.0, length)))
    }

    /// The type of a function that returns this type.
    pub fn function(self, parameters: &[Self]) -> Self {
        self.signature(parameters, false)
    }

    pub(super) fn signature(self, parameters: &[Self], is_variadic: bool) -> Self {
        self.assert_can_be(Role::Result, self.context());
        parameters.iter().for_each(|ty| ty.assert_can_be(Role::Parameter, self.context()));
        let (first, count) = (Self::raw_slice(parameters), parameters.len() as u32);
        Self::wrap(llvm!(LLVMFunctionType(self.0, first, count, is_variadic.into())))
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&ffi::take(llvm!(LLVMPrintTypeToString(self.0))))
    }
}

impl FloatKind {
    pub const ALL: [Self; 4] = [Self::Half, Self::BFloat, Self::Float, Self::Double];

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
        assert!((1..=MAX_INT_BITS).contains(&bits), "LLVM has no integer of {bits} bits");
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
        assert_address_space(address_space);
        Type::wrap(llvm!(LLVMPointerTypeInContext(self.raw(), address_space)))
    }

    /// A struct with no padding, and an alignment of 1.
    pub fn packed_structure(self, fields: &[Type<'c>]) -> Type<'c> {
        self.struct_type(fields, true)
    }

    pub fn structure(self, fields: &[Type<'c>]) -> Type<'c> {
        self.struct_type(fields, false)
    }

    fn struct_type(self, fields: &[Type<'c>], is_packed: bool) -> Type<'c> {
        fields.iter().for_each(|field| field.assert_can_be(Role::Field, self));
        let (first, count) = (Type::raw_slice(fields), fields.len() as u32);
        Type::wrap(llvm!(LLVMStructTypeInContext(self.raw(), first, count, is_packed.into())))
    }
}
