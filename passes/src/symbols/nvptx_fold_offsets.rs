//! `nvptx-fold-offsets`: in an initializer, PTX can add one number to an address. NVPTX prints a
//! second offset in parentheses, which `ptxas` rejects ([`Fault::NestedOffset`]). Inside an array or
//! a struct it silently drops an integer addition, or the whole address. The offsets are summed.
//!
//! ```llvm
//! @p = global i64 add (i64 ptrtoint (ptr getelementptr (i8, ptr @a, i64 8) to i64), i64 4)
//! ; becomes
//! @p = global i64 ptrtoint (ptr getelementptr (i8, ptr @a, i64 12) to i64)
//! ```

use gpupasses_bridge::ir::{Opcode, TypeKind, Value};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::spaces::GENERIC;

register! {
    name: c"nvptx-fold-offsets",
    summary: "Sum the offsets that an initializer adds to an address",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

/// A global and the constant offsets from it.
struct Address<'c> {
    /// The global, or its cast to a generic pointer.
    base: Value<'c>,
    offsets: Vec<i64>,
    /// Whether an offset is added to the address as an integer.
    has_integer_sum: bool,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut changed = false;
    for variable in cx.module.variables() {
        if let Some(new) = variable.initializer().and_then(|old| folded(cx, old, false)) {
            variable.set_initializer(new);
            changed = true;
        }
    }
    changed
}

/// `None` if the back end prints `constant` correctly.
fn folded<'c>(cx: &Cx<'c>, constant: Value<'c>, is_in_aggregate: bool) -> Option<Value<'c>> {
    let ty = constant.ty();
    if constant.opcode().is_some() {
        let address = address_in(cx, constant)?;
        let is_faulty = (is_in_aggregate && address.has_integer_sum)
            || (address.offsets.len() > 1 && cx.gpu.has(Fault::NestedOffset));
        return is_faulty.then(|| {
            let context = cx.module.context();
            let sum = address.offsets.into_iter().fold(0, i64::wrapping_add);
            let sum = context.int(64).const_int(sum.into());
            cx.builder
                .reinterpret(cx.builder.element_address(context.int(8), address.base, sum), ty)
        });
    } else if !ty.is_aggregate() && ty.lanes().is_none() {
        return None;
    }
    let new: Vec<_> = constant.operands().map(|part| folded(cx, part, true)).collect();
    new.iter().any(Option::is_some).then(|| {
        let parts: Vec<_> =
            constant.operands().zip(&new).map(|(old, new)| new.unwrap_or(old)).collect();
        match ty.kind() {
            TypeKind::Struct => ty.const_struct(&parts),
            TypeKind::Array { .. } => parts[0].ty().const_array(&parts),
            _ => Value::const_vector(&parts),
        }
    })
}

fn address_in<'c>(cx: &Cx<'c>, constant: Value<'c>) -> Option<Address<'c>> {
    if constant.as_global().is_some() {
        return Some(Address { base: constant, offsets: Vec::new(), has_integer_sum: false });
    }
    let (opcode, ty) = (constant.opcode()?, constant.ty());
    let inner = constant.operand(0);
    let mut address = address_in(cx, inner).filter(|_| ty.lanes().is_none())?;
    match opcode {
        Opcode::GetElementPtr if constant.operands().skip(1).all(|i| i.as_int().is_some()) => {
            address
                .offsets
                .push(cx.module.offset_in(constant).wrapping_sub(cx.module.offset_in(inner)));
        }
        Opcode::Add => {
            address.offsets.push(constant.operand(1).as_int()?);
            address.has_integer_sum = true;
        }
        Opcode::AddrSpaceCast
            if ty.address_space() == Some(GENERIC) && inner.ty() == address.base.ty() =>
        {
            address.base = cx.builder.cast(opcode, address.base, ty);
        }
        Opcode::PtrToInt | Opcode::IntToPtr
            if cx.module.bits_of(ty) == cx.module.bits_of(inner.ty()) => {}
        _ => return None,
    }
    Some(address)
}
