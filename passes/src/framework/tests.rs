//! What a pass sees of the optimization level, and when an optional one is skipped.

use std::cell::RefCell;
use std::ffi::CStr;

use gpupasses_bridge::ir::{Module, OwnedContext, OwnedModule};
use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::{Machine, OwnedMachine};
use gpupasses_bridge::pipeline::run_pipeline;
use gpupasses_bridge::plugin::{
    ExtensionPoint, Loadable, Plugin, Runnable, before_code_generation,
};
use gpupasses_bridge::process::start_back_ends;

use super::context::Cx;
use super::invocation::Invocation;
use super::options::Options;
use super::placement::{OnError, Placement};
use super::registry::{Pass, Scope};

thread_local! {
    /// The level that each run saw, and a line with its pass and its functions.
    static RUNS: RefCell<Vec<(OptLevel, String)>> = const { RefCell::new(Vec::new()) };
}

const fn test_pass(name: &'static CStr, required: bool, run: fn(&Cx) -> bool) -> Pass {
    Pass { name, summary: "", parameters: &[], scope: Scope::Module, required, run }
}

static REQUIRED: Pass = test_pass(c"required", true, record);
static OPTIONAL: Pass = test_pass(c"optional", false, record);
static BOTH: Pass = test_pass(c"both", true, |cx| cx.run_steps(&[&REQUIRED, &OPTIONAL]));

fn record(cx: &Cx) -> bool {
    let functions: Vec<_> = cx.functions().iter().map(|function| function.name()).collect();
    let line = format!("{}: {}", cx.pass_name.to_string_lossy(), functions.join(" "));
    RUNS.with_borrow_mut(|runs| runs.push((cx.placement.level, line)));
    false
}

struct TestPlugin;

impl Plugin for TestPlugin {
    fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::empty()
    }

    fn parse(&self, _: &str, _: bool) -> Option<Box<dyn Runnable>> {
        None
    }

    fn passes_at(&self, point: ExtensionPoint, level: OptLevel) -> Vec<Box<dyn Runnable>> {
        let placement = Placement {
            level,
            on_error: OnError::KeepIr,
            is_inserted: true,
            suppresses_warnings: false,
            precedes_link: false,
            code_generator: None,
        };
        let points = [ExtensionPoint::Start, ExtensionPoint::Last, ExtensionPoint::BeforeCodeGen];
        let invocation = Invocation::new(&BOTH, "both", Ok(Options::default()), placement);
        points.contains(&point).then(|| Box::new(invocation) as _).into_iter().collect()
    }
}

impl Loadable for TestPlugin {
    const NAME: &'static CStr = c"test";
    const VERSION: &'static CStr = c"0";

    fn instance() -> &'static Self {
        &Self
    }

    fn before_code_generation(&self, _: Module, _: Machine) -> Self {
        Self
    }
}

/// Asserts that `work` runs the passes `times` times, as they should run at `level`.
fn assert_runs(level: OptLevel, times: usize, work: impl FnOnce(Module)) {
    let ir = r#"target triple = "nvptx64-nvidia-cuda"
        define void @plain() { ret void }
        define void @unoptimized() noinline optnone { ret void }"#;
    let context = OwnedContext::default();
    work(OwnedModule::parse(context.get(), "test", ir.as_bytes()).unwrap().get());
    let mut expected = vec![(level, "required: plain unoptimized".to_owned())];
    if level != OptLevel::O0 {
        expected.push((level, "optional: plain".to_owned()));
    }
    assert_eq!(RUNS.take(), vec![expected; times].concat());
}

#[test]
fn a_standard_pipeline_gives_its_level() {
    for level in ["0", "1", "2", "3", "s", "z"].map(|text| text.parse::<OptLevel>().unwrap()) {
        let pipeline = level.default_pipeline();
        assert_runs(level, 2, |module| run_pipeline(&TestPlugin, module, None, &pipeline).unwrap());
    }
}

#[test]
fn before_code_generation_the_machine_gives_its_level() {
    start_back_ends();
    for level in [OptLevel::O0, OptLevel::O1, OptLevel::O2, OptLevel::O3] {
        let machine = OwnedMachine::new("nvptx64", "", "", level.speed as u8).unwrap();
        assert_runs(level, 1, |module| before_code_generation::<TestPlugin>(module, machine.get()));
    }
}
