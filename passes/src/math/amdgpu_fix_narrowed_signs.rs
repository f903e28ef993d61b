//! `amdgpu-fix-narrowed-signs`: for a 16-bit `copysign`, AMDGPU takes the sign of a narrowed
//! `double` from the `double` itself, and with [`Fault::SignOfDouble`] may read the wrong half of
//! its register. `llvm.round` expands to such a `copysign`. An `xor` with a zero that LLVM does
//! not know hides the `double`.
//!
//! ```llvm
//! %x = fptrunc double %d to half
//! %r = call half @llvm.round.f16(half %x)
//! ; becomes
//! %x = fptrunc double %d to half
//! %0 = bitcast half %x to i16
//! %1 = xor i16 %0, %unknown_zero
//! %2 = bitcast i16 %1 to half
//! %r = call half @llvm.round.f16(half %2)
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Value};
use gpupasses_routines::math::Function;
use gpupasses_routines::numbers::Format;

use crate::analysis::graph::closure;
use crate::analysis::math_operation::function_of;
use crate::emit::opaque;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

register! {
    name: c"amdgpu-fix-narrowed-signs",
    summary: "Keep the sign of a narrowed double in a 16-bit copysign or rounding",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.functions().into_iter().filter(|_| cx.gpu.has(Fault::SignOfDouble)) {
        let signs: Vec<_> =
            function.instructions().filter_map(|call| Some((call, sign_operand(call)?))).collect();
        for (call, index) in signs {
            let (builder, sign) = (cx.builder, call.operand(index));
            if may_be_narrowed_double(sign) {
                call.set_operand(index, builder.before(call, || opaque::hide(builder, sign)));
                changed = true;
            }
        }
    }
    changed
}

/// The index of the 16-bit operand whose sign the back end copies.
fn sign_operand(call: Instruction) -> Option<u32> {
    let index = match function_of(call)? {
        Function::Copysign => 1,
        Function::Round => 0,
        _ => return None,
    };
    let ty = call.operand(index).ty();
    (format_of(ty)?.bits() == 16 && ty.has_fixed_size()).then_some(index)
}

/// The back end looks through conversions, sign operations and moves between lanes.
fn may_be_narrowed_double(sign: Value) -> bool {
    use Opcode::*;
    let sources = closure([sign], |value| {
        let Some(instruction) = value.as_instruction() else { return Vec::new() };
        let forwards = match instruction.opcode() {
            Some(FPTrunc | FPExt | FNeg | Freeze | Select) => true,
            Some(ExtractElement | InsertElement | ShuffleVector) => true,
            _ => function_of(instruction) == Some(Function::Copysign),
        };
        instruction.operands().filter(|_| forwards).collect()
    });
    sources.into_iter().any(|source| format_of(source.ty()) == Some(Format::Double))
}
