//! A panic in anything that LLVM calls must not abort the host.

use std::cell::Cell;
use std::ffi::CStr;

use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::{Function, Module, OwnedContext, OwnedModule};
use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::{Machine, OwnedMachine};
use gpupasses_bridge::pipeline::run_pipeline;
use gpupasses_bridge::plugin::{
    ExtensionPoint, Loadable, Plugin, Runnable, before_code_generation,
};
use gpupasses_bridge::process::start_back_ends;

gpupasses_bridge::link_llvm!();

thread_local! {
    /// The callback that is to panic, and whether it has.
    static FAULT: Cell<(&'static str, bool)> = const { Cell::new(("", false)) };
}

fn enter(callback: &'static str) {
    if FAULT.get().0 == callback {
        FAULT.set((callback, true));
        panic!("a bug in {callback}");
    }
}

struct FaultyPass;

impl Runnable for FaultyPass {
    fn name(&self) -> &'static str {
        enter("name");
        "faulty"
    }

    fn pipeline_text(&self) -> &str {
        "faulty"
    }

    fn is_required(&self) -> bool {
        true
    }

    fn run<'c>(&self, _: Host<'c>, _: Module<'c>, _: Option<Function<'c>>) -> bool {
        enter("run");
        false
    }
}

impl Drop for FaultyPass {
    fn drop(&mut self) {
        enter("drop");
    }
}

struct FaultyPlugin;

impl Plugin for FaultyPlugin {
    fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        enter("pass_names");
        std::iter::once("faulty")
    }

    fn parse(&self, text: &str, _: bool) -> Option<Box<dyn Runnable>> {
        (text == "faulty").then(|| {
            enter("parse");
            Box::new(FaultyPass) as _
        })
    }

    fn passes_at(&self, _: ExtensionPoint, _: OptLevel) -> Vec<Box<dyn Runnable>> {
        enter("passes_at");
        Vec::new()
    }
}

impl Loadable for FaultyPlugin {
    const NAME: &'static CStr = c"faulty";
    const VERSION: &'static CStr = c"0";

    fn instance() -> &'static Self {
        enter("instance");
        &Self
    }

    fn before_code_generation(&self, _: Module, _: Machine) -> Self {
        enter("before_code_generation");
        Self
    }
}

/// The errors that `work` reports when `callback` panics.
fn with_fault(callback: &'static str, work: impl FnOnce(Module)) -> Result<(), String> {
    FAULT.set((callback, false));
    let context = OwnedContext::default();
    let ir = b"define void @f() { ret void }";
    let module = OwnedModule::parse(context.get(), "test", ir).unwrap();
    let outcome = catch_errors(context.get(), || work(module.get()));
    assert!(FAULT.get().1, "{callback} was not called");
    module.get().verify().unwrap();
    outcome
}

fn in_pipeline(callback: &'static str, pipeline: &str) -> Result<(), String> {
    with_fault(callback, |module| run_pipeline(&FaultyPlugin, module, None, pipeline).unwrap())
}

#[test]
fn a_panic_in_a_pass_fails_the_build() {
    for pipeline in ["faulty", "function(faulty)"] {
        let error = in_pipeline("run", pipeline).unwrap_err();
        assert!(error.contains("faulty: internal error: a bug in run"), "{error}");
    }
}

#[test]
fn a_panic_while_the_pipeline_is_built_fails_the_build() {
    let cases = [
        ("parse", "faulty"),
        ("parse", "function(faulty)"),
        ("name", "faulty"),
        ("passes_at", "default<O2>"),
    ];
    for (callback, pipeline) in cases {
        let error = in_pipeline(callback, pipeline).unwrap_err();
        assert!(error.contains(&format!("internal error: a bug in {callback}")), "{error}");
    }
}

#[test]
fn a_panic_that_cannot_affect_the_code_fails_nothing() {
    in_pipeline("pass_names", "faulty").unwrap();
    in_pipeline("drop", "faulty").unwrap();
}

#[test]
fn a_panic_before_code_generation_fails_the_build() {
    start_back_ends();
    let machine = OwnedMachine::new("nvptx64-nvidia-cuda", "sm_90", "", 2).unwrap();
    for callback in ["instance", "before_code_generation", "passes_at"] {
        let hook = |module: Module| before_code_generation::<FaultyPlugin>(module, machine.get());
        let error = with_fault(callback, hook).unwrap_err();
        assert!(error.contains(&format!("internal error: a bug in {callback}")), "{error}");
    }
}
