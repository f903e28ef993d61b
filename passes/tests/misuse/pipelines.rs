//! Handles across runs of LLVM's passes, and of ours.

use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::ir::*;
use gpupasses_bridge::machine::CodeKind;
use gpupasses_bridge::pipeline::run_pipeline;

use crate::common::{TestPass, machine};
use crate::{assert_panics, with_fixture};

#[track_caller]
fn assert_reports(pipeline: &str, expected: &str, pass: TestPass) {
    with_fixture(|t| {
        let run = || run_pipeline(&pass, t.module, None, pipeline);
        let error = catch_errors(t.context(), run).unwrap_err();
        assert!(error.contains(&format!("internal error: {expected}")), "{error}");
    });
}

fn unused_add(module: Module) -> Instruction {
    module.function("f").unwrap().instructions().find(|add| add.name() == "unused").unwrap()
}

#[test]
fn optimizing_a_function_erases_instructions() {
    let pass = TestPass::new(|host, module| {
        let add = unused_add(module);
        host.optimize(&[add.function()], "dce");
        add.erase();
    });
    assert_reports("test", "a value is used after it was erased", pass);
}

#[test]
fn a_step_invalidates_only_what_it_erases() {
    let pass = TestPass::new(|host, module| {
        let add = unused_add(module);
        let function = add.function();
        host.run_step(module, TestPass::new(|_, module| unused_add(module).erase()));
        assert_eq!(function.name(), "f");
        add.erase();
    });
    assert_reports("test", "a value is used after it was erased", pass);
}

#[test]
fn a_function_pass_cannot_erase_its_function() {
    let pass = TestPass::new(|_, module| Global::erase_all(&module.globals()));
    assert_reports("function(test)", "a function pass cannot erase its function", pass);
}

#[test]
fn a_pipeline_invalidates_every_handle() {
    with_fixture(|t| {
        let add = t.instruction("unused");
        run_pipeline(&TestPass::new(|_, _| ()), t.module, None, "dce").unwrap();
        assert_panics("after LLVM's passes ran", || add.name());
    });
}

#[test]
fn a_back_end_takes_only_valid_ir_and_invalidates_every_handle() {
    let machine = machine("nvptx64-nvidia-cuda", "sm_90");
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
