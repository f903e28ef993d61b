//! `gpu-fix-vector-atomics`: both back ends crash on most atomic loads and stores of vectors, which
//! newer versions of LLVM allow. An integer of the same size moves the same bits in one access.
//!
//! ```llvm
//! %v = load atomic <2 x float>, ptr %p monotonic, align 8
//! ; becomes
//! %0 = load atomic i64, ptr %p monotonic, align 8
//! %v = bitcast i64 %0 to <2 x float>
//! ```

use gpupasses_bridge::ir::Opcode;

use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"gpu-fix-vector-atomics",
    summary: "Load and store atomic vectors as integers",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let builder = cx.builder;
    cx.rewrite(
        |instruction| {
            let access = instruction.access().filter(|access| access.ty.lanes().is_some())?;
            let is_load_or_store = instruction.is(Opcode::Load) || instruction.is(Opcode::Store);
            Some((access, instruction.ordering().filter(|_| is_load_or_store)?))
        },
        |old, (access, ordering)| {
            let bits = builder.context().int(cx.module.bits_of(access.ty) as u32);
            let new = match old.is(Opcode::Load) {
                true => builder.load(bits, access.pointer),
                false => {
                    // One poison lane would make the whole integer poison.
                    let lanes = builder.freeze(old.operand(0));
                    builder.store(builder.reinterpret(lanes, bits), access.pointer)
                }
            };
            new.accessing_like(old).set_ordering(Some(ordering));
            new.set_scope(&old.scope());
            builder.reinterpret(new.value(), old.ty())
        },
    )
}
