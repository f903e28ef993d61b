//! A plugin whose only pass is a closure.

use std::rc::Rc;
use std::sync::Once;

use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::{Function, Module};
use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::OwnedMachine;
use gpupasses_bridge::plugin::{ExtensionPoint, Plugin, Runnable};
use gpupasses_bridge::process::start_back_ends;

gpupasses_bridge::link_llvm!();

pub fn machine(triple: &str, cpu: &str) -> OwnedMachine {
    static STARTED: Once = Once::new();
    STARTED.call_once(start_back_ends);
    OwnedMachine::new(triple, cpu, "", 2).unwrap()
}

type Body = dyn for<'c> Fn(Host<'c>, Module<'c>);

/// Pipelines name it `test`.
#[derive(Clone)]
pub struct TestPass(Rc<Body>);

impl TestPass {
    pub fn new(body: impl for<'c> Fn(Host<'c>, Module<'c>) + 'static) -> Self {
        Self(Rc::new(body))
    }
}

impl Runnable for TestPass {
    fn name(&self) -> &'static str {
        "test"
    }

    fn pipeline_text(&self) -> &str {
        self.name()
    }

    fn is_required(&self) -> bool {
        true
    }

    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, _: Option<Function<'c>>) -> bool {
        self.0(host, module);
        true
    }
}

impl Plugin for TestPass {
    fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name())
    }

    fn parse(&self, text: &str, _: bool) -> Option<Box<dyn Runnable>> {
        (text == self.name()).then(|| Box::new(self.clone()) as _)
    }

    fn passes_at(&self, _: ExtensionPoint, _: OptLevel) -> Vec<Box<dyn Runnable>> {
        Vec::new()
    }
}
