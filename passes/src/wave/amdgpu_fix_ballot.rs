//! `amdgpu-fix-ballot`: a ballot must be named for its result type, and be as wide as the wave.
//! Front ends that build IR in memory name it `.w32` or `.w64`, which fails LLVM's verifier,
//! and a 32-bit ballot cannot be selected on wave64.
//!
//! ```llvm
//! %r = call i32 @llvm.amdgcn.ballot.w32(i1 %vote)
//! ; becomes, on wave64
//! %0 = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
//! %r = trunc i64 %0 to i32
//! ```

use std::cell::LazyCell;

use gpupasses_bridge::ir::{Call, Function, Instruction};

use crate::analysis::liveness::{live_globals, reachable_blocks};
use crate::emit::Int;
use crate::emit::supplied::is_supplied;
use crate::framework::context::Cx;
use crate::framework::options::SIZE;
use crate::framework::registry::register;
use crate::framework::report::Site;
use crate::libraries::has_library_name;
use crate::target::{Gpu, WaveSize};
use crate::transform::amdgpu_wave_folder::{BALLOT, WaveFolder};

register! {
    name: c"amdgpu-fix-ballot",
    summary: "Give each ballot its valid name and the width of the wave",
    parameters: &[SIZE],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Amdgpu {
        return false;
    }
    let mut changed = cx.is_module_pass() && free_valid_names(cx);
    let sizes = cx.wave_sizes();
    let live = LazyCell::new(|| live_globals(cx.module));
    let mut folder = None;
    let mut last_warned = None;

    changed |= cx.rewrite_calls(
        |call| {
            let (ballot, function) = (as_ballot(*call)?, call.function());
            let result_bits = ballot.ty().int_bits()?;
            let size = sizes.of(function).map_err(|error| cx.refuse(ballot, error)).ok()?;
            let width = size.map_or(result_bits, WaveSize::lanes);
            if width == result_bits && is_well_named(ballot.callee()?) {
                return None;
            }
            if width > result_bits
                && last_warned.replace(function) != Some(function)
                && live.contains(&*function)
            {
                warn_of_lost_lanes(
                    cx,
                    folder.get_or_insert_with(|| WaveFolder::new(cx.builder)),
                    function,
                );
            }
            cx.remark(ballot, || {
                format!("replaced {} by @{BALLOT}.i{width}", ballot.called_value())
            });
            Some((width, size.filter(|_| width != result_bits)))
        },
        |ballot, (width, assumed_size)| {
            if let Some(size) = assumed_size {
                cx.target(ballot.function())
                    .with_feature(size.feature())
                    .apply_to(ballot.function());
            }
            let valid = cx
                .module
                .intrinsic(BALLOT, &[cx.module.context().int(width)])
                .expect("every LLVM has it");
            let votes = cx.builder.call_like(ballot, valid, &ballot.arguments());
            Int::new(cx.builder, votes.value())
                .resize_unsigned(Int::new(cx.builder, ballot.value()).width())
                .value
        },
    );
    changed
}

/// LLVM recognizes an intrinsic by the prefix of its name, so this also finds the misnamed ones.
fn as_ballot(instruction: Instruction) -> Option<Call> {
    let call = instruction.as_call().filter(|call| call.intrinsic() == Some(BALLOT))?;
    let takes_a_vote = matches!(call.arguments()[..], [vote] if vote.ty() == vote.context().int(1));
    (takes_a_vote && call.ty().lanes().is_none()).then_some(call)
}

fn is_well_named(ballot: Function) -> bool {
    ballot.name() == format!("{BALLOT}.{}", ballot.result_type())
}

/// Renames misnamed declarations, since one may have the valid name of another width. Even an
/// unused one fails the verifier, so all are erased after the pass.
fn free_valid_names(cx: &Cx) -> bool {
    let mut misnamed = cx.module.functions();
    misnamed.retain(|&function| function.intrinsic() == Some(BALLOT) && !is_well_named(function));
    for &declaration in &misnamed {
        if declaration.name().starts_with(&format!("{BALLOT}.i")) {
            declaration.set_name(&format!("{BALLOT}.misnamed"));
        }
        cx.erase_later_if_unused(declaration);
    }
    !misnamed.is_empty()
}

/// Warns of the 32-bit ballots that are still reachable when the wave size is folded to 64.
fn warn_of_lost_lanes<'c>(cx: &Cx<'c>, folder: &mut WaveFolder<'c>, function: Function<'c>) {
    if is_supplied(function) || has_library_name(function) {
        return;
    }
    // A constant is no vote: clang's `read_exec_lo` is such a ballot, and asks for the low half.
    let is_narrow = |ballot: &Call| {
        ballot.is_used() && ballot.ty().int_bits() < Some(64) && !ballot.operand(0).is_constant()
    };
    let reached = folder.preview(function, WaveSize::Wave64, &[], |folded| {
        let instructions =
            reachable_blocks(folded).into_iter().flat_map(|block| block.instructions());
        instructions
            .filter_map(as_ballot)
            .filter(is_narrow)
            .map(|ballot| ballot.location())
            .collect::<Vec<_>>()
    });
    for location in reached {
        cx.warn(
            Site { location, ..function.into() },
            "a 32-bit ballot on wave64 drops the votes of lanes 32-63; use llvm.amdgcn.ballot.i64, or compile for wave32",
        );
    }
}
