//! Handles across runs of LLVM's passes, and of ours.

use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::*;
use gpupasses_bridge::machine::{CodeKind, OwnedMachine};
use gpupasses_bridge::plugin::{ExtensionPoint, Plugin, Runnable, run_pipeline};
use gpupasses_bridge::process::start_back_ends;

use crate::{assert_panics, with_fixture};

/// A pass called `test`, and a plugin that has only this pass.
#[derive(Clone, Copy)]
struct Test(for<'c> fn(Host<'c>, Module<'c>, Option<Function<'c>>));

impl Runnable for Test {
    fn name(&self) -> &'static str {
        "test"
    }

    fn pipeline_text(&self) -> &str {
        self.name()
    }

    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, only: Option<Function<'c>>) -> bool {
        self.0(host, module, only);
        true
    }
}

impl Plugin for Test {
    fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name())
    }

    fn parse(&self, text: &str, _: bool) -> Option<Box<dyn Runnable>> {
        (text == self.name()).then(|| Box::new(*self) as _)
    }

    fn pass_at(&self, _: ExtensionPoint) -> Option<Box<dyn Runnable>> {
        None
    }
}

#[track_caller]
fn assert_reports(pipeline: &str, expected: &str, pass: Test) {
    with_fixture(|t| {
        let run = || run_pipeline(&pass, t.module, None, Some(pipeline));
        let error = catch_errors(t.context(), run).unwrap_err();
        assert!(error.contains(&format!("internal error: {expected}")), "{error}");
    });
}

fn unused_add(module: Module) -> Instruction {
    module.function("f").unwrap().instructions().find(|add| add.name() == "unused").unwrap()
}

#[test]
fn optimizing_a_function_erases_instructions() {
    let pass = Test(|host, module, _| {
        let add = unused_add(module);
        host.optimize(&[add.function()], "dce");
        add.erase();
    });
    assert_reports("test", "a value is used after it was erased", pass);
}

#[test]
fn a_step_invalidates_only_what_it_erases() {
    let pass = Test(|host, module, _| {
        let add = unused_add(module);
        let function = add.function();
        host.run_step(module, Test(|_, module, _| unused_add(module).erase()));
        assert_eq!(function.name(), "f");
        add.erase();
    });
    assert_reports("test", "a value is used after it was erased", pass);
}

#[test]
fn a_function_pass_cannot_erase_its_function() {
    let pass = Test(|_, _, only| _ = only.unwrap().erase_if_unused());
    assert_reports("function(test)", "a function pass cannot erase its function", pass);
}

#[test]
fn a_pipeline_invalidates_every_handle() {
    with_fixture(|t| {
        let add = t.instruction("unused");
        run_pipeline(&Test(|_, _, _| ()), t.module, None, Some("dce")).unwrap();
        assert_panics("after LLVM's passes ran", || add.name());
    });
}

#[test]
fn a_back_end_takes_only_valid_ir_and_invalidates_every_handle() {
    start_back_ends();
    let machine = OwnedMachine::new("nvptx64-nvidia-cuda", "sm_90", "", 2).unwrap();
    with_fixture(|t| {
        let callee = t.function("callee");
        let block = callee.append_block("unfinished");
        let error = machine.get().emit(t.module, CodeKind::Assembly).unwrap_err();
        assert!(error.contains("does not have terminator"), "{error}");

        t.builder.start_block(block, None);
        Global::erase_all(&[*t.function("unwinds")]);
        machine.get().emit(t.module, CodeKind::Assembly).unwrap();
        assert_panics("after LLVM's passes ran", || callee.name());
    });
}
