//! `gpu-expand-copies`: the back ends turn a long `memcpy`, `memmove` or `memset` into a loop over
//! bytes, whatever its alignment. This pass expands those first, into words of up to 16 bytes.
//!
//! ```llvm
//! call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 32, i1 false)
//! ; becomes
//! %0 = load <4 x i32>, ptr %from, align 16
//! %1 = getelementptr i8, ptr %from, i64 16
//! %2 = load <4 x i32>, ptr %1, align 16
//! store <4 x i32> %0, ptr %to, align 16
//! %3 = getelementptr i8, ptr %to, i64 16
//! store <4 x i32> %2, ptr %3, align 16
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{Call, Function, Instruction, Value};

use crate::analysis::large_copies::{hazard, large_load_of, stored_bytes};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::transfer::{Place, Source, Transfer};
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::spaces::{CONSTANT, WIDEST_ACCESS, is_plain_memory, longest_unrolled_copy};

register! {
    name: c"gpu-expand-copies",
    summary: "Expand memcpy, memmove and memset into words where the back end would use bytes",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut plans: HashMap<_, _> =
        cx.functions().into_iter().flat_map(|f| plans_for(cx, f)).collect();
    !plans.is_empty()
        && cx.rewrite(
            |old| plans.remove(&old),
            |old, transfer| {
                let is_compact = old.function().is_optimized_for_size();
                let emit = if is_compact { Transfer::emit_compact } else { Transfer::emit };
                emit(transfer, cx.builder);
                if let Some(load) = large_load_of(cx.module, old) {
                    load.replace_uses_with(load.ty().poison());
                    cx.erase(load);
                }
                old.value()
            },
        )
}

fn plans_for<'c>(cx: &Cx<'c>, function: Function<'c>) -> Vec<(Instruction<'c>, Transfer<'c>)> {
    let mut plans: Vec<_> =
        function.instructions().filter_map(|old| Some((old, as_transfer(cx, old)?))).collect();
    if plans.is_empty() {
        return plans;
    }
    let multiples = known_multiples(cx, function, &plans);
    plans.retain_mut(|(old, transfer)| {
        let multiple_of = |value| multiples[&(value, *old)];
        *transfer = transfer.with_alignments(|place| multiple_of(place.pointer));
        transfer.size_multiple = multiple_of(transfer.size);
        let gains = gains(cx.gpu, function, *transfer);
        if gains {
            cx.remark(*old, || format!("expanded {} into words", old.operation_name()));
        }
        gains
    });
    plans
}

/// The largest power of two that is known to divide each size and each address.
fn known_multiples<'c>(
    cx: &Cx<'c>,
    function: Function<'c>,
    plans: &[(Instruction<'c>, Transfer<'c>)],
) -> HashMap<(Value<'c>, Instruction<'c>), u64> {
    let queries: Vec<_> = (plans.iter())
        .flat_map(|&(at, transfer)| {
            let pointers = transfer.places().map(|place| place.pointer);
            pointers.chain([transfer.size]).map(move |value| (value, at))
        })
        .collect();
    let answers = cx.host.known_bits(function, &queries).into_iter();
    let multiples = answers.map(|bits| 1 << bits.unwrap_or_default().zeros.trailing_ones().min(32));
    queries.into_iter().zip(multiples).collect()
}

fn as_transfer<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> Option<Transfer<'c>> {
    let transfer = match old.as_call() {
        Some(call) => from_intrinsic(call)?,
        None if cx.gpu == Gpu::Nvptx => from_large_store(cx, old)?,
        None => return None,
    };
    // A write to constant memory is left for `gpu-verify` to report.
    let is_plain = transfer.places().all(|place| is_plain_memory(place.pointer))
        && transfer.to.pointer.ty().address_space() != Some(CONSTANT);
    is_plain.then_some(transfer)
}

fn from_intrinsic(call: Call) -> Option<Transfer> {
    let place =
        |index| Place { pointer: call.operand(index), alignment: call.argument_alignment(index) };
    let source = match call.intrinsic()? {
        "llvm.memcpy" | "llvm.memcpy.inline" => Source::Disjoint(place(1)),
        "llvm.memmove" => Source::Overlapping(place(1)),
        "llvm.memset" | "llvm.memset.inline" => Source::Byte(call.operand(1)),
        _ => return None,
    };
    let is_volatile = !call.operand(3).is_zero();
    (!is_volatile).then(|| Transfer::new(place(0), source, call.operand(2)))
}

/// NVPTX makes a loop over bytes of a large load and its store too.
fn from_large_store<'c>(cx: &Cx<'c>, store: Instruction<'c>) -> Option<Transfer<'c>> {
    let load = large_load_of(cx.module, store)?;
    if hazard(load, store).is_some() || load.is_volatile() || store.is_volatile() {
        return None;
    }
    let size = cx.module.context().int(64).const_int(stored_bytes(cx.module, load).into());
    Some(Transfer::new(Place::accessed_by(store), Source::Disjoint(Place::accessed_by(load)), size))
}

fn gains(gpu: Gpu, function: Function, transfer: Transfer) -> bool {
    let size = transfer.constant_size();
    let exceeds = |limit| size.is_none_or(|size| size > limit);
    let has_wide_loop = gpu == Gpu::Amdgpu
        && match transfer.source {
            Source::Disjoint(_) => true,
            Source::Overlapping(_) => !gpu.has(Fault::BytewiseMemmove),
            Source::Byte(_) => false,
        };
    let is_bytewise = exceeds(longest_unrolled_copy(gpu)) && !has_wide_loop;
    if function.is_optimized_for_size() {
        return is_bytewise && transfer.compact_word_size() > 1;
    }
    // Without a loop, NVPTX still moves no more than 8 bytes at a time.
    let is_narrow =
        gpu == Gpu::Nvptx && transfer.word_size() == WIDEST_ACCESS && exceeds(WIDEST_ACCESS - 1);
    is_bytewise || is_narrow
}
