//! `nvptx-merge-byte-loads`: NVIDIA's loads must be aligned, so a run of bytes at an unknown
//! alignment takes one load for each. But of any 4n bytes, all but four lie in aligned words. This
//! pass loads n - 1 words and those four bytes, and shifts them into place. It reads exactly the
//! bytes that the program does.
//!
//! ```llvm
//! %r = load i128, ptr %p, align 1             ; or 16 loads of i8
//! ; becomes
//! %head = and i32 %negated_address, 3
//! %aligned = getelementptr i8, ptr %p, i32 %head
//! %word0 = load i32, ptr %aligned, align 4    ; 3 of these
//! %edge0 = load i8, ptr %before_or_after      ; and 4 of these
//! ```

use std::collections::BTreeMap;

use gpupasses_bridge::ir::{Builder, Function, Instruction, Opcode, Value};

use crate::analysis::slots::is_by_value;
use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::spaces::{GENERIC, GLOBAL, SHARED};

register! {
    name: c"nvptx-merge-byte-loads",
    summary: "Load the aligned words within a run of unaligned bytes",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

const WORD: i64 = 4;
/// A shorter run saves too few loads to pay for the shifts.
const SHORTEST_RUN: i64 = 16;
/// A longer run is cut, since all its words are live at once.
const LONGEST_RUN: i64 = 64;

/// A load of the bytes `start..end`, counted from some pointer.
#[derive(Clone, Copy)]
struct Load<'c> {
    instruction: Instruction<'c>,
    /// Its place among the loads of its list.
    position: usize,
    start: i64,
    end: i64,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let functions = cx.functions().into_iter().filter(|function| !function.is_optimized_for_size());
    let runs: Vec<_> = functions.flat_map(|function| runs_in(cx, function)).collect();
    runs.iter().for_each(|run| merge(cx, run));
    !runs.is_empty()
}

/// The size of a plain load that the back end does byte by byte.
fn bytewise_size<'c>(cx: &Cx<'c>, load: Instruction<'c>) -> Option<i64> {
    let access = load.is(Opcode::Load).then(|| load.access())??;
    let is_number = access.ty.int_bits().is_some() || access.ty.float_kind().is_some();
    let is_plain = is_number
        && access.ty.has_fixed_size()
        && !cx.module.is_padded(access.ty)
        && !load.is_volatile()
        && load.ordering().is_none()
        && matches!(access.pointer.ty().address_space(), Some(GENERIC | GLOBAL | SHARED));
    let size = is_plain.then(|| cx.module.size_of(access.ty) as i64)?;
    (access.alignment == 1 && size <= LONGEST_RUN).then_some(size)
}

/// Lists of such loads, between which nothing changes memory or keeps the next from running.
fn uninterrupted_loads<'c>(cx: &Cx<'c>, function: Function<'c>) -> Vec<Vec<Load<'c>>> {
    let (mut lists, mut list) = (Vec::new(), Vec::<Load>::new());
    for instruction in function.instructions() {
        if let Some(size) = bytewise_size(cx, instruction) {
            list.push(Load { instruction, position: list.len(), start: 0, end: size });
        } else if !list.is_empty() && interrupts(instruction) {
            let complete = std::mem::take(&mut list);
            if complete.iter().map(|load| load.end).sum::<i64>() >= SHORTEST_RUN {
                lists.push(complete);
            }
        }
    }
    lists
}

fn interrupts(instruction: Instruction) -> bool {
    let may_not_return = instruction
        .as_call()
        .is_some_and(|call| !call.callee().is_some_and(|callee| callee.has_flag("speculatable")));
    instruction.next().is_none() || instruction.may_write() || may_not_return
}

fn runs_in<'c>(cx: &Cx<'c>, function: Function<'c>) -> Vec<Vec<Load<'c>>> {
    let lists = uninterrupted_loads(cx, function);
    if lists.is_empty() {
        return lists;
    }
    let pointers_of =
        |list: &Vec<Load<'c>>| list.iter().map(|load| load.instruction.operand(0)).collect();
    let distances = cx.host.distances(function, &lists.iter().map(pointers_of).collect::<Vec<_>>());
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for (index, (list, distances)) in lists.into_iter().zip(distances).enumerate() {
        for (load, (leader, start)) in list.into_iter().zip(distances) {
            if i32::try_from(start).is_ok() {
                let load = Load { start, end: start + load.end, ..load };
                classes.entry((index, leader)).or_default().push(load);
            }
        }
    }
    let mut runs: Vec<_> = classes.into_values().flat_map(contiguous_runs).collect();
    // A parameter or a stack slot whose address is inspected would have to be in memory.
    let is_local = |object: Value| object.is(Opcode::Alloca) || is_by_value(object);
    runs.retain(|run| {
        !run[0].instruction.operand(0).underlying_objects().into_iter().any(is_local)
    });
    runs
}

/// The groups of loads that cover whole words with no gap, each by ascending address.
fn contiguous_runs(mut loads: Vec<Load>) -> Vec<Vec<Load>> {
    loads.sort_by_key(|load| load.start);
    let mut runs: Vec<Vec<Load>> = Vec::new();
    for load in loads {
        match runs.last_mut() {
            Some(run)
                if run[run.len() - 1].end == load.start
                    && load.end - run[0].start <= LONGEST_RUN =>
            {
                run.push(load)
            }
            _ => runs.push(vec![load]),
        }
    }
    runs.retain_mut(|run| {
        let start = run[0].start;
        while run.pop_if(|last| (last.end - start) % WORD != 0).is_some() {}
        run.last().is_some_and(|last| last.end - start >= SHORTEST_RUN)
    });
    runs
}

fn merge<'c>(cx: &Cx<'c>, run: &[Load<'c>]) {
    let (builder, start, end) = (cx.builder, run[0].start, run[run.len() - 1].end);
    let earliest = run.iter().min_by_key(|load| load.position).expect("a run has loads");
    cx.remark(earliest.instruction, || {
        format!("merged the loads of {} unaligned bytes", end - start)
    });
    let words = builder.before(earliest.instruction, || {
        let back = Int::constant(builder, 32, (start - earliest.start).into());
        load_words(builder, advance(earliest.instruction.operand(0), back), (end - start) / WORD)
    });
    for load in run {
        let old = load.instruction;
        let bytes = || extract(&words, load.start - start, load.end - load.start);
        cx.replace(old, builder.before(old, || builder.reinterpret(bytes().value, old.ty())));
    }
}

fn advance<'c>(pointer: Value<'c>, bytes: Int<'c>) -> Value<'c> {
    let builder = bytes.machine.builder;
    builder.element_address(builder.context().int(8), pointer, bytes.value)
}

/// The `count` words at `pointer`, which may have any alignment.
fn load_words<'c>(builder: Builder<'c>, pointer: Value<'c>, count: i64) -> Vec<Int<'c>> {
    let load = |bytes: u32, address| {
        let load = builder.load(builder.context().int(8 * bytes), address);
        load.set_alignment(bytes);
        // One byte's poison must not spread to the others.
        Int::new(builder, builder.freeze(load.value())).resize_unsigned(32)
    };
    let address =
        Int::new(builder, builder.cast(Opcode::PtrToInt, pointer, builder.context().int(32)));
    // This many bytes precede the first aligned word.
    let head = -address & (WORD - 1);
    let (aligned, last_word) = (advance(pointer, head), head.like(WORD * (count - 1)));

    // The head in the low bytes of a word, and the tail in the others.
    let edges = (0..WORD).map(|byte| {
        let word = advance(pointer, head.ugt(byte).select(head.like(0), last_word));
        load(1, advance(word, head.like(byte))) << (8 * byte)
    });
    let edges = edges.reduce(|low, high| low | high).expect("four bytes");
    // Rotated, they continue the aligned words at both ends.
    let shift = head << 3;
    let rotated = edges.funnel_shift_left(edges, -shift);
    let inner = (0..count - 1).map(|index| load(4, advance(aligned, head.like(WORD * index))));
    let words: Vec<_> = [rotated].into_iter().chain(inner).chain([rotated]).collect();
    words.windows(2).map(|pair| pair[1].funnel_shift_left(pair[0], shift)).collect()
}

/// An integer whose low bytes are the `size` bytes at `offset` of `words`.
fn extract<'c>(words: &[Int<'c>], offset: i64, size: i64) -> Int<'c> {
    let covering = &words[(offset / WORD) as usize..=((offset + size - 1) / WORD) as usize];
    let bits = 32 * covering.len() as u32;
    let placed =
        (0_u32..).zip(covering).map(|(index, word)| word.resize_unsigned(bits) << (32 * index));
    placed.reduce(|low, high| low | high).expect("a word") >> (8 * (offset % WORD))
}
