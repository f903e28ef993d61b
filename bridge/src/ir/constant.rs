//! Making and reading constants. Those made for a vector type fill every lane.

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use super::owner::Owner;
use super::types::Role;
use super::{Context, Type, TypeKind, Value};
use crate::ffi;

unsafe extern "C" {
    fn gp_constant_bits(constant: LLVMValueRef, bits: *mut bool, count: usize) -> bool;
}

/// The addresses of `parts`, which must be constants that one constant in `context` can hold.
fn raw_parts(context: Context, parts: &[Value]) -> Vec<LLVMValueRef> {
    let owner = Owner::of_constant(context, parts);
    parts.iter().for_each(|&part| owner.assert_can_use_constant(part));
    Value::raw_all(parts)
}

impl<'c> Type<'c> {
    fn splat(self, scalar: Value<'c>) -> Value<'c> {
        match self.lanes() {
            Some(lanes) => {
                let mut all = vec![scalar.raw(); lanes as usize];
                Value::wrap(llvm!(LLVMConstVector(all.as_mut_ptr(), lanes)))
            }
            None => scalar,
        }
    }

    /// `number`, sign-extended or truncated to this integer type.
    pub fn const_int(self, number: i128) -> Value<'c> {
        let bits = self.int_bits().unwrap_or_else(|| panic!("{self} is not an integer type"));
        let words: Vec<u64> =
            (0..bits.div_ceil(64)).map(|word| (number >> (word * 64).min(127)) as u64).collect();
        let (ty, count) = (self.scalar().raw(), words.len() as u32);
        self.splat(Value::wrap(llvm!(LLVMConstIntOfArbitraryPrecision(ty, count, words.as_ptr()))))
    }

    /// `number`, rounded to this floating-point type.
    pub fn const_float(self, number: f64) -> Value<'c> {
        assert!(self.float_kind().is_some(), "{self} is not a floating-point type");
        self.splat(Value::wrap(llvm!(LLVMConstReal(self.scalar().raw(), number))))
    }

    /// An array whose elements have this type.
    pub fn const_array(self, elements: &[Value<'c>]) -> Value<'c> {
        self.assert_can_be(Role::Element, self.context());
        assert!(elements.iter().all(|element| element.ty() == self), "an element is no {self}");
        let mut elements = raw_parts(self.context(), elements);
        Value::wrap(llvm!(LLVMConstArray2(
            self.raw(),
            elements.as_mut_ptr(),
            elements.len() as u64
        )))
    }

    /// A constant of this struct type.
    pub fn const_struct(self, fields: &[Value<'c>]) -> Value<'c> {
        let fits = self.parts().into_iter().eq(fields.iter().map(|field| field.ty()));
        assert!(self.kind() == TypeKind::Struct && fits, "the fields do not fit {self}");
        let mut fields = raw_parts(self.context(), fields);
        Value::wrap(llvm!(LLVMConstNamedStruct(
            self.raw(),
            fields.as_mut_ptr(),
            fields.len() as u32
        )))
    }

    /// Label, metadata and function types have none. They are the types that cannot be returned.
    fn assert_has_constants(self) {
        assert!(self.can_be(Role::Result), "{self} has no constants");
    }

    pub fn zero(self) -> Value<'c> {
        self.assert_sized();
        Value::wrap(llvm!(LLVMConstNull(self.raw())))
    }

    pub fn undef(self) -> Value<'c> {
        self.assert_has_constants();
        Value::wrap(llvm!(LLVMGetUndef(self.raw())))
    }

    pub fn poison(self) -> Value<'c> {
        self.assert_has_constants();
        Value::wrap(llvm!(LLVMGetPoison(self.raw())))
    }
}

impl<'c> Value<'c> {
    pub fn const_vector(lanes: &[Self]) -> Self {
        let ty = Type::vector_of(lanes);
        let mut lanes = raw_parts(ty.context(), lanes);
        Self::wrap(llvm!(LLVMConstVector(lanes.as_mut_ptr(), lanes.len() as u32)))
    }

    pub fn is_constant(self) -> bool {
        llvm!(LLVMIsConstant(self.raw())) != 0
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undefined(self) -> bool {
        llvm!(LLVMIsUndef(self.raw())) != 0
    }

    /// Whether this is a constant with every bit clear.
    pub fn is_zero(self) -> bool {
        llvm!(LLVMIsNull(self.raw())) != 0
    }

    /// A field, an element or a lane of a constant, if it has one and is no constant expression.
    pub fn const_part(self, index: u32) -> Option<Self> {
        assert!(self.is_constant(), "{self} is not a constant");
        let (TypeKind::Struct | TypeKind::Array { .. } | TypeKind::Vector { .. }) =
            self.ty().kind()
        else {
            return None;
        };
        Self::wrap_nullable(llvm!(LLVMGetAggregateElement(self.raw(), index)))
    }

    /// The lowest `count` bits of a constant integer or floating-point number, lowest first.
    pub fn const_bits(self, count: usize) -> Option<Vec<bool>> {
        let mut bits = vec![false; count];
        llvm!(gp_constant_bits(self.raw(), bits.as_mut_ptr(), count)).then_some(bits)
    }

    pub fn is_block_address(self) -> bool {
        !llvm!(LLVMIsABlockAddress(self.raw())).is_null()
    }

    /// The signed value of a scalar integer constant of up to 64 bits.
    pub fn as_int(self) -> Option<i64> {
        let fits = self.ty().lanes().is_none() && self.ty().int_bits()? <= 64;
        (fits && !llvm!(LLVMIsAConstantInt(self.raw())).is_null())
            .then(|| llvm!(LLVMConstIntGetSExtValue(self.raw())))
    }

    /// The value of a scalar floating-point constant.
    pub fn as_float(self) -> Option<f64> {
        (self.ty().lanes().is_none() && !llvm!(LLVMIsAConstantFP(self.raw())).is_null())
            .then(|| llvm!(LLVMConstRealGetDouble(self.raw(), &mut 0)))
    }

    /// The text of a constant array of bytes, without its terminator.
    pub fn as_c_string(self) -> Option<String> {
        let is_array = !llvm!(LLVMIsAConstantDataArray(self.raw())).is_null();
        (is_array && llvm!(LLVMIsConstantString(self.raw())) != 0).then(|| {
            let text = ffi::copy_sized(|size| llvm!(LLVMGetAsString(self.raw(), size)));
            text.trim_end_matches('\0').to_owned()
        })
    }
}
