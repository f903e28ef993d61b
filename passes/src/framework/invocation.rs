//! One use of a pass in a pipeline, and what happens around each run of it.

use std::cell::Cell;

use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::{Function, Module, OwnedBuilder};
use gpupasses_bridge::plugin::{Runnable, discard_ir};

use crate::framework::context::Cx;
use crate::framework::logging::log_message;
use crate::framework::options::Options;
use crate::framework::placement::{OnError, Placement};
use crate::framework::registry::Pass;
use crate::framework::report::{self, Problem, Site};
use crate::target::Gpu;

pub struct Invocation {
    pass: &'static Pass,
    placement: Placement,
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
        placement: Placement,
    ) -> Self {
        Self { pass, placement, text: text.to_owned(), options, failed: Cell::new(false) }
    }

    fn fail(&self, module: Module, function: Option<Function>, problems: &[Problem]) {
        self.failed.set(true);
        report::emit_error(module, self.pass.name(), problems);
        if self.placement.on_error == OnError::DiscardIr {
            discard_ir(module, function);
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

    fn is_required(&self) -> bool {
        self.pass.required
    }

    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, function: Option<Function<'c>>) -> bool {
        self.failed.set(false);
        let gpu = Gpu::of(module);
        // An empty module is what an earlier error leaves behind.
        if self.placement.is_inserted && (gpu.is_none() || module.is_empty()) {
            return false;
        }
        let options = match &self.options {
            Ok(options) => options,
            Err(message) => {
                self.fail(
                    module,
                    function,
                    &[Problem { site: Site::default(), message: message.clone() }],
                );
                return true;
            }
        };
        let Some(gpu) = gpu else { return false };
        if !self.pass.required && self.placement.level.speed == 0 {
            return false;
        }

        let builder = OwnedBuilder::new(module);
        let cx = Cx {
            module,
            gpu,
            options,
            builder: builder.get(),
            host,
            placement: self.placement.clone(),
            missing_math_library: Default::default(),
            pass_name: self.pass.name,
            is_required: self.pass.required,
            current_function: function,
            step_failed: &self.failed,
            deferred: Default::default(),
        };
        let mut changed = (self.pass.run)(&cx);
        log_message!(
            Trace,
            "{} {}",
            self.text,
            if changed { "made changes" } else { "changed nothing" }
        );

        let mut deferred = cx.deferred.take();
        if function.is_none() {
            for declaration in deferred.declarations {
                changed |= declaration.erase_if_unused();
            }
            if !deferred.problems.is_empty() {
                changed |= report::erase_dead_code_with_problems(module, &mut deferred.problems);
            }
        }
        if deferred.problems.is_empty() {
            return changed;
        }
        self.fail(module, function, &deferred.problems);
        true
    }
}

/// A pass that another pass runs.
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

    fn is_required(&self) -> bool {
        self.invocation.is_required()
    }

    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, function: Option<Function<'c>>) -> bool {
        // After a panic the IR has been discarded, which is a change.
        self.changed.set(true);
        self.changed.set(self.invocation.run(host, module, function));
        self.changed.get()
    }
}

impl Cx<'_> {
    /// Runs `passes` in order with this pass's parameters, up to the first error. Says whether
    /// any changed the module.
    pub fn run_steps(&self, passes: &[&'static Pass]) -> bool {
        let mut changed = false;
        for pass in passes {
            if self.step_failed.get() {
                break;
            }
            let options = Ok(self.options.clone());
            let invocation = Invocation::new(pass, pass.name(), options, self.placement.clone());
            // It stays false if LLVM skips the step.
            let step_changed = Cell::new(false);
            self.host
                .run_step(self.module, Step { invocation: &invocation, changed: &step_changed });
            self.step_failed.set(invocation.failed.get());
            changed |= step_changed.get();
        }
        changed
    }
}
