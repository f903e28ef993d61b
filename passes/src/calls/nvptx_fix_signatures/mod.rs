//! `nvptx-fix-signatures`: NVPTX declares an `i4` kernel parameter with a type that PTX lacks,
//! reads a vector of `i1` from the wrong bytes, and crashes on an `i65` or an empty struct. Each
//! such parameter or result gets an ABI type with the same bytes, and an empty one is removed, so
//! the host passes the same bytes as before. The new signature depends only on the old one, so
//! indirect calls and separately compiled modules stay consistent.
//!
//! ```llvm
//! define ptx_kernel void @k(i4 %n, {} %nothing) {
//! ; becomes
//! define ptx_kernel void @k(i8 %0) {
//!   %n = trunc i8 %0 to i4
//! ```

mod abi_types;

use gpupasses_bridge::ir::{Call, Function, Opcode, SignaturePart, Type, TypeKind, Value};

use self::abi_types::{AbiTypes, convert};
use crate::analysis::kernels::kernels;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::framework::report::Site;
use crate::target::Gpu;

register! {
    name: c"nvptx-fix-signatures",
    summary: "Widen odd-sized parameters and results to their size in memory, and drop empty ones",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

/// Twice the space that a kernel has for its parameters. The time to compile a conversion grows
/// with the square of its size.
const MAX_BYTES: u64 = 64 * 1024;

/// What becomes of the result or of a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change<'c> {
    Keep,
    Convert(Type<'c>),
    Drop,
}

/// The change of the result, and then of each parameter.
struct Plan<'c> {
    signature: Type<'c>,
    changes: Vec<Change<'c>>,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut abi_types = AbiTypes::new(cx.module);
    // Calls first, while they can still see their callees' `byval` attributes.
    let mut changed = cx.rewrite_calls(
        |call| {
            if call.intrinsic().is_some() || is_intrinsic_or_assembly(call.called_value()) {
                return None;
            }
            let by_value = |index| call.by_value_type(index);
            let plan = Plan::new(cx, &mut abi_types, call.signature(), false, by_value)?;
            if call.forwards_variadic_arguments() {
                cx.refuse(call, "a call that forwards variadic arguments cannot change its signature; pass a va_list");
            }
            plan.check_size(cx, &abi_types, call).then_some(plan)
        },
        |call, plan| plan.emit_call(cx, call),
    );
    let kernels = kernels(cx.module);
    for function in
        cx.module.functions().into_iter().filter(|f| !is_intrinsic_or_assembly(f.value()))
    {
        let (signature, is_kernel) = (function.signature(), kernels.contains(&function));
        let by_value = |index| function.by_value_type(index);
        if let Some(plan) = Plan::new(cx, &mut abi_types, signature, is_kernel, by_value)
            && (function.is_declaration() || plan.check_size(cx, &abi_types, function))
        {
            plan.retype(cx, function);
            changed = true;
        }
    }
    changed
}

fn is_intrinsic_or_assembly(callee: Value) -> bool {
    callee.as_assembly().is_some() || callee.name().starts_with("llvm.")
}

impl<'c> Plan<'c> {
    fn new(
        cx: &Cx<'c>,
        abi_types: &mut AbiTypes<'c>,
        signature: Type<'c>,
        is_kernel: bool,
        by_value: impl Fn(u32) -> Option<Type<'c>>,
    ) -> Option<Self> {
        let change = |(ty, index): (Type<'c>, u32)| {
            let passed = index.checked_sub(1).and_then(&by_value).unwrap_or(ty);
            match ty.kind() {
                _ if !passed.has_fixed_size() => Change::Keep,
                _ if cx.module.size_of(passed) == 0 => Change::Drop,
                // The back end itself widens these, except for a kernel.
                TypeKind::Int(..=64) if !is_kernel => Change::Keep,
                _ => Some(abi_types.of(ty))
                    .filter(|&new| new != ty)
                    .map_or(Change::Keep, Change::Convert),
            }
        };
        let changes: Vec<_> = signature.parts().into_iter().zip(0..).map(change).collect();
        changes.iter().any(|&change| change != Change::Keep).then_some(Self { signature, changes })
    }

    /// Says whether every value is small enough to convert, and refuses `site` if not.
    fn check_size(&self, cx: &Cx<'c>, abi_types: &AbiTypes<'c>, site: impl Into<Site<'c>>) -> bool {
        let is_huge = |&ty: &Type<'c>| abi_types.converted_bytes(ty) > MAX_BYTES;
        let Some(ty) = self.signature.parts().into_iter().find(is_huge) else { return true };
        let message =
            format!("passing {ty} is beyond the limit of {MAX_BYTES} bytes; pass a pointer");
        cx.refuse(site, message);
        false
    }

    fn parts(&self) -> Vec<SignaturePart<'c>> {
        let old = self.signature.parts().into_iter().zip(0..);
        let part = |((ty, index), change): ((Type<'c>, u32), &Change<'c>)| match *change {
            Change::Keep => Some(SignaturePart { ty, origin: Some(index) }),
            Change::Convert(ty) => Some(SignaturePart { ty, origin: None }),
            Change::Drop => {
                (index == 0).then(|| SignaturePart { ty: ty.context().void(), origin: None })
            }
        };
        old.zip(&self.changes).filter_map(part).collect()
    }

    /// What is passed for `value`. `index` is 0 for the result, and counts the old arguments from
    /// 1, variadic ones included.
    fn pack(&self, cx: &Cx<'c>, index: usize, value: Value<'c>) -> Option<Value<'c>> {
        match self.changes.get(index) {
            Some(Change::Drop) => None,
            // One poison field or lane would make its whole word poison.
            Some(&Change::Convert(ty)) => Some(convert(cx.builder, cx.builder.freeze(value), ty)),
            Some(Change::Keep) | None => Some(value),
        }
    }

    fn emit_call(&self, cx: &Cx<'c>, old: Call<'c>) -> Value<'c> {
        let arguments = old.arguments().into_iter().zip(1..);
        let arguments: Vec<_> =
            arguments.filter_map(|(value, index)| self.pack(cx, index, value)).collect();
        let new = cx.builder.call_retyped(old, &self.parts(), &arguments);
        match self.changes[0] {
            Change::Drop => old.ty().zero(),
            _ => convert(cx.builder, new.value(), old.ty()),
        }
    }

    fn retype(&self, cx: &Cx<'c>, old: Function<'c>) {
        let new = old.retype(&self.parts());
        if let Some(first) = new.instructions().next() {
            cx.builder.before(first, || self.receive_parameters(cx, old, new));
        }
        if self.changes[0] != Change::Keep {
            let returns: Vec<_> = new.instructions().filter(|end| end.is(Opcode::Ret)).collect();
            for end in returns {
                let result = cx.builder.before(end, || self.pack(cx, 0, end.operand(0)));
                cx.builder.end_with_return(end, result);
            }
        }
        cx.retire(old, new);
    }

    fn receive_parameters(&self, cx: &Cx<'c>, old: Function<'c>, new: Function<'c>) {
        let mut received = new.parameters().into_iter();
        for (parameter, &change) in old.parameters().into_iter().zip(&self.changes[1..]) {
            let value = match (change, parameter.ty().kind()) {
                // An empty `byval` object still has an address.
                (Change::Drop, TypeKind::Pointer { .. }) => {
                    let slot = cx.builder.stack_slot(cx.module.context().int(8));
                    cx.builder.cast(Opcode::AddrSpaceCast, slot, parameter.ty())
                }
                (Change::Drop, _) => parameter.ty().zero(),
                _ => {
                    convert(cx.builder, received.next().expect("one for each kept"), parameter.ty())
                }
            };
            if !value.is_constant() {
                value.take_name_of(parameter);
            }
            parameter.replace_uses_with(value);
        }
    }
}
