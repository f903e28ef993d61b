//! Decides which divisions share work on their divisor, and where that work goes.

use std::collections::HashMap;
use std::hash::Hash;
use std::iter::successors;

use gpupasses_bridge::analysis::{Dominators, Loop, Loops};
use gpupasses_bridge::ir::{Block, Function, Instruction, Opcode, Value};

use crate::framework::context::Cx;

/// How often a loop is taken to run, unless it is known to run less.
const ASSUMED_TRIP_COUNT: u32 = 16;
/// Each prepared divisor holds up to eight registers. This many may be prepared in one block.
const MAX_DIVISORS: usize = 8;
/// How many values to search for the size of the grid, starting from a loop's step.
const MAX_STEP_TERMS: usize = 24;

/// Divisions of one kind by one divisor.
pub struct Group<'c, Kind> {
    pub kind: Kind,
    /// The divisor is available before this instruction, which dominates the divisions. It may run
    /// when none of them does.
    pub setup: Instruction<'c>,
    divisor: Value<'c>,
    pub divisions: Vec<Instruction<'c>>,
}

impl<'c, Kind> Group<'c, Kind> {
    /// Runs `prepare` at the set-up, on the frozen divisor.
    pub fn prepare<T>(&self, cx: &Cx<'c>, prepare: impl FnOnce(Value<'c>) -> T) -> T {
        cx.builder.before(self.setup, || {
            let frozen = cx.builder.freeze(self.divisor);
            // All users of a `freeze` that was looked through must still agree on its value.
            for operand in self.divisions.iter().map(|division| division.operand(1)) {
                if operand != self.divisor && operand != frozen {
                    operand.replace_uses_with(frozen);
                }
            }
            prepare(frozen)
        })
    }
}

/// The groups that repay their set-up. `divisions` are in the order of the function, and
/// `break_even` says how many divisions of a kind must run for each set-up.
pub fn profitable_groups<'c, Kind: Copy + Eq + Hash>(
    cx: &Cx<'c>,
    function: Function<'c>,
    divisions: impl IntoIterator<Item = (Instruction<'c>, Kind)>,
    break_even: impl Fn(Kind) -> u32,
) -> Vec<Group<'c, Kind>> {
    let flow = ControlFlow::of(cx, function);
    let mut sites: HashMap<_, Vec<_>> = HashMap::new();
    let mut keys = Vec::new();
    for (division, kind) in divisions {
        if flow.dominators.is_reachable(division.block()) {
            let key = (flow.divisor_of(division), kind);
            let list = sites.entry(key).or_insert_with(|| {
                keys.push(key);
                Vec::new()
            });
            list.push(division);
        }
    }

    let mut prepared_in: HashMap<Block, usize> = HashMap::new();
    let group = |key @ (divisor, kind)| {
        let block = flow.setup_block(divisor, &sites[&key], break_even(kind))?;
        let divisions: Vec<_> = (sites[&key].iter().copied())
            .filter(|division| flow.dominators.dominates(block, division.block()))
            .collect();
        let first_in_block = divisions.iter().copied().find(|each| each.block() == block);
        let setup = first_in_block.unwrap_or(block.terminator());
        let count = prepared_in.entry(block).or_default();
        *count += 1;
        // An `invoke` may be both the divisor and the terminator.
        let is_possible = *count <= MAX_DIVISORS && setup.value() != divisor;
        is_possible.then_some(Group { kind, setup, divisor, divisions })
    };
    keys.into_iter().filter_map(group).collect()
}

struct ControlFlow<'c> {
    loops: Loops<'c>,
    dominators: Dominators<'c>,
    /// An estimate for each loop, by its header.
    trip_counts: HashMap<Block<'c>, u32>,
}

impl<'c> ControlFlow<'c> {
    fn of(cx: &Cx<'c>, function: Function<'c>) -> Self {
        let loops = cx.host.loops(function);
        let estimate = |each: Loop<'_, 'c>| match strides_over_grid(each) {
            true => 1,
            false => each.max_trip_count().unwrap_or(u32::MAX).min(ASSUMED_TRIP_COUNT),
        };
        let trip_counts = loops.iter().map(|each| (each.header(), estimate(each))).collect();
        Self { loops, dominators: cx.host.dominators(function), trip_counts }
    }

    /// LLVM freezes a divisor just before a division whose remainder is needed too, even in a loop.
    /// Such a `freeze` is looked through, unless another group might have it too.
    fn divisor_of(&self, division: Instruction<'c>) -> Value<'c> {
        let (operand, block) = (division.operand(1), division.block());
        (operand.as_instruction())
            .filter(|freeze| freeze.is(Opcode::Freeze) && freeze.block() == block)
            .filter(|freeze| freeze.users().into_iter().filter(is_division).count() == 1)
            .map(|freeze| freeze.operand(0))
            .filter(|&source| !source.is_constant() && self.hoisted(source, block).0 != block)
            .unwrap_or(operand)
    }

    /// The nearest dominator of `block` outside all loops in which `divisor` is invariant, and about
    /// how often `block` runs for each run of that.
    fn hoisted(&self, divisor: Value<'c>, block: Block<'c>) -> (Block<'c>, u32) {
        let (mut home, mut runs) = (block, 1_u32);
        while let Some(inner) = self.loops.containing(home) {
            let encloses_block = inner.contains(block);
            if !inner.is_invariant(divisor) {
                // Without a preheader, the dominator may lie in an earlier loop.
                return if encloses_block { (home, runs) } else { (block, 1) };
            }
            if encloses_block {
                runs = runs.saturating_mul(self.trip_counts[&inner.header()]);
            }
            home = self.dominators.immediate_dominator(inner.header()).expect("a loop is entered");
        }
        (home, runs)
    }

    /// One block that serves all the places where enough divisions run. It also serves the other
    /// loops that divide, since unrolling leaves a loop's last iterations to a short second one.
    fn setup_block(
        &self,
        divisor: Value<'c>,
        divisions: &[Instruction<'c>],
        break_even: u32,
    ) -> Option<Block<'c>> {
        let mut totals: HashMap<Block, u32> = HashMap::new();
        let (mut served, mut pays) = (Vec::new(), false);
        for division in divisions {
            let (home, runs) = self.hoisted(divisor, division.block());
            let total = totals.entry(home).or_default();
            *total = total.saturating_add(runs);
            pays |= *total >= break_even;
            if runs > 1 || *total >= break_even {
                served.push(home);
            }
        }
        let common = served.into_iter().filter(|_| pays).reduce(|common, home| {
            successors(Some(common), |&block| self.dominators.immediate_dominator(block))
                .find(|&block| self.dominators.dominates(block, home))
                .expect("the entry dominates every block")
        })?;
        Some(self.hoisted(divisor, common).0)
    }
}

fn is_division(value: &Value) -> bool {
    use Opcode::{FDiv, SDiv, SRem, UDiv, URem};
    let opcode = value.as_instruction().and_then(|instruction| instruction.opcode());
    matches!(opcode, Some(UDiv | SDiv | URem | SRem | FDiv))
}

/// Whether a counter of the loop advances by the size of the grid. Such a loop is often launched
/// with a thread for each element, and then runs once.
fn strides_over_grid(candidate: Loop) -> bool {
    let phis = candidate.header().instructions().take_while(|each| each.is(Opcode::Phi));
    let mut steps = (phis.flat_map(|phi| phi.operands()))
        .filter(|&next| !candidate.is_invariant(next))
        .filter_map(Value::as_instruction)
        .filter(|next| matches!(next.opcode(), Some(Opcode::Add | Opcode::GetElementPtr)))
        .flat_map(|next| next.operands())
        .filter(|&step| candidate.is_invariant(step));
    steps.any(depends_on_grid_size)
}

fn depends_on_grid_size(step: Value) -> bool {
    // AMDGPU loads the size through one of the last two.
    const SOURCES: [&str; 3] = [
        "llvm.nvvm.read.ptx.sreg.nctaid.",
        "llvm.amdgcn.implicitarg.ptr",
        "llvm.amdgcn.dispatch.ptr",
    ];
    let mut terms: Vec<_> = step.as_instruction().into_iter().collect();
    for index in 0..MAX_STEP_TERMS {
        let Some(&term) = terms.get(index) else { break };
        let intrinsic = term.as_call().and_then(|call| call.intrinsic());
        if intrinsic.is_some_and(|name| SOURCES.iter().any(|source| name.starts_with(source))) {
            return true;
        }
        terms.extend(term.operands().filter_map(Value::as_instruction));
    }
    false
}
