//! Parameters, and changing the signature of a function or a call.

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMAttributeRef, LLVMBuilderRef, LLVMTypeRef, LLVMValueRef};

use super::{Builder, Call, Function, Type, TypeKind, Value};

unsafe extern "C" {
    fn gp_function_retype(
        function: LLVMValueRef,
        ty: LLVMTypeRef,
        origins: *const i32,
        count: usize,
    ) -> LLVMValueRef;
    fn gp_builder_call_retyped(
        builder: LLVMBuilderRef,
        model: LLVMValueRef,
        ty: LLVMTypeRef,
        arguments: *mut LLVMValueRef,
        origins: *const i32,
        count: usize,
    ) -> LLVMValueRef;
}

/// The result or a parameter of a new signature.
#[derive(Clone, Copy)]
pub struct SignaturePart<'c> {
    pub ty: Type<'c>,
    /// Whose attributes it keeps: 0 for the old result, and 1 for the first old parameter.
    pub origin: Option<u32>,
}

/// The function type with `parts`, the result first, that is variadic if `old` is.
fn signature_like<'c>(old: Type<'c>, parts: &[SignaturePart<'c>]) -> LLVMTypeRef {
    let (result, parameters) = parts.split_first().expect("a signature needs a result");
    result.ty.assert_in(old.context());
    let parameters: Vec<_> = parameters.iter().map(|part| part.ty).collect();
    result.ty.signature(&parameters, old.is_variadic()).raw()
}

fn raw_origins(parts: &[SignaturePart]) -> Vec<i32> {
    parts.iter().map(|part| part.origin.map_or(-1, |origin| origin as i32)).collect()
}

/// The type in the attribute `name`, which `get` looks up by its kind.
fn attribute_type<'c>(name: &str, get: impl FnOnce(u32) -> LLVMAttributeRef) -> Option<Type<'c>> {
    let found = get(llvm!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len())));
    (!found.is_null()).then(|| Type::wrap(llvm!(LLVMGetTypeAttributeValue(found))))
}

/// The value of the `align` attribute, which `get` looks up by its kind.
fn attribute_alignment(get: impl FnOnce(u32) -> LLVMAttributeRef) -> Option<u64> {
    let found = get(llvm!(LLVMGetEnumAttributeKindForName(c"align".as_ptr(), "align".len())));
    (!found.is_null()).then(|| llvm!(LLVMGetEnumAttributeValue(found)))
}

impl Type<'_> {
    pub fn is_variadic(self) -> bool {
        self.kind() == TypeKind::Function && llvm!(LLVMIsFunctionVarArg(self.raw())) != 0
    }
}

impl<'c> Function<'c> {
    /// The type in the `byval` attribute of a parameter, counted from 0.
    pub fn by_value_type(self, parameter: u32) -> Option<Type<'c>> {
        self.parameter_attribute_type(parameter, "byval")
    }

    /// The `align` attribute of a parameter, counted from 0.
    pub fn parameter_alignment(self, parameter: u32) -> Option<u64> {
        attribute_alignment(|kind| {
            llvm!(LLVMGetEnumAttributeAtIndex(self.raw(), parameter + 1, kind))
        })
    }

    /// Whether a parameter, counted from 0, has a string attribute.
    pub fn parameter_has_attribute(self, parameter: u32, key: &str) -> bool {
        let (key, length) = (key.as_ptr().cast(), key.len() as u32);
        !llvm!(LLVMGetStringAttributeAtIndex(self.raw(), parameter + 1, key, length)).is_null()
    }

    /// The type in the `sret` attribute of the first parameter.
    pub fn indirect_result_type(self) -> Option<Type<'c>> {
        self.parameter_attribute_type(0, "sret")
    }

    fn parameter_attribute_type(self, parameter: u32, name: &str) -> Option<Type<'c>> {
        attribute_type(name, |kind| {
            llvm!(LLVMGetEnumAttributeAtIndex(self.raw(), parameter + 1, kind))
        })
    }

    /// Moves the name, the uses and the body to a function with `parts` as its signature. The
    /// caller must replace the old parameters, which the body still uses, and then erase `self`.
    pub fn retype(self, parts: &[SignaturePart<'c>]) -> Self {
        self.assert_complete_cfg();
        let (ty, origins) = (signature_like(self.signature(), parts), raw_origins(parts));
        Self::wrap(llvm!(gp_function_retype(self.raw(), ty, origins.as_ptr(), origins.len())))
    }
}

impl<'c> Call<'c> {
    /// The type in the `byval` attribute of an argument, counted from 0.
    pub fn by_value_type(self, argument: u32) -> Option<Type<'c>> {
        (self.argument_attribute_type(argument, "byval"))
            .or_else(|| self.callee()?.by_value_type(argument))
    }

    /// The `align` attribute of an argument, counted from 0, or else 1.
    pub fn argument_alignment(self, argument: u32) -> u64 {
        let get = |kind| llvm!(LLVMGetCallSiteEnumAttribute(self.raw(), argument + 1, kind));
        attribute_alignment(get).unwrap_or(1)
    }

    pub fn set_argument_alignment(self, argument: u32, bytes: u32) {
        let ty = self.arguments()[argument as usize].ty();
        assert!(ty.address_space().is_some(), "{ty} is not a pointer");
        assert!(bytes.is_power_of_two(), "an alignment of {bytes} is not a power of two");
        llvm!(LLVMSetInstrParamAlignment(self.raw(), argument + 1, bytes));
    }

    /// The type in the `elementtype` attribute of an argument, counted from 0.
    pub fn element_type(self, argument: u32) -> Option<Type<'c>> {
        self.argument_attribute_type(argument, "elementtype")
    }

    fn argument_attribute_type(self, argument: u32, name: &str) -> Option<Type<'c>> {
        attribute_type(name, |kind| {
            llvm!(LLVMGetCallSiteEnumAttribute(self.raw(), argument + 1, kind))
        })
    }
}

impl<'c> Builder<'c> {
    /// The call `model`, with `parts` as its signature. Further `arguments` are variadic.
    pub fn call_retyped(
        self,
        model: Call<'c>,
        parts: &[SignaturePart<'c>],
        arguments: &[Value<'c>],
    ) -> Call<'c> {
        let (ty, mut origins) = (signature_like(model.signature(), parts), raw_origins(parts));
        origins.extend(model.signature().parts().len() as i32..=model.arguments().len() as i32);
        let fits = origins.len() == arguments.len() + 1
            && parts[1..].iter().zip(arguments).all(|(part, argument)| part.ty == argument.ty());
        assert!(fits, "the arguments do not fit the signature");
        let builder = self.raw_for(&[arguments, &[model.value()]].concat());
        let mut arguments = Value::raw_all(arguments);
        let (arguments, first, count) = (arguments.as_mut_ptr(), origins.as_ptr(), origins.len());
        let model = model.raw();
        Call::wrap(llvm!(gp_builder_call_retyped(builder, model, ty, arguments, first, count)))
    }
}

impl<'c> Value<'c> {
    /// The function that this is a parameter of.
    pub fn parameter_of(self) -> Option<Function<'c>> {
        let is_parameter = !llvm!(LLVMIsAArgument(self.raw())).is_null();
        is_parameter.then(|| Function::wrap(llvm!(LLVMGetParamParent(self.raw()))))
    }
}
