//! Making and reading constants. Those made for a vector type fill every lane.

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use super::{Type, Value};
use crate::ffi;

unsafe extern "C" {
    fn gp_constant_bits(constant: LLVMValueRef, bits: *mut bool, count: usize) -> bool;
}

impl<'c> Type<'c> {
    fn splat(self, scalar: Value<'c>) -> Value<'c> {
        match self.lanes() {
            Some(lanes) => Value::const_vector(&vec![scalar; lanes as usize]),
            None => scalar,
        }
    }

    /// `number`, sign-extended or truncated to this integer type.
    pub fn const_int(self, number: i128) -> Value<'c> {
        let bits = self.int_bits().expect("an integer type");
        let words: Vec<u64> =
            (0..bits.div_ceil(64)).map(|word| (number >> (word * 64).min(127)) as u64).collect();
        let (ty, count) = (self.scalar().raw(), words.len() as u32);
        self.splat(Value::wrap(llvm!(LLVMConstIntOfArbitraryPrecision(ty, count, words.as_ptr()))))
    }

    /// `number`, rounded to this floating-point type.
    pub fn const_float(self, number: f64) -> Value<'c> {
        assert!(self.float_kind().is_some(), "not a floating-point type");
        self.splat(Value::wrap(llvm!(LLVMConstReal(self.scalar().raw(), number))))
    }

    pub fn const_array(self, elements: &[Value<'c>]) -> Value<'c> {
        let (first, count) = (Value::raw_slice(elements), elements.len() as u64);
        Value::wrap(llvm!(LLVMConstArray2(self.raw(), first, count)))
    }

    /// A constant of this struct type.
    pub fn const_struct(self, fields: &[Value<'c>]) -> Value<'c> {
        assert!(self.parts().into_iter().eq(fields.iter().map(|field| field.ty())), "other fields");
        let (first, count) = (Value::raw_slice(fields), fields.len() as u32);
        Value::wrap(llvm!(LLVMConstNamedStruct(self.raw(), first, count)))
    }

    pub fn zero(self) -> Value<'c> {
        Value::wrap(llvm!(LLVMConstNull(self.raw())))
    }

    pub fn undef(self) -> Value<'c> {
        Value::wrap(llvm!(LLVMGetUndef(self.raw())))
    }

    pub fn poison(self) -> Value<'c> {
        Value::wrap(llvm!(LLVMGetPoison(self.raw())))
    }
}

impl<'c> Value<'c> {
    pub fn const_vector(lanes: &[Self]) -> Self {
        Self::wrap(llvm!(LLVMConstVector(Self::raw_slice(lanes), lanes.len() as u32)))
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

    /// A field, an element or a lane of a constant, unless an expression hides it.
    pub fn const_part(self, index: u32) -> Option<Self> {
        assert!(self.is_constant(), "not a constant");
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
