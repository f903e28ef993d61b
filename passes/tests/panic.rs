//! A pass that panics must fail the build, not abort the host.

use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::{Function, Module, OwnedContext, OwnedModule};
use gpupasses_bridge::plugin::{ExtensionPoint, Plugin, Runnable, run_pipeline};

gpupasses_bridge::link_llvm!();

struct Faulty;

impl Runnable for Faulty {
    fn name(&self) -> &'static str {
        "faulty"
    }

    fn pipeline_text(&self) -> &str {
        self.name()
    }

    fn run<'c>(&self, _: Host<'c>, _: Module<'c>, _: Option<Function<'c>>) -> bool {
        panic!("a broken assumption")
    }
}

impl Plugin for Faulty {
    fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name())
    }

    fn parse(&self, text: &str, _: bool) -> Option<Box<dyn Runnable>> {
        (text == self.name()).then(|| Box::new(Self) as _)
    }

    fn pass_at(&self, _: ExtensionPoint) -> Option<Box<dyn Runnable>> {
        None
    }
}

#[test]
fn a_panic_becomes_a_diagnostic() {
    for pipeline in ["faulty", "function(faulty)"] {
        let context = OwnedContext::default();
        let module =
            OwnedModule::parse(context.get(), "test", b"define void @f() { ret void }").unwrap();
        let run = || run_pipeline(&Faulty, module.get(), None, Some(pipeline));
        let error = catch_errors(context.get(), run).unwrap_err();
        assert!(error.contains("faulty: internal error: a broken assumption"), "{error}");
        module.get().verify().unwrap();
    }
}
