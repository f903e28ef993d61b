//! One use of a pass in a pipeline, and what happens around each run of it.

use std::cell::Cell;

use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::{Function, Module, OwnedBuilder};
use gpupasses_bridge::plugin::{Runnable, defuse};

use crate::framework::context::Cx;
use crate::framework::options::Options;
use crate::framework::registry::Pass;
use crate::framework::report::{self, Problem, Site};
use crate::target::Gpu;

/// What becomes of a module that has been refused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterError {
    /// clang, llc and lld go on into the back end, which must find nothing to crash on.
    EmptyModule,
    /// The caller reads the error before anything else happens.
    KeepModule,
}

/// What an invocation and all its steps have in common.
#[derive(Clone, Copy)]
pub struct Manner {
    pub after_error: AfterError,
    /// Whether the plugin placed it, not the user.
    pub is_inserted: bool,
    /// Whether another run in the same compile gives the warnings.
    pub is_quiet: bool,
    /// Whether the host has said that the back end runs next.
    pub precedes_code_generation: bool,
}

pub struct Invocation {
    pub pass: &'static Pass,
    pub manner: Manner,
    text: String,
    /// The pipeline parser cannot carry a message, so a bad parameter is reported by the run.
    options: Result<Options, String>,
    /// Whether the last run, or a step within it, ended in an error.
    failed: Cell<bool>,
}

impl Invocation {
    pub fn new(
        pass: &'static Pass,
        text: &str,
        options: Result<Options, String>,
        manner: Manner,
    ) -> Self {
        Self { pass, manner, text: text.to_owned(), options, failed: Cell::new(false) }
    }

    fn fail(&self, module: Module, only: Option<Function>, problems: &[Problem]) {
        self.failed.set(true);
        report::emit_error(module, self.pass.name(), problems);
        if self.manner.after_error == AfterError::EmptyModule {
            defuse(module, only);
        }
    }
}

impl Runnable for Invocation {
    fn name(&self) -> &'static str {
        self.pass.name()
    }

    fn pipeline_text(&self) -> &str {
        &self.text
    }

    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, only: Option<Function<'c>>) -> bool {
        self.failed.set(false);
        let gpu = Gpu::of(module);
        // An empty module is what an earlier error leaves behind.
        if self.manner.is_inserted && (gpu.is_none() || module.is_empty()) {
            return false;
        }
        let options = match &self.options {
            Ok(options) => options,
            Err(message) => {
                self.fail(
                    module,
                    only,
                    &[Problem { site: Site::default(), message: message.clone() }],
                );
                return true;
            }
        };
        let Some(gpu) = gpu else { return false };

        let builder = OwnedBuilder::new(module);
        let (builder, leftovers) = (builder.get(), Default::default());
        let cx = Cx { module, gpu, options, builder, host, only, invocation: self, leftovers };
        let mut changed = (self.pass.run)(&cx);
        log::trace!("{} {}", self.text, if changed { "made changes" } else { "changed nothing" });

        let mut leftovers = cx.leftovers.take();
        if only.is_none() {
            for declaration in leftovers.declarations {
                changed |= declaration.erase_if_unused();
            }
            if !leftovers.problems.is_empty() {
                changed |= report::drop_dead_offenders(module, &mut leftovers.problems);
            }
        }
        if leftovers.problems.is_empty() {
            return changed;
        }
        self.fail(module, only, &leftovers.problems);
        true
    }
}

/// A pass run by another.
struct Step<'a> {
    invocation: &'a Invocation,
    changed: &'a Cell<bool>,
}

impl Runnable for Step<'_> {
    fn name(&self) -> &'static str {
        self.invocation.name()
    }

    fn pipeline_text(&self) -> &str {
        self.invocation.pipeline_text()
    }

    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, only: Option<Function<'c>>) -> bool {
        self.changed.set(self.invocation.run(host, module, only));
        self.changed.get()
    }
}

impl Cx<'_> {
    /// Runs `passes` with this pass's parameters, and none after one has failed. Says whether
    /// any changed the module.
    pub fn run_steps(&self, passes: &[&'static Pass]) -> bool {
        let outer = self.invocation;
        let mut changed = false;
        for pass in passes {
            if outer.failed.get() {
                break;
            }
            let options = Ok(self.options.clone());
            let invocation = Invocation::new(pass, pass.name(), options, outer.manner);
            let step_changed = Cell::new(true);
            self.host
                .run_step(self.module, Step { invocation: &invocation, changed: &step_changed });
            outer.failed.set(invocation.failed.get());
            changed |= step_changed.get();
        }
        changed
    }
}
