//! Using what was erased, and erasing what is used.

use gpupasses_bridge::ir::*;
use gpupasses_bridge::library::Bitcode;

use crate::{assert_panics, with_fixture};

#[track_caller]
fn assert_erased<'c>(value: impl Into<Value<'c>>) {
    assert_panics("used after it was erased", || value.into().name());
}

#[test]
fn an_instruction_is_erased_twice() {
    with_fixture(|t| {
        let (unused, neighbour) = (t.instruction("unused"), t.instruction("loaded"));
        unused.erase();
        assert_panics("used after it was erased", || unused.erase());
        assert_eq!(neighbour.name(), "loaded");
    });
}

#[test]
fn a_new_value_at_the_same_address_revives_no_handle() {
    with_fixture(|t| {
        let new = || t.build(|b| b.freeze(t.parameter("i"))).as_instruction().unwrap();
        let mut erased = Vec::new();
        // valgrind reuses an address this soon only with `--freelist-vol=0`.
        let reborn = std::iter::repeat_with(new).take(100).find(|&instruction| {
            erased.contains(&instruction) || {
                instruction.erase();
                erased.push(instruction);
                false
            }
        });
        erased.into_iter().for_each(assert_erased);
        assert!(reborn.expect("no address was reused").is(Opcode::Freeze));
    });
}

#[test]
fn an_iterator_outlives_its_next_instruction() {
    with_fixture(|t| {
        let mut walk = t.function("f").instructions();
        walk.find(|instruction| instruction.name() == "loaded");
        t.instruction("unused").erase();
        assert_panics("used after it was erased", || walk.next());
    });
}

#[test]
fn inlining_erases_the_call() {
    with_fixture(|t| {
        let (call, after) = (t.call("called"), t.instruction("zeros"));
        assert!(call.inline());
        assert_erased(call);
        assert_eq!(after.name(), "zeros");
    });
}

#[test]
fn dropping_an_unwind_edge_erases_the_invoke_and_a_phi() {
    with_fixture(|t| {
        let (invoke, phi) = (t.call("first"), t.instruction("which"));
        assert!(invoke.without_unwinding().is(Opcode::Call));
        assert_erased(invoke);
        assert_erased(phi);
    });
}

#[test]
fn promotion_erases_slots_and_loads() {
    with_fixture(|t| {
        let (f, slot, load) = (t.function("f"), t.instruction("slot"), t.instruction("loaded"));
        assert_panics("listed twice", || f.promote_slots(&[slot.value(); 2]));
        assert_panics("not a stack slot", || t.function("callee").promote_slots(&[slot.value()]));
        f.promote_slots(&[slot.value()]);
        assert_erased(slot);
        assert_erased(load);
    });
}

#[test]
fn blocks_are_erased_with_their_instructions() {
    with_fixture(|t| {
        let (f, lost, kept) = (t.function("f"), t.instruction("lost"), t.instruction("merged"));
        let (dead, end) = (lost.block(), kept.block());
        f.erase_unreachable_blocks();
        assert_erased(lost);
        assert_panics("used after it was erased", || dead.terminator());
        assert!(kept.block() == end);
        f.erase_blocks();
        assert_erased(kept);
        assert_erased(end.value());
    });
}

#[test]
fn a_function_is_erased_with_its_parameters_and_body() {
    with_fixture(|t| {
        let (f, parameter, inside) = (t.function("f"), t.parameter("i"), t.instruction("slot"));
        assert_panics("listed twice", || Global::erase_all(&[*f, *f]));
        assert!(f.erase_if_unused());
        [f.value(), parameter, inside.value()].into_iter().for_each(assert_erased);
    });
}

#[test]
fn replacing_a_global_erases_the_constants_that_mention_it() {
    with_fixture(|t| {
        let (old, expression) = (t.variable("g"), t.variable("holder").initializer().unwrap());
        // LLVM changes a constant in place, unless the changed one exists already.
        let (spare, one) = (t.variable("spare").value(), t.int(64).const_int(1));
        let existing = t.builder.element_address(t.int(8), spare, one);
        old.replace_uses_with(spare);
        assert!(t.variable("holder").initializer() == Some(existing));
        assert_erased(expression);
    });
}

#[test]
fn a_dead_constant_is_erased_with_its_global() {
    with_fixture(|t| {
        let spare = t.variable("spare");
        let address = t.builder.cast(Opcode::PtrToInt, spare.value(), t.int(64));
        assert!(spare.erase_if_unused());
        assert_erased(address);
    });
}

#[test]
fn unlisting_erases_the_list() {
    with_fixture(|t| {
        let list = t.variable("llvm.used");
        t.module.unlist(&[*t.variable("listed")]);
        assert_erased(list);
    });
}

#[test]
fn linking_erases_declarations() {
    let source = b"define i32 @external(i32 %n) { ret i32 %n }";
    let other = OwnedContext::default();
    let bytes = OwnedModule::parse(other.get(), "library", source).unwrap().get().to_bitcode();
    with_fixture(|t| {
        let (declaration, kept) = (t.function("external"), t.instruction("slot"));
        let parameter = declaration.parameters()[0];
        let foreign = Bitcode::open(other.get(), &bytes).unwrap();
        assert_panics("another context", || foreign.link_into(t.module));

        let library = Bitcode::open(t.context(), &bytes).unwrap();
        let unread = library.module().function("external").unwrap();
        assert_panics("not in this library", || library.read(declaration));
        assert_panics("open library", || unread.erase_if_unused());
        assert_panics("unread body", || unread.duplicate());
        assert!(library.link_into(t.module));
        assert_erased(declaration);
        assert_erased(parameter);
        assert_eq!(kept.name(), "slot");
    });
}

#[test]
fn what_is_used_cannot_be_erased() {
    with_fixture(|t| {
        assert_panics("still used", || t.instruction("loaded").erase());
        assert_panics("still used", || Global::erase_all(&[*t.function("callee")]));
        assert_panics("still used", || Global::erase_all(&[*t.variable("g")]));
        t.module.verify().unwrap();
        Global::erase_all(&[*t.variable("g"), *t.variable("holder")]);

        let old = t.function("callee");
        old.retype(&[SignaturePart { ty: t.int(32), origin: None }]);
        assert_panics("%n, which is still used", || old.erase_if_unused());
    });
}

#[test]
fn a_builder_needs_a_live_anchor() {
    with_fixture(|t| {
        let (b, i, anchor) = (t.builder, t.parameter("i"), t.instruction("unused"));
        assert_panics("no anchor", || b.binary(Opcode::Add, i, i));
        assert_panics("no anchor", || b.load(i.ty(), t.variable("g").value()));
        let address = b.cast(Opcode::PtrToInt, t.variable("g").value(), i.ty());
        assert_panics("no anchor", || b.binary(Opcode::UDiv, address, address));
        b.before(anchor, || {
            b.before(t.instruction("called"), || anchor.erase());
            assert_panics("used after it was erased", || b.freeze(i));
        });
    });
}

#[test]
fn a_builder_follows_its_anchor_to_another_block() {
    with_fixture(|t| {
        t.build(|b| {
            let tail = t.instruction("unused").split_block_before("tail");
            assert!(b.freeze(t.parameter("i")).as_instruction().unwrap().block() == tail);
        });
        t.module.verify().unwrap();
    });
}

#[test]
fn a_half_built_function_is_not_handed_to_llvm() {
    with_fixture(|t| {
        let (callee, phi) = (t.function("callee"), t.instruction("merged"));
        let empty = callee.append_block("empty");
        assert_panics("without a terminator", || t.call("called").inline());
        assert_panics("without a terminator", || callee.erase_unreachable_blocks());
        assert_panics("no terminator", || empty.successors());
        assert_panics("no entry for", || phi.block().remove_predecessor(phi.block()));
        assert_panics("before a phi", || phi.split_block_before(""));
        phi.block().remove_predecessor(t.instruction("lost").block());
        assert_panics("phi that does not match", || t.function("f").erase_unreachable_blocks());
    });
}

#[test]
fn threads_do_not_invalidate_each_others_handles() {
    let work = || {
        with_fixture(|t| {
            let kept = t.parameter("i");
            for _ in 0..200 {
                with_fixture(|other| Global::erase_all(&other.module.globals()));
                assert_eq!(kept.name(), "i");
            }
        })
    };
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(work)));
}
