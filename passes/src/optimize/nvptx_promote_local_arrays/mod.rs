//! `nvptx-promote-local-arrays`: registers cannot be indexed, so one variable index puts a whole
//! array in local memory. A store is slow there if the threads of a warp differ in their index. For
//! a small array with such stores, this pass selects among words at constant offsets instead, and
//! LLVM's SROA then keeps those in registers.
//!
//! ```llvm
//! %pair = alloca [2 x float]
//! %address = getelementptr float, ptr %pair, i32 %i
//! store float %x, ptr %address
//! ; becomes
//! %first.new = select i1 %is_first, float %x, float %first
//! %second.new = select i1 %is_second, float %x, float %second
//! ```

mod offset;
mod words;

use std::iter::successors;

use gpupasses_bridge::analysis::{Loops, Uniformity};
use gpupasses_bridge::ir::{Function, Instruction, Module, Opcode};

use self::offset::Offset;
use self::words::{WORD, Words};
use crate::analysis::slots::static_size;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::intrinsics::LIFETIME;
use crate::target::spaces::GENERIC;

register! {
    name: c"nvptx-promote-local-arrays",
    summary: "Keep small arrays that have a variable index in registers",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

/// A larger array loses too much where the threads turn out to agree on the index.
const LARGEST_ARRAY: u64 = 8 * WORD;
/// How many bytes of one function's arrays may move to registers.
const BUDGET: u64 = 16 * WORD;
/// What a store with a divergent index gains, in units of what another access loses.
const SCATTERED_STORE_GAIN: f64 = 4.0;
const ASSUMED_TRIP_COUNT: f64 = 8.0;

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut functions = cx.functions();
    functions.retain(|&function| !function.is_optimized_for_size() && promote_in(cx, function));
    if !functions.is_empty() {
        cx.host.optimize(&functions, "dce,sroa<preserve-cfg>,dce");
    }
    !functions.is_empty()
}

fn promote_in<'c>(cx: &Cx<'c>, function: Function<'c>) -> bool {
    let entry = function.blocks().take(1).flat_map(|block| block.instructions());
    let mut arrays: Vec<_> = entry.filter_map(|slot| Array::of(cx.module, slot)).collect();
    if arrays.is_empty() {
        return false;
    }
    let (loops, uniformity) = (cx.host.loops(function), cx.host.uniformity(function));
    arrays.retain(|array| array.gains(&loops, &uniformity));
    let mut used = 0;
    for array in arrays {
        if used + array.size <= BUDGET {
            used += array.size;
            cx.remark(array.slot, || format!("kept {} in registers", array.slot.value()));
            array.promote(cx);
        }
    }
    used > 0
}

/// An `alloca` that only its variable indices keep in memory.
struct Array<'c> {
    slot: Instruction<'c>,
    /// In bytes, rounded up to whole words.
    size: u64,
    accesses: Vec<(Instruction<'c>, Offset<'c>)>,
}

impl<'c> Array<'c> {
    fn of(module: Module<'c>, slot: Instruction<'c>) -> Option<Self> {
        let size = static_size(slot).filter(|size| (1..=LARGEST_ARRAY).contains(size))?;
        slot.ty().address_space().filter(|&space| space == GENERIC)?;
        let mut array = Self { slot, size: size.next_multiple_of(WORD), accesses: Vec::new() };
        let mut pointers = vec![(slot, Offset::default())];
        while let Some((pointer, offset)) = pointers.pop() {
            for user in pointer.users() {
                let user = user.as_instruction()?;
                match user.opcode()? {
                    Opcode::GetElementPtr => {
                        pointers.push((user, offset.clone().after(module, user)?))
                    }
                    Opcode::Store if user.operand(0) == pointer.value() => return None,
                    Opcode::Load | Opcode::Store => array.accesses.push((user, offset.clone())),
                    Opcode::Call if offset.indices.is_empty() && is_split_by_sroa(user) => {}
                    _ => return None,
                }
            }
        }
        let is_indexed = array.accesses.iter().any(|(_, offset)| !offset.indices.is_empty());
        let are_simple = array.accesses.iter().all(|(access, offset)| {
            let is_plain = !access.is_volatile() && access.ordering().is_none();
            is_plain && (offset.indices.is_empty() || array.element_size(*access).is_some())
        });
        (is_indexed && are_simple).then_some(array)
    }

    /// Local memory is as fast as selects are, except for a store at which the threads of a warp
    /// differ in their index. Such stores must outweigh the other accesses that get selects.
    fn gains(&self, loops: &Loops<'c>, uniformity: &Uniformity<'c>) -> bool {
        let indexed = self.accesses.iter().filter(|(_, offset)| !offset.indices.is_empty());
        let gain = |(access, offset): &(Instruction<'c>, Offset<'c>)| {
            let depth =
                successors(loops.containing(access.block()), |inner| inner.parent()).count();
            let mut indices = offset.indices.iter();
            let diverges =
                indices.any(|&(step, position, _)| !uniformity.is_uniform_operand(step, position));
            let gain =
                if diverges && access.is(Opcode::Store) { SCATTERED_STORE_GAIN } else { -1.0 };
            gain * ASSUMED_TRIP_COUNT.powi(depth as i32)
        };
        indexed.map(gain).sum::<f64>() > 0.0
    }

    /// The size of a load or a store whose offset is known to be a multiple of it.
    fn element_size(&self, instruction: Instruction<'c>) -> Option<u64> {
        let (module, access) = (instruction.function().module(), instruction.access()?);
        let is_number = access.ty.int_bits().is_some() || access.ty.float_kind().is_some();
        let is_pointer = access.ty.address_space().is_some();
        if !(is_number || is_pointer) || !access.ty.has_fixed_size() || module.is_padded(access.ty)
        {
            return None;
        }
        let (size, alignment) =
            (module.size_of(access.ty), access.alignment.min(self.slot.allocation()?.1));
        (size.is_power_of_two() && size <= self.size.min(alignment.into())).then_some(size)
    }

    fn promote(self, cx: &Cx<'c>) {
        let (builder, old) = (cx.builder, self.slot);
        let (_, alignment) = old.allocation().expect("an alloca");
        let whole_words = builder.context().int(32).array(self.size / WORD);
        let slot = builder.before(old, || builder.stack_slot(whole_words));
        slot.as_instruction().expect("an alloca").set_alignment(alignment.max(WORD as u32));
        let words = Words { builder, slot, size: self.size };

        // SROA would split a word at each narrow access, so those at constant offsets change too.
        let chosen: Vec<_> = (self.accesses.iter())
            .filter_map(|(access, offset)| Some((*access, offset, self.element_size(*access)?)))
            .filter(|(_, offset, size)| !offset.indices.is_empty() || *size < WORD)
            .collect();
        for (access, offset, size) in chosen {
            let new = builder.before(access, || {
                let offset = offset.emit(builder);
                match (access.is(Opcode::Load), size < WORD) {
                    (true, false) => return words.load(access.ty(), offset),
                    (true, true) => return words.load_narrow(access.ty(), offset),
                    (false, false) => {
                        words.update(access.operand(0).ty(), offset, |_| access.operand(0))
                    }
                    (false, true) => words.store_narrow(access.operand(0), size, offset),
                }
                access.value()
            });
            cx.replace(access, new);
        }
        cx.replace(old, slot);
    }
}

fn is_split_by_sroa(call: Instruction) -> bool {
    match call.intrinsic() {
        Some("llvm.memcpy" | "llvm.memmove" | "llvm.memset") => {
            call.operand(2).as_int().is_some() && call.operand(3).is_zero()
        }
        name => name.is_some_and(|name| name.starts_with(LIFETIME)),
    }
}
