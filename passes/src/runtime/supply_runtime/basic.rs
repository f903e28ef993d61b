//! The runtime functions on integers and pointers, one row each.

use gpupasses_bridge::ir::{Builder, Function, Type, TypeKind, Value};

use super::strings;
use crate::emit::Int;

#[derive(Clone, Copy)]
enum CType {
    Void,
    Int,
    /// `long`, `long long` or `size_t`.
    Long,
    /// In any address space. A result points into the first argument, and has its type.
    Pointer,
}

/// The builder, the arguments and the result type of the function being defined.
#[derive(Clone, Copy)]
pub struct Frame<'a, 'c> {
    pub builder: Builder<'c>,
    pub arguments: &'a [Value<'c>],
    pub result: Type<'c>,
}

impl<'c> Frame<'_, 'c> {
    pub fn int(self, index: usize) -> Int<'c> {
        Int::new(self.builder, self.arguments[index])
    }

    /// `number` as the function's integer result.
    pub fn returning(self, number: Int<'c>) -> Option<Value<'c>> {
        self.result.int_bits().map(|bits| number.resize_signed(bits).value)
    }
}

type Body = for<'c> fn(Frame<'_, 'c>) -> Option<Value<'c>>;

/// Each function's name, its prototype with the result type first, and its body.
const FUNCTIONS: &[(&str, &[CType], Body)] = {
    use CType::*;
    &[
        ("memcmp", &[Int, Pointer, Pointer, Long], strings::memcmp),
        ("bcmp", &[Int, Pointer, Pointer, Long], strings::memcmp),
        ("memchr", &[Pointer, Pointer, Int, Long], strings::memchr),
        ("memcpy", &[Pointer, Pointer, Pointer, Long], strings::memcpy),
        ("memmove", &[Pointer, Pointer, Pointer, Long], strings::memmove),
        ("memset", &[Pointer, Pointer, Int, Long], strings::memset),
        ("strlen", &[Long, Pointer], strings::length),
        ("strnlen", &[Long, Pointer, Long], strings::length),
        ("strcmp", &[Int, Pointer, Pointer], strings::compare),
        ("strncmp", &[Int, Pointer, Pointer, Long], strings::compare),
        ("strchr", &[Pointer, Pointer, Int], strings::strchr),
        ("strrchr", &[Pointer, Pointer, Int], strings::strrchr),
        ("strcpy", &[Pointer, Pointer, Pointer], strings::strcpy),
        ("strncpy", &[Pointer, Pointer, Pointer, Long], strings::strncpy),
        ("strcat", &[Pointer, Pointer, Pointer], strings::append),
        ("strncat", &[Pointer, Pointer, Pointer, Long], strings::append),
        ("abs", &[Int, Int], absolute),
        ("labs", &[Long, Long], absolute),
        ("llabs", &[Long, Long], absolute),
        ("imaxabs", &[Long, Long], absolute),
        ("abort", &[Void], trap),
        ("__cxa_pure_virtual", &[Void], trap),
        ("__cxa_deleted_virtual", &[Void], trap),
    ]
};

/// The body of the function that has the name and the prototype of `declaration`.
pub fn body_for(declaration: Function) -> Option<Body> {
    let declared = declaration.name();
    let &(_, prototype, body) = FUNCTIONS.iter().find(|(name, ..)| *name == declared)?;
    let types = declaration.signature().parts();
    let fits = |(expected, ty): (&CType, &Type)| {
        matches!(
            (expected, ty.kind()),
            (CType::Void, TypeKind::Void)
                | (CType::Int, TypeKind::Int(32))
                | (CType::Long, TypeKind::Int(32 | 64))
                | (CType::Pointer, TypeKind::Pointer { .. })
        )
    };
    let is_standard = prototype.len() == types.len()
        && prototype.iter().zip(&types).all(fits)
        && (types[0].address_space().is_none() || types[0] == types[1]);
    is_standard.then_some(body)
}

fn absolute<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.returning(frame.int(0).magnitude())
}

fn trap<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.builder.intrinsic("llvm.trap", &[], &[]);
    None
}
