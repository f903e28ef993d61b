//! Arithmetic on an address in an initializer. A relocation can only hold a full-width address plus
//! a constant, and PTX can only express a positive constant.

use gpupasses_bridge::ir::{Opcode, Value};

use crate::framework::context::Cx;
use crate::target::Gpu;

const ONLY_ADDITION: &str =
    "an initializer can only add to an address; compute the value in a kernel";

pub fn problem<'c>(cx: &Cx<'c>, constant: Value<'c>) -> Option<&'static str> {
    let opcode = constant.opcode()?;
    let sides = || [0, 1].map(|side| base_global(constant.operand(side)));
    Some(match opcode {
        Opcode::PtrToInt if is_truncated(cx, constant) => {
            "an address in an initializer must be whole; use a pointer or an i64"
        }
        Opcode::Xor if sides() != [None, None] => ONLY_ADDITION,
        _ if cx.gpu != Gpu::Nvptx => return None,
        _ if starts_with_minus(cx, constant) => {
            "PTX cannot hold an address before its variable; store the offset separately"
        }
        Opcode::Sub if sides()[0] == sides()[1] => return None,
        Opcode::Sub if sides()[1].is_some() => {
            "PTX cannot hold the distance between two addresses; store the pointer itself"
        }
        Opcode::Sub | Opcode::Mul | Opcode::Shl if sides() != [None, None] => ONLY_ADDITION,
        _ => return None,
    })
}

/// The global into which the integer `constant` points.
fn base_global(constant: Value) -> Option<Value> {
    match constant.opcode()? {
        Opcode::PtrToInt => constant.operand(0).pointed_object(),
        Opcode::Add => constant.operands().find_map(base_global),
        _ => None,
    }
}

fn is_truncated<'c>(cx: &Cx<'c>, number: Value<'c>) -> bool {
    let is_narrow = cx.module.bits_of(number.ty()) < cx.module.bits_of(number.operand(0).ty());
    // A difference needs only the low bits.
    let is_subtracted = || number.users().into_iter().any(|user| user.is(Opcode::Sub));
    is_narrow && base_global(number).is_some() && !is_subtracted()
}

/// Whether `constant` is printed as `name-4`, which `ptxas` cannot parse, unlike `name+8-4`.
fn starts_with_minus<'c>(cx: &Cx<'c>, constant: Value<'c>) -> bool {
    let offset = |pointer: Value<'c>| {
        let is_address = pointer.ty().lanes().is_none() && pointer.pointed_object().is_some();
        is_address.then(|| cx.module.offset_in(pointer))
    };
    match constant.opcode() {
        Some(Opcode::GetElementPtr) => offset(constant).is_some_and(i64::is_negative),
        Some(Opcode::Add) => {
            let (base, addend) = (constant.operand(0), constant.operand(1));
            base.is(Opcode::PtrToInt)
                && offset(base.operand(0)) == Some(0)
                && addend.as_int().is_some_and(i64::is_negative)
        }
        _ => false,
    }
}
