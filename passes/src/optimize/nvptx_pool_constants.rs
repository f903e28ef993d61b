//! `nvptx-pool-constants`: from `sm_90`, an instruction can hold only the high word of a `double`.
//! `ptxas` builds any other constant with two moves at each use, in each iteration: nearly half the
//! instructions of `exp`. From constant memory that it cannot see through, it takes one load, which
//! also moves out of loops.
//!
//! ```llvm
//! %r = fmul double %x, 0x3FF71547652B82FE
//! ; becomes
//! %0 = load double, ptr addrspace(4) @__gpupasses_constant_f64_3ff71547652b82fe
//! %r = fmul double %x, %0
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use gpupasses_bridge::ir::{FloatKind, Function, Instruction, Opcode, TypeKind, Value};
use gpupasses_routines::numbers::Hardware;

use super::rare_blocks::usual_blocks;
use crate::emit::Ir;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::spaces::CONSTANT;

register! {
    name: c"nvptx-pool-constants",
    summary: "Load double constants from constant memory",
    parameters: &[],
    scope: Module,
    required: false,
    run,
}

/// On older architectures `ptxas` puts such constants into constant memory itself.
const FIRST_SM_WITH_SHORT_IMMEDIATES: u32 = 90;

/// A program has 64 KiB of constant memory, for all the modules that it is linked from. The pass
/// fills a module's up to this many bytes, or adds `MAX_POOL_BYTES`, whichever is less.
const MAX_MODULE_BYTES: u64 = 48 << 10;
const MAX_POOL_BYTES: u64 = 8 << 10;

struct Use<'c> {
    user: Instruction<'c>,
    index: u32,
    loop_depth: usize,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut by_bits = BTreeMap::<u64, Vec<Use>>::new();
    for function in cx.functions() {
        for (bits, found) in usual_uses(cx, function) {
            by_bits.entry(bits).or_default().push(found);
        }
    }
    let mut constants: Vec<_> = by_bits.into_values().collect();
    constants.sort_by_key(|uses| Reverse(uses.iter().map(|found| found.loop_depth).max()));
    constants.truncate((free_bytes(cx) / 8) as usize);

    for uses in &constants {
        for &Use { user, index, .. } in uses {
            let load = || Ir::from(cx.builder).hide_constant(user.operand(index));
            user.set_operand(index, cx.builder.before(user, load));
        }
    }
    if let Some(first) = constants.first() {
        cx.remark(first[0].user, || {
            format!("moved {} constants to constant memory", constants.len())
        });
    }
    !constants.is_empty()
}

/// An undefined variable may have any size.
fn free_bytes(cx: &Cx) -> u64 {
    let mut variables = cx.module.variables();
    variables.retain(|variable| variable.ty().address_space() == Some(CONSTANT));
    if variables.iter().any(|variable| variable.is_declaration()) {
        return 0;
    }
    let taken = variables.iter().map(|variable| cx.module.size_of(variable.value_type())).sum();
    MAX_MODULE_BYTES.saturating_sub(taken).min(MAX_POOL_BYTES)
}

fn usual_uses<'c>(cx: &Cx<'c>, function: Function<'c>) -> Vec<(u64, Use<'c>)> {
    if cx.target(function).sm() < FIRST_SM_WITH_SHORT_IMMEDIATES {
        return Vec::new();
    }
    let uses: Vec<_> = (function.instructions().filter(|&user| takes_a_register(user)))
        .flat_map(|user| {
            let operands = user.operands().zip(0..);
            operands
                .filter_map(move |(operand, index)| Some((long_constant(operand)?, user, index)))
        })
        .collect();
    if uses.is_empty() {
        return Vec::new();
    }
    // A constant of rare code would only take a register from the others.
    let entry = function.blocks().next().expect("a definition");
    let mut depths: HashMap<_, usize> =
        usual_blocks(entry, |_| true).into_iter().map(|block| (block, 0)).collect();
    for the_loop in cx.host.loops(function).iter() {
        let members: HashSet<_> = the_loop.blocks().iter().collect();
        for block in usual_blocks(the_loop.header(), |block| members.contains(&block)) {
            *depths.entry(block).or_default() += 1;
        }
    }
    let if_usual = |(bits, user, index): (u64, Instruction<'c>, u32)| {
        Some((bits, Use { user, index, loop_depth: *depths.get(&user.block())? }))
    };
    uses.into_iter().filter_map(if_usual).collect()
}

/// Not a division, of whose constant `ptxas` makes use.
fn takes_a_register(user: Instruction) -> bool {
    use Opcode::{FAdd, FCmp, FMul, FSub};
    matches!(user.opcode(), Some(FAdd | FSub | FMul | FCmp))
        || matches!(user.intrinsic(), Some("llvm.fma" | "llvm.fmuladd" | "llvm.nvvm.fma.rn.d"))
}

/// The bits of a `double` constant whose low word is not 0.
fn long_constant(operand: Value) -> Option<u64> {
    let is_double = operand.ty().kind() == TypeKind::Float(FloatKind::Double);
    let bits = is_double.then(|| operand.as_float())??.to_bits();
    (bits as u32 != 0).then_some(bits)
}
