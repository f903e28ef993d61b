//! The analyses that a pass can ask for, from inside a pass manager.

mod common;

use std::cell::Cell;
use std::rc::Rc;

use common::{TestPass, machine};
use gpupasses_bridge::analysis::{KnownBits, LoopId};
use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::{Block, Function, Instruction, OwnedContext, OwnedModule, Value};
use gpupasses_bridge::machine::OwnedMachine;
use gpupasses_bridge::pipeline::run_pipeline;

type Check = for<'c> fn(Host<'c>, Function<'c>);

/// Runs `check` on `@f` as a module pass and as a function pass, each time with LLVM's own results
/// already cached. A panic is the error.
fn try_in_pass(ir: &str, machine: Option<&OwnedMachine>, check: Check) -> Result<(), String> {
    let cached = "require<domtree>,require<loops>,require<scalar-evolution>,require<uniformity>";
    for pipeline in [format!("function({cached}),test"), format!("function({cached},test)")] {
        let context = OwnedContext::default();
        let module = OwnedModule::parse(context.get(), "test", ir.as_bytes()).unwrap();
        let (module, machine) = (module.get(), machine.map(OwnedMachine::get));
        if let Some(machine) = machine {
            module.set_triple(&machine.triple());
            machine.set_data_layout_of(module);
        }
        module.verify().unwrap();
        let runs = Rc::new(Cell::new(0));
        let counter = runs.clone();
        let pass = TestPass::new(move |host, module| {
            counter.set(counter.get() + 1);
            check(host, module.function("f").unwrap());
        });
        catch_errors(context.get(), || run_pipeline(&pass, module, machine, &pipeline))?.unwrap();
        assert_eq!(runs.get(), 1);
    }
    Ok(())
}

fn in_pass(ir: &str, check: Check) {
    try_in_pass(ir, None, check).unwrap();
}

fn block<'c>(function: Function<'c>, name: &str) -> Block<'c> {
    function.blocks().find(|block| block.value().name() == name).unwrap()
}

fn value<'c>(function: Function<'c>, name: &str) -> Value<'c> {
    let mut values = function.instructions().map(Value::from).chain(function.parameters());
    values.find(|value| value.name() == name).unwrap()
}

fn instruction<'c>(function: Function<'c>, name: &str) -> Instruction<'c> {
    value(function, name).as_instruction().unwrap()
}

fn names<'c>(blocks: impl IntoIterator<Item = Block<'c>>) -> String {
    let mut names: Vec<_> = blocks.into_iter().map(|block| block.value().name()).collect();
    names.sort();
    names.join(" ")
}

const NEST: &str = r#"
define void @f(i32 %n, i1 %c) {
entry:
  %limit = and i32 %n, 15
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %inner ]
  %j1 = add nuw i32 %j, 1
  %again = icmp ult i32 %j, %limit
  br i1 %again, label %inner, label %latch
latch:
  %i1 = add nuw i32 %i, 1
  %more = icmp ult i32 %i1, 10
  br i1 %more, label %outer, label %between, !llvm.loop !0
between:
  br i1 %c, label %spin, label %end
spin:
  br i1 %c, label %spin, label %spin_more
spin_more:
  br i1 %c, label %spin, label %end
dead:
  br label %end
end:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}"#;

#[test]
fn loops_have_their_nest_and_their_blocks() {
    in_pass(NEST, |host, f| {
        let loops = host.loops(f);
        assert_eq!(names(loops.iter().map(|each| each.header())), "inner outer spin");
        assert!(loops.containing(block(f, "between")).is_none());
        let [outer, inner, spin] =
            ["latch", "inner", "spin"].map(|name| loops.containing(block(f, name)).unwrap());

        assert!(outer.parent().is_none() && inner.parent().unwrap().header() == outer.header());
        assert_eq!(names(outer.children().map(|child| child.header())), "inner");
        assert_eq!(inner.children().count() + spin.children().count(), 0);
        assert_eq!(names(outer.blocks().to_vec()), "inner latch outer");
        assert_eq!(names(outer.latches().to_vec()), "latch");
        assert_eq!(names(outer.exits().to_vec()), "between");
        assert_eq!(names(outer.preheader()), "entry");
        assert_eq!(names(spin.latches().to_vec()), "spin spin_more");
        assert_eq!(names(spin.preheader()), "");

        let invariant = |name| [outer, inner].map(|each| each.is_invariant(value(f, name)));
        assert_eq!(invariant("n"), [true, true]);
        assert_eq!(invariant("limit"), [true, true]);
        assert_eq!(invariant("i"), [false, true]);
        assert_eq!(invariant("j1"), [false, false]);
    });
}

#[test]
fn trip_counts_are_exact_or_bounded_or_unknown() {
    in_pass(NEST, |host, f| {
        let loops = host.loops(f);
        let counts = ["outer", "inner", "spin"].map(|name| {
            let found = loops.containing(block(f, name)).unwrap();
            (found.trip_count(), found.max_trip_count())
        });
        assert_eq!(counts, [(Some(10), Some(10)), (None, Some(16)), (None, None)]);
    });
}

#[test]
fn loop_options_are_added_and_removed() {
    in_pass(NEST, |host, f| {
        let loops = host.loops(f);
        let outer = loops.containing(block(f, "outer")).unwrap();
        outer.set_id(LoopId::edit(f.context(), outer.id(), &[], &["added"]));
        let has = |wanted: &str| outer.id().unwrap().has_option(|name| name == wanted);
        assert!(has("added") && has("llvm.loop.mustprogress") && !has("other"));
        assert!(LoopId::edit(f.context(), outer.id(), &["added", "llvm."], &[]).is_none());
    });
}

#[test]
fn dominators_follow_the_paths() {
    in_pass(NEST, |host, f| {
        let tree = host.dominators(f);
        let above = |name| names(f.blocks().filter(|&each| tree.dominates(each, block(f, name))));
        assert_eq!(above("inner"), "entry inner outer");
        assert_eq!(above("end"), "between end entry inner latch outer");
        assert_eq!(above("dead"), names(f.blocks()));
        assert_eq!(names(tree.immediate_dominator(block(f, "end"))), "between");
        assert_eq!(names(tree.immediate_dominator(block(f, "entry"))), "");
        assert_eq!(names(f.blocks().filter(|&each| !tree.is_reachable(each))), "dead");
    });
}

#[test]
fn known_bits_come_from_operations_and_assumptions() {
    let ir = "declare void @llvm.assume(i1)
        define void @f(i16 %x, i32 %y, float %real, i1 %c) {
          %wide = zext i16 %x to i64
          %shifted = shl i64 %wide, 2
          %odd = or i64 %shifted, 1
          %signed = sext i16 %x to i128
          br i1 %c, label %assumed, label %end
        assumed:
          %small = icmp ult i32 %y, 256
          call void @llvm.assume(i1 %small)
          br label %end
        end:
          ret void
        }";
    in_pass(ir, |host, f| {
        let queries =
            [("odd", "end"), ("signed", "end"), ("y", "assumed"), ("y", "end"), ("real", "end")]
                .map(|(name, at)| (value(f, name), block(f, at).terminator()));
        let known = |zeros, ones, leading_zeros, sign_bits| {
            Some(KnownBits { zeros, ones, leading_zeros, sign_bits })
        };
        let expected = [
            known(!0x3_FFFD, 1, 46, 46),
            known(0, 0, 0, 113),
            known(0xFFFF_FF00, 0, 24, 24),
            known(0, 0, 0, 1),
            None,
        ];
        assert_eq!(host.known_bits(f, &queries), expected);
    });
}

/// A kernel whose loop counts uniformly, and which each thread leaves at its own index.
fn kernel(convention: &str, thread_id: &str) -> String {
    format!(
        "declare i32 @{thread_id}()
        define {convention} void @f(i32 %n) {{
        entry:
          %id = call i32 @{thread_id}()
          %twice = mul i32 %n, 2
          %mixed = add i32 %twice, %id
          %is_empty = icmp eq i32 %twice, 0
          br i1 %is_empty, label %end, label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, %id
          br i1 %more, label %loop, label %after
        after:
          %last = mul i32 %next, 3
          br label %end
        end:
          ret void
        }}"
    )
}

#[test]
fn thread_ids_diverge_and_kernel_arguments_do_not() {
    let targets = [
        ("nvptx64-nvidia-cuda", "sm_90", "ptx_kernel", "llvm.nvvm.read.ptx.sreg.tid.x"),
        ("amdgcn-amd-amdhsa", "gfx90a", "amdgpu_kernel", "llvm.amdgcn.workitem.id.x"),
    ];
    for (triple, cpu, convention, thread_id) in targets {
        let machine = machine(triple, cpu);
        let in_kernel: Check = |host, f| {
            let uniformity = host.uniformity(f);
            let is_uniform = |name| uniformity.is_uniform(value(f, name));
            assert_eq!(["n", "twice", "next"].map(is_uniform), [true; 3]);
            assert_eq!(["id", "mixed", "last"].map(is_uniform), [false; 3]);
            assert!(uniformity.has_uniform_branch(block(f, "entry")));
            assert!(!uniformity.has_uniform_branch(block(f, "loop")));
            assert!(uniformity.is_uniform_operand(instruction(f, "more"), 0));
            assert!(!uniformity.is_uniform_operand(instruction(f, "last"), 0));
        };
        try_in_pass(&kernel(convention, thread_id), Some(&machine), in_kernel).unwrap();

        let argument_diverges: Check =
            |host, f| assert!(!host.uniformity(f).is_uniform(value(f, "n")));
        try_in_pass(&kernel("", thread_id), Some(&machine), argument_diverges).unwrap();
    }
}

#[test]
fn without_a_machine_only_constants_are_uniform() {
    in_pass(&kernel("ptx_kernel", "llvm.nvvm.read.ptx.sreg.tid.x"), |host, f| {
        let uniformity = host.uniformity(f);
        assert!(!uniformity.is_uniform(value(f, "id")));
        assert!(!uniformity.has_uniform_branch(block(f, "loop")));
        assert!(uniformity.is_uniform_operand(instruction(f, "twice"), 1));
    });
}

#[test]
fn asking_again_after_a_change_gives_fresh_results() {
    in_pass(NEST, |host, f| {
        let outer = block(f, "outer");
        let trips = || host.loops(f).containing(outer).unwrap().trip_count();
        assert_eq!(trips(), Some(10));
        instruction(f, "more").set_operand(1, instruction(f, "limit").operand(1));
        assert_eq!(trips(), Some(15));

        let tail = instruction(f, "more").split_block_before("tail");
        assert_eq!(names(host.loops(f).containing(outer).unwrap().latches().to_vec()), "tail");
        assert_eq!(names(host.dominators(f).immediate_dominator(tail)), "latch");

        // Both edges from `between` now lead to `end`, so the last loop can be erased.
        let branch = block(f, "between").terminator();
        for index in [1, 2] {
            branch.set_operand(index, block(f, "end").value());
        }
        f.erase_unreachable_blocks();
        assert_eq!(names(host.loops(f).iter().map(|each| each.header())), "inner outer");
    });
}

#[test]
fn what_an_analysis_cannot_know_is_a_panic() {
    let error = |check: Check| try_in_pass(NEST, None, check).unwrap_err();
    let old_loops = error(|host, f| {
        let loops = host.loops(f);
        loops.containing(instruction(f, "more").split_block_before(""));
    });
    assert!(old_loops.contains("newer than the loops"), "{old_loops}");
    let old_tree = error(|host, f| {
        let tree = host.dominators(f);
        tree.is_reachable(instruction(f, "more").split_block_before(""));
    });
    assert!(old_tree.contains("newer than the dominator tree"), "{old_tree}");
    let half_built = error(|host, f| {
        f.append_block("empty");
        host.dominators(f);
    });
    assert!(half_built.contains("are complete"), "{half_built}");
}
