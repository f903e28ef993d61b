//! `gpu-specialize-pow`: most calls of `pow` have a constant operand, and the general routine does
//! not gain from it. A small exponent needs only products and roots, and a constant base has its
//! logarithm computed here. Both stay within `pow`'s error bound, and keep its special cases.
//!
//! ```llvm
//! %r = call double @llvm.pow.f64(double %x, double 3.0)
//! ; becomes
//! %0 = fmul double %x, %x
//! %r = fmul double %0, %x
//! ```

use gpupasses_bridge::ir::{FastMath, Instruction, Value};
use gpupasses_routines::host::Host;
use gpupasses_routines::math::{ConstantPower, Function, log2_extended, pow_with_logarithm};
use gpupasses_routines::numbers::Float;

use crate::analysis::math_operation::Operation;
use crate::framework::context::Cx;
use crate::framework::options::{PORTABLE, VENDOR};
use crate::framework::registry::register;
use crate::libraries::is_library_code;
use crate::lowering::math::{Lowering, MathIr};
use crate::target::{Gpu, Target, is_graphics};

register! {
    name: c"gpu-specialize-pow",
    summary: "Compute pow with a constant exponent or base by a shorter routine",
    parameters: &[VENDOR, PORTABLE],
    scope: Function,
    required: false,
    run,
}

#[derive(Clone, Copy)]
enum Known {
    Exponent(ConstantPower),
    Base(f64),
}

fn run(cx: &Cx) -> bool {
    if cx.options.vendor || cx.options.portable || is_graphics(cx.module) {
        return false;
    }
    cx.rewrite_intrinsics(
        |name| Some(name) == Function::Pow.row().intrinsic,
        |call| {
            // The general routine is short under `afn`, and for the 16-bit formats.
            let operation = Operation::of(*call)
                .filter(|pow| !pow.is_approximate() && pow.format.bits() > 16)?;
            if call.function().is_optimized_for_size() || is_library_code(*call) {
                return None;
            }
            let target = cx.target(call.function());
            let known = known_operand(*call, operation, &target)?;
            cx.remark(call, || format!("specialized {operation} for its constant operand"));
            Some((Operation { flags: FastMath::NONE, ..operation }, target, known))
        },
        |call, (operation, target, known)| {
            let lowering = Lowering::new(cx, &target, operation);
            let variable = call.operand(matches!(known, Known::Base(_)).into());
            let lane = |lane: &[_]| vec![emit(&lowering, known, lane[0])];
            let lanes = || cx.builder.each_lane(operation.ty.lanes(), &[variable], lane)[0];
            cx.builder.with_flags(FastMath::NONE, lanes)
        },
    )
}

fn known_operand(pow: Instruction, operation: Operation, target: &Target) -> Option<Known> {
    let format = operation.format;
    if let Some(exponent) = same_in_all_lanes(pow.operand(1)) {
        let power =
            ConstantPower::new(exponent, format, target.gpu == Gpu::Nvptx, target.flushes(format));
        return power.map(Known::Exponent);
    }
    let base = same_in_all_lanes(pow.operand(0))?;
    (base >= f32::MIN_POSITIVE.into() && base.is_finite()).then_some(Known::Base(base))
}

fn same_in_all_lanes(constant: Value) -> Option<f64> {
    let Some(lanes) = constant.ty().lanes() else { return constant.as_float() };
    let first = constant.is_constant().then(|| constant.const_part(0))??;
    first.as_float().filter(|_| (1..lanes).all(|lane| constant.const_part(lane) == Some(first)))
}

fn emit<'c>(lowering: &Lowering<'_, 'c>, known: Known, variable: Value<'c>) -> Value<'c> {
    let variable = Float::<MathIr>::new(lowering.machine(), variable);
    match known {
        Known::Exponent(power) => power.of(variable).value,
        Known::Base(base) => {
            let host: Host = Host::default();
            let (high, low) = log2_extended(Float::constant(&host, variable.format(), base));
            let logarithm = [high, low].map(|part| variable.like(part.value.to_f64()));
            // The routine branches on the exponent.
            pow_with_logarithm(variable.like(base), logarithm.into(), variable.frozen()).value
        }
    }
}
