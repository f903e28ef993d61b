//! Turns the problems that a pass found into one diagnostic.

use std::collections::HashSet;
use std::fmt::Write;

use gpupasses_bridge::diagnostics::{Severity, diagnose};
use gpupasses_bridge::ir::{Call, Function, Global, Instruction, Location, Module, Variable};

use crate::analysis::liveness;
use crate::framework::demangle::demangled;

/// What a message is about. It outlives the instruction that it was made from.
#[derive(Clone, Copy, Default)]
pub struct Site<'c> {
    /// The function or variable, or none for the module as a whole.
    pub owner: Option<Global<'c>>,
    pub location: Option<Location<'c>>,
}

impl<'c> Site<'c> {
    pub fn function(self) -> Option<Function<'c>> {
        self.owner?.as_function()
    }
}

impl<'c> From<Global<'c>> for Site<'c> {
    fn from(global: Global<'c>) -> Self {
        Self { owner: Some(global), location: None }
    }
}

impl<'c> From<Function<'c>> for Site<'c> {
    fn from(function: Function<'c>) -> Self {
        (*function).into()
    }
}

impl<'c> From<Variable<'c>> for Site<'c> {
    fn from(variable: Variable<'c>) -> Self {
        (*variable).into()
    }
}

impl<'c> From<Instruction<'c>> for Site<'c> {
    fn from(instruction: Instruction<'c>) -> Self {
        Self { owner: Some(*instruction.function()), location: instruction.location() }
    }
}

impl<'c> From<Call<'c>> for Site<'c> {
    fn from(call: Call<'c>) -> Self {
        (*call).into()
    }
}

pub struct Problem<'c> {
    pub site: Site<'c>,
    pub message: String,
}

impl Problem<'_> {
    fn text(&self) -> String {
        demangled(&match self.site.owner {
            Some(owner) => format!("{}: {}", owner.value(), self.message),
            None => self.message.clone(),
        })
    }

    pub fn emit(&self, module: Module, pass: &str, severity: Severity) {
        let message = format!("{pass}: {}", self.text());
        diagnose(module, self.site.function(), self.site.location, severity, &message);
    }
}

/// Erases the unreachable functions and variables that have problems, since the back end would
/// still compile them, and drops those problems. Says whether there was any.
pub fn erase_dead_code_with_problems(module: Module, problems: &mut Vec<Problem>) -> bool {
    let live = liveness::live_globals(module);
    let is_dead = |owner: &Global| !live.contains(owner);
    let dead_owners: Vec<_> =
        problems.iter().filter_map(|problem| problem.site.owner).filter(is_dead).collect();
    problems.retain(|problem| !problem.site.owner.as_ref().is_some_and(is_dead));
    Global::erase_all(&liveness::with_all_users(&dead_owners));
    !dead_owners.is_empty()
}

/// Reports all `problems` as one error, since `opt` exits at the first.
pub fn emit_error(module: Module, pass: &str, problems: &[Problem]) {
    let mut seen = HashSet::new();
    let lines: Vec<String> = problems
        .iter()
        .map(|problem| match problem.site.location {
            Some(location) => format!("{location}: {}", problem.text()),
            None => problem.text(),
        })
        .filter(|line| seen.insert(line.clone()))
        .collect();
    let Some(first) = problems.first() else { return };
    if lines.len() == 1 {
        return first.emit(module, pass, Severity::Error);
    }
    let mut message = format!("{pass}: {} problems:", lines.len());
    for line in lines {
        let _ = write!(message, "\n  {line}");
    }
    diagnose(module, first.site.function(), first.site.location, Severity::Error, &message);
}
