//! The context of a running pass, through which it walks and rewrites the IR and reports problems.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;
use std::ffi::CStr;

use gpupasses_bridge::diagnostics::{self, RemarkKind, Severity};
use gpupasses_bridge::host::Host;
use gpupasses_bridge::ir::{Builder, Call, Function, Instruction, Module, Value};

use crate::analysis::amdgpu_wave_size::WaveSizes;
use crate::framework::options::Options;
use crate::framework::placement::Placement;
use crate::framework::report::{Problem, Site};
use crate::target::{Gpu, Target};

pub struct Cx<'c> {
    pub module: Module<'c>,
    pub gpu: Gpu,
    pub options: &'c Options,
    pub builder: Builder<'c>,
    /// The pass manager, which has the analyses: loops, dominators, known bits and uniformity.
    pub host: Host<'c>,
    pub placement: Placement,
    /// Why the vendor's math library was not found, or `None` if it was. Set by the first search.
    pub missing_math_library: OnceCell<Option<String>>,
    pub(super) pass_name: &'static CStr,
    pub(super) is_required: bool,
    /// In a function pipeline, the function that the pass runs on.
    pub(super) current_function: Option<Function<'c>>,
    /// Whether a pass that this one ran as a step has reported an error.
    pub(super) step_failed: &'c Cell<bool>,
    pub(super) deferred: RefCell<Deferred<'c>>,
}

/// The work that waits until the pass has returned.
#[derive(Default)]
pub(super) struct Deferred<'c> {
    pub problems: Vec<Problem<'c>>,
    /// Declarations to erase if they are unused by then.
    pub declarations: HashSet<Function<'c>>,
}

impl<'c> Cx<'c> {
    /// The definitions that the pass may change. An optional pass gets no `optnone` function.
    pub fn functions(&self) -> Vec<Function<'c>> {
        let mut functions = self
            .current_function
            .map_or_else(|| self.module.definitions(), |function| vec![function]);
        functions.retain(|function| self.is_required || !function.has_flag("optnone"));
        functions
    }

    /// False in a function pipeline, where the pass may change only the body of one function.
    pub fn is_module_pass(&self) -> bool {
        self.current_function.is_none()
    }

    pub fn wave_sizes(&self) -> WaveSizes<'c> {
        WaveSizes::new(self.module, self.gpu, self.options.size)
    }

    pub fn target(&self, function: Function<'c>) -> Target {
        Target::of(self.gpu, function)
    }

    /// The target that the back end will take, as far as it is known. NVPTX ignores a function's
    /// processor and features for those of the machine.
    pub fn compiled_target(&self, function: Function<'c>) -> Target {
        match &self.placement.code_generator {
            Some(machine) if self.gpu == Gpu::Nvptx => {
                self.target(function).moved_to(&machine.cpu, &[&machine.features])
            }
            _ => self.target(function),
        }
    }

    /// Replaces each instruction for which `choose` returns a plan by the value that `emit`
    /// builds in its place, and says whether there was any.
    pub fn rewrite<Plan>(
        &self,
        mut choose: impl FnMut(Instruction<'c>) -> Option<Plan>,
        mut emit: impl FnMut(Instruction<'c>, Plan) -> Value<'c>,
    ) -> bool {
        let mut changed = false;
        for function in self.functions() {
            let chosen: Vec<_> =
                function.instructions().filter_map(|old| Some((old, choose(old)?))).collect();
            if !chosen.is_empty() {
                function.hoist_convergence_tokens();
            }
            // Backwards, so that splitting a block moves each instruction only once.
            for (old, plan) in chosen.into_iter().rev() {
                let old = old.as_call().map_or(old, |call| *call.without_unwinding());
                self.replace(old, self.builder.before(old, || emit(old, plan)));
                changed = true;
            }
        }
        changed
    }

    /// The same, for calls alone. An `invoke` has become a call by the time `emit` sees it.
    pub fn rewrite_calls<Plan>(
        &self,
        mut choose: impl FnMut(Call<'c>) -> Option<Plan>,
        mut emit: impl FnMut(Call<'c>, Plan) -> Value<'c>,
    ) -> bool {
        self.rewrite(
            |old| choose(old.as_call()?),
            |old, plan| emit(old.as_call().expect("only calls are chosen"), plan),
        )
    }

    /// The same, for calls of the intrinsics that `is_wanted` picks by name. Most modules declare
    /// none of them, and are not walked.
    pub fn rewrite_intrinsics<Plan>(
        &self,
        is_wanted: impl Fn(&str) -> bool,
        mut choose: impl FnMut(Call<'c>) -> Option<Plan>,
        emit: impl FnMut(Call<'c>, Plan) -> Value<'c>,
    ) -> bool {
        let is_called = |call: &Call| call.intrinsic().is_some_and(&is_wanted);
        self.may_call(&is_wanted)
            && self.rewrite_calls(|call| choose(Some(call).filter(is_called)?), emit)
    }

    /// False if the module declares no intrinsic that `is_wanted` picks. Always true in a function
    /// pipeline, where walking one function is cheaper than searching all declarations.
    pub fn may_call(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        let is_declared =
            || self.module.functions().into_iter().filter_map(Function::intrinsic).any(is_wanted);
        !self.is_module_pass() || is_declared()
    }

    /// Erases `old`, and gives its uses and its name to `new`. If `old` has no result, `new`
    /// is ignored.
    pub fn replace(&self, old: Instruction<'c>, new: Value<'c>) {
        if old.ty() != self.module.context().void() {
            if new.as_instruction().is_some() && new.name().is_empty() {
                new.take_name_of(old.value());
            }
            // In unreachable code an instruction may be its own operand.
            old.replace_uses_with(if new == old.value() { old.ty().poison() } else { new });
        }
        self.erase(old);
    }

    /// Erases an unused instruction and, after the pass, the declaration that only it called.
    pub fn erase(&self, old: Instruction<'c>) {
        if let Some(callee) = old.as_call().and_then(|call| call.callee()) {
            self.erase_later_if_unused(callee);
        }
        old.erase();
    }

    /// Erases a declaration after the pass, if it is unused by then. The pass must not erase it too.
    pub fn erase_later_if_unused(&self, function: Function<'c>) {
        if function.is_declaration() {
            self.deferred.borrow_mut().declarations.insert(function);
        }
    }

    /// The same, for a function whose body has moved to `new`. Problems in `old` now belong to `new`.
    pub fn retire(&self, old: Function<'c>, new: Function<'c>) {
        for problem in &mut self.deferred.borrow_mut().problems {
            if problem.site.owner == Some(*old) {
                problem.site.owner = Some(*new);
            }
        }
        self.erase_later_if_unused(old);
    }

    /// Fails the build once the pass has returned, unless `site` is dead code, which is then
    /// deleted. The message says what is wrong and what to do about it.
    pub fn refuse(&self, site: impl Into<Site<'c>>, message: impl ToString) {
        let problem = Problem { site: site.into(), message: message.to_string() };
        self.deferred.borrow_mut().problems.push(problem);
    }

    /// Refuses what a later link or a newer back end might still resolve, unless `no-verify` is set.
    pub fn refuse_unless_waived(&self, site: impl Into<Site<'c>>, message: impl ToString) {
        if !self.options.no_verify {
            self.refuse(site, message);
        }
    }

    pub fn warn(&self, site: impl Into<Site<'c>>, message: impl ToString) {
        if !self.placement.suppresses_warnings {
            self.emit_warning(site.into(), message.to_string());
        }
    }

    /// Warns of what a later run would no longer see. The module flag `key` records that it has.
    pub fn warn_once(&self, key: &str, site: impl Into<Site<'c>>, message: impl ToString) {
        if self.module.flag(key).is_none() {
            self.module.raise_flag(key);
            self.emit_warning(site.into(), message.to_string());
        }
    }

    fn emit_warning(&self, site: Site<'c>, message: String) {
        let pass = self.pass_name.to_string_lossy();
        Problem { site, message }.emit(self.module, &pass, Severity::Warning);
    }

    /// Tells `-pass-remarks` what the pass did.
    pub fn remark(&self, site: impl Into<Site<'c>>, message: impl FnOnce() -> String) {
        self.emit_remark(site.into(), RemarkKind::Passed, message);
    }

    /// Tells `-pass-remarks-missed` what the pass could not do.
    pub fn missed(&self, site: impl Into<Site<'c>>, message: impl FnOnce() -> String) {
        self.emit_remark(site.into(), RemarkKind::Missed, message);
    }

    fn emit_remark(&self, site: Site<'c>, kind: RemarkKind, message: impl FnOnce() -> String) {
        if let Some(function) = site.function().filter(|function| !function.is_declaration())
            && diagnostics::remarks_wanted(self.module.context())
        {
            diagnostics::remark(self.pass_name, function, site.location, kind, &message());
        }
    }
}
