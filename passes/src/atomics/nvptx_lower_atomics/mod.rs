//! `nvptx-lower-atomics`: NVPTX selects a bare `atom` for a read-modify-write. That is relaxed, is
//! not atomic for the host or another GPU, and flushes a subnormal `float`. This pass writes the
//! instruction out wherever one of the three would change what the IR says.
//!
//! ```llvm
//! %old = atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst
//! ; becomes
//! call void asm sideeffect "fence.sc.sys;", "~{memory}"()
//! %old = call i32 asm sideeffect "atom.acquire.sys.global.add.u32 $0, [$1], $2;", ...
//! ```

mod atom;
mod operations;

use std::cell::LazyCell;

use gpupasses_bridge::ir::{Function, Instruction, Opcode, Value};

use self::atom::Atom;
use super::stack_access::{is_guarded, is_on_stack, without_atomicity};
use crate::analysis::kernels::kernels;
use crate::framework::context::Cx;
use crate::framework::options::{NO_VERIFY, RELAXED_ATOMICS};
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::nvptx_atomics::{
    FIRST_SM_WITH_ORDERINGS, FIRST_SM_WITH_SCOPES, Scope, drops_ordering, drops_scope,
    is_cuda_builtin,
};
use crate::target::spaces::{GENERIC, GLOBAL, SHARED};

register! {
    name: c"nvptx-lower-atomics",
    summary: "Give read-modify-write atomics the ordering and the scope that NVPTX drops",
    parameters: &[RELAXED_ATOMICS, NO_VERIFY],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx || cx.options.relaxed_atomics {
        return false;
    }
    let kernels = LazyCell::new(|| kernels(cx.module));
    let mut has_warned = false;
    cx.rewrite(
        |atomic| {
            let pointer = read_modify_write_address(cx, atomic)?;
            let (function, target) = (atomic.function(), cx.target(atomic.function()));
            let space = memory_space(pointer, function, kernels.contains(&function));
            let atom = Atom::new(cx.builder, atomic, target.sm(), space);
            // Shared memory is out of reach of other devices, and its `atom` does not flush.
            let may_be_global = atom.space != SHARED;
            let loses_scope = may_be_global && atom.scope == Scope::System && drops_scope(atomic);
            if loses_scope && target.cpu.is_empty() && !std::mem::replace(&mut has_warned, true) {
                cx.warn(atomic, NO_PROCESSOR);
            }
            let loses_ordering = !atom.ordering.is_relaxed() && drops_ordering(atomic);
            let loses_subnormals =
                may_be_global && operations::may_flush(atomic) && !target.flushes_f32();
            // `nvptx-expand-orderings` orders what an older architecture leaves.
            let is_wrong = (loses_scope && atom.sm >= FIRST_SM_WITH_SCOPES)
                || (loses_ordering && atom.sm >= FIRST_SM_WITH_ORDERINGS)
                || loses_subnormals;
            is_wrong.then_some((atom, loses_subnormals))
        },
        |atomic, (atom, loses_subnormals)| {
            let access = atomic.access().expect("an access");
            let lower = || atom.ordered(|| operations::lower(atom, atomic, loses_subnormals));
            // A link that follows may bring a stack address, and cannot fix assembly.
            if cx.options.no_verify
                && atom.space == GENERIC
                && !is_guarded(cx.gpu, atomic, access.pointer)
            {
                let plain = || without_atomicity(cx.builder, atomic, access);
                return is_on_stack(cx, access.pointer).if_else(plain, lower);
            }
            lower()
        },
    )
}

const NO_PROCESSOR: &str = "the function names no processor, so this atomic is not atomic for the \
    host or another GPU; name sm_60 or later, or give it syncscope(\"device\")";

/// The pointer of an `atomicrmw` or `cmpxchg` that this pass may lower. The back end is right about
/// 128 bits, and `gpu-verify` refuses a misaligned atomic.
fn read_modify_write_address<'c>(cx: &Cx<'c>, atomic: Instruction<'c>) -> Option<Value<'c>> {
    if !matches!(atomic.opcode()?, Opcode::AtomicRmw | Opcode::CmpXchg) || is_cuda_builtin(atomic) {
        return None;
    }
    let access = atomic.access()?;
    let bits = cx.module.bits_of(access.ty);
    let is_supported = bits <= 64
        && bits <= 8 * u64::from(access.alignment)
        && [GENERIC, GLOBAL, SHARED].contains(&access.pointer.ty().address_space()?);
    is_supported.then_some(access.pointer)
}

/// Global or shared if `pointer` is known to point there, and otherwise generic. The back end infers
/// this for an instruction, but not for assembly.
fn memory_space<'c>(pointer: Value<'c>, function: Function<'c>, is_kernel: bool) -> u32 {
    let space_of = |object: Value<'c>| {
        let index = function.parameters().iter().position(|&parameter| parameter == object);
        let comes_from_host = is_kernel
            && index.is_some_and(|index| !function.parameter_has_flag(index as u32, "byval"));
        match object.ty().address_space() {
            Some(GENERIC) if comes_from_host => GLOBAL,
            Some(space @ (GLOBAL | SHARED)) => space,
            _ => GENERIC,
        }
    };
    if pointer.ty().address_space() != Some(GENERIC) {
        return space_of(pointer);
    }
    let spaces = pointer.underlying_objects().into_iter().map(space_of);
    spaces.reduce(|one, other| if one == other { one } else { GENERIC }).unwrap_or(GENERIC)
}
