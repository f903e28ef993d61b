//! `gpu-lower-static-guards`: C++ initializes a static local between `__cxa_guard_acquire` and
//! `__cxa_guard_release`. No function can stand in for the first: the lanes of a wave leave it
//! together, so those that wait there would keep the winner from ever initializing.
//!
//! This pass lets the losers pass at once. They wait in a block that also follows the release, and
//! which a wave therefore reaches only after its own winner is done.
//!
//! ```llvm
//! %r = call i32 @__cxa_guard_acquire(ptr @guard)    ; then to %init if %r is 1, or else to %ready
//! ; becomes
//! %won = cmpxchg ...
//! br i1 %won, label %init, label %wait              ; the release branches to %wait too
//! ```

use gpupasses_bridge::ir::{Block, Call, IntPredicate, Opcode, Ordering, Value};
use gpupasses_routines::numbers::Machine;

use super::ownership::provides_services;
use crate::analysis::graph::closure;
use crate::emit::{Int, Ir, supplied};
use crate::framework::context::Cx;
use crate::framework::options::NO_RUNTIME;
use crate::framework::registry::register;

register! {
    name: c"gpu-lower-static-guards",
    summary: "Lower the guards of C++ static locals, so that no lane waits for another of its wave",
    parameters: &[NO_RUNTIME],
    scope: Module,
    required: true,
    run,
}

const ACQUIRE: &str = "__cxa_guard_acquire";
const RELEASE: &str = "__cxa_guard_release";

/// The ABI gives a guard 8 bytes, of which the first says that the variable is ready.
const LOCK_OFFSET: i128 = 4;

/// The code that one call of [`ACQUIRE`] guards.
struct Region<'c> {
    /// Where the winner goes.
    initializer: Block<'c>,
    /// Where the others go.
    ready: Block<'c>,
    releases: Vec<Call<'c>>,
}

fn run(cx: &Cx) -> bool {
    let is_undefined = cx.module.function(ACQUIRE).is_some_and(|f| f.is_declaration());
    if !is_undefined || !provides_services(cx) {
        return false;
    }
    let mut changed = false;
    for function in cx.functions() {
        let acquires: Vec<_> = function.calls().filter(|&call| is_call_of(call, ACQUIRE)).collect();
        for acquire in acquires {
            match find_region(acquire) {
                Some(region) => {
                    lower(cx, acquire, &region);
                    changed = true;
                }
                None => cx.refuse_unless_waived(
                    acquire,
                    "cannot find the code that this guard protects; branch on its result, and release it in the same function",
                ),
            }
        }
    }
    changed
        | cx.rewrite_calls(
            |call| is_call_of(call, RELEASE).then(|| call.operand(0)),
            |_, guard| {
                let store = cx.builder.store(Int::constant(cx.builder, 8, 1).value, guard);
                store.set_ordering(Some(Ordering::Release));
                store.value()
            },
        )
}

fn is_call_of(call: Call, name: &str) -> bool {
    call.callee().is_some_and(|callee| callee.name() == name)
        && matches!(call.arguments()[..], [guard] if guard.ty().address_space().is_some())
}

fn find_region(acquire: Call) -> Option<Region> {
    let branch = acquire.block().terminator();
    let test = branch.branch_condition()?.as_instruction()?;
    let predicate = test.int_predicate()?;
    let is_only_test =
        acquire.has_one_use() && test.operand(0) == acquire.value() && test.operand(1).is_zero();
    let (initializer, ready) = match (predicate, &branch.successors()[..]) {
        (IntPredicate::Ne, &[yes, no]) | (IntPredicate::Eq, &[no, yes]) if is_only_test => {
            (yes, no)
        }
        _ => return None,
    };
    // The optimizer may have merged the releases of several guards.
    let guards = acquire.operand(0).underlying_objects();
    let is_release = |&call: &Call| {
        is_call_of(call, RELEASE)
            && call.operand(0).underlying_objects().iter().any(|guard| guards.contains(guard))
    };
    let mut releases = Vec::new();
    let inside = closure([initializer], |block| {
        let release = block.instructions().filter_map(|each| each.as_call()).find(is_release);
        releases.extend(release);
        let mut successors = block.successors();
        // Nothing unwinds.
        if block.terminator().is(Opcode::Invoke) {
            successors.truncate(1);
        }
        successors.into_iter().filter(move |_| release.is_none())
    });
    let escapes = |&block: &Block| {
        (block == ready || block.terminator().is(Opcode::Ret))
            && releases.iter().all(|release| release.block() != block)
    };
    (!inside.iter().any(escapes)).then_some(Region { initializer, ready, releases })
}

fn lower<'c>(cx: &Cx<'c>, acquire: Call<'c>, region: &Region<'c>) {
    let (builder, guard, head) = (cx.builder, acquire.operand(0), acquire.block());
    let number = |value: usize| Int::constant(builder, 32, value as i128).value;
    let won = builder.before(*acquire, || {
        let offset = Int::constant(builder, 64, LOCK_OFFSET).value;
        let lock = builder.element_address(builder.context().int(8), guard, offset);
        builder.try_exchange(lock, number(0), number(1))
    });

    // The old branch becomes the losers' way on, so the phis of `ready` stay as they are.
    let branch = head.terminator();
    let (location, test) = (branch.location(), branch.branch_condition());
    let losers = branch.split_block_before("guard.lost");
    for phi in region.initializer.instructions().map_while(|first| first.as_phi()) {
        let edge = (0..).find(|&edge| phi.incoming_block(edge) == losers).expect("a predecessor");
        phi.add_incoming(phi.operand(edge), head);
    }
    region.initializer.remove_predecessor(losers);
    builder.end_with_jump(branch, region.ready);
    let wait = losers.insert_before("guard.wait");
    let mut end = builder.start_block(wait, location);
    builder.end_with_branch(head.terminator(), won, region.initializer, wait);

    // 0 for a loser, and otherwise the number of the release that the winner has come from.
    let origin = builder.before(end, || builder.phi(builder.context().int(32)));
    origin.add_incoming(number(0), head);
    builder.before(end, || emit_wait(cx, guard, origin.value()));
    for (release, index) in region.releases.iter().zip(1..) {
        let rest = release.next().expect("a terminator").split_block_before("guard.released");
        builder.end_with_jump(release.block().terminator(), wait);
        origin.add_incoming(number(index), release.block());
        let is_origin = builder.before(end, || Int::new(builder, origin.value()).eq(index as u64));
        let other = losers.insert_before("guard.next");
        builder.end_with_branch(end, is_origin.value, rest, other);
        end = builder.start_block(other, location);
    }
    builder.end_with_jump(end, losers);

    cx.replace(*acquire, number(0));
    if let Some(test) = test.and_then(Value::as_instruction).filter(|test| !test.is_used()) {
        test.erase();
    }
    head.function().repair_ssa();
}

/// Waits until the variable is ready, if `origin` is 0.
fn emit_wait<'c>(cx: &Cx<'c>, guard: Value<'c>, origin: Value<'c>) {
    let (builder, context) = (cx.builder, cx.module.context());
    let target = cx.target(builder.anchor().function());
    let signature = context.void().function(&[guard.ty(), origin.ty()]);
    let wait = supplied::helper(builder, &target, "wait_for_guard", signature, |parameters| {
        let spin = || {
            Ir::from(builder).repeat((), |()| {
                let is_ready = builder.load(context.int(8), parameters[0]);
                is_ready.set_ordering(Some(Ordering::Acquire));
                ((), Int::new(builder, is_ready.value()).eq(0))
            })
        };
        Int::new(builder, parameters[1]).eq(0).if_else(spin, || ());
        None
    });
    // Or jump threading would give the losers a copy that does not follow the release.
    wait.add_flag("noinline");
    wait.add_flag("noduplicate");
    builder.call(wait, &[guard, origin]);
}
