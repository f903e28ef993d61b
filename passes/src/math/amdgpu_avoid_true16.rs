//! `amdgpu-avoid-true16`: where AMDGPU allocates the halves of a register separately, it can lose
//! a lane of a 16-bit vector ([`Fault::HalfRegisters`]). That takes a value which is the same in all
//! threads, is computed by the vector unit, and is used in another block.
//!
//! The back end makes such vectors and moves such values by itself, so the IR does not show them
//! all. The pass turns the feature off instead, and each 16-bit value gets a whole register.
//!
//! ```llvm
//! define half @f(half %x) "target-cpu"="gfx1100"
//! ; becomes
//! define half @f(half %x) "target-cpu"="gfx1100" "target-features"="-real-true16"
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::Function;
use gpupasses_bridge::target::amd_features;

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Target;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

register! {
    name: c"amdgpu-avoid-true16",
    summary: "Turn off GFX11's 16-bit registers, with which a vector can lose a lane",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

const FEATURE: &str = "real-true16";

fn run(cx: &Cx) -> bool {
    if !cx.gpu.has(Fault::HalfRegisters) {
        return false;
    }
    let mut known = HashMap::new();
    let mut functions = cx.functions();
    functions.retain(|&function| *known.entry(cx.target(function)).or_insert_with_key(has_feature));
    let is_at_risk = functions.iter().copied().any(has_blocks_and_16_bit_values);
    // All change together, since a function is not inlined into one with fewer features.
    for &function in functions.iter().filter(|_| is_at_risk) {
        cx.target(function).without_feature(FEATURE).apply_to(function);
    }
    is_at_risk
}

fn has_feature(target: &Target) -> bool {
    amd_features(&target.cpu, &target.features().collect::<Vec<_>>()).contains(FEATURE)
}

fn has_blocks_and_16_bit_values(function: Function) -> bool {
    let mut types = function.instructions().map(|instruction| instruction.ty());
    function.blocks().nth(1).is_some()
        && types.any(|ty| format_of(ty).map(|format| format.bits()).or(ty.int_bits()) == Some(16))
}
