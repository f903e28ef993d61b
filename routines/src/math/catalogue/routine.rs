//! What the catalogue says of a routine: when it applies, how it is called, and how far it errs.

use std::ops::Deref;

use super::body::{Arguments, Types};
use super::table::Function;
use crate::math::Library;
use crate::numbers::{Approximation, Format, Hardware};

/// Where a routine ranks among the ways to compute a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// Built on NVIDIA's approximation instructions, and preferred to the back end's code and to
    /// libdevice.
    Tuned,
    /// Built from IEEE operations and other functions, for any GPU whose back end lacks it.
    Generic,
}

/// What a routine takes, and where its code goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Scalars, in a function of its own. The caller converts a 16-bit format to and from `float`.
    Outlined,
    /// Scalars, at the place of the call.
    Inline,
    /// Scalars or vectors, at the place of the call.
    InlineOnVectors,
    /// As a call of another function, of which it is this result. Both then share one call.
    ResultOf(Function, usize),
}

pub struct Properties {
    pub tier: Tier,
    pub formats: &'static [Format],
    pub form: Form,
    /// Whether it may be used only under `afn`.
    pub needs_afn: bool,
    /// An instruction that not every GPU has, on the format of the routine's operands.
    pub needs_instruction: Option<Approximation>,
    /// Whether it is wrong in a function that flushes subnormal numbers.
    pub needs_subnormals: bool,
    /// Whether its operations get the fast-math flags of the call.
    pub inherits_flags: bool,
    /// The greatest error on a GPU, in ULP from the exact value: 0.5 is correct rounding. It is
    /// infinite where the routine's description gives the error in other terms.
    pub error_bound: f64,
}

/// A correctly rounded, outlined routine on NVIDIA's approximations.
pub const fn tuned(formats: &'static [Format]) -> Properties {
    Properties {
        tier: Tier::Tuned,
        form: Form::Outlined,
        inherits_flags: false,
        ..generic(formats)
    }
}

/// The same under `afn`, where it is a few instructions with the hardware's own error.
pub const fn tuned_afn(formats: &'static [Format]) -> Properties {
    Properties { tier: Tier::Tuned, ..generic(formats) }.afn()
}

/// A correctly rounded, inline routine for any GPU.
pub const fn generic(formats: &'static [Format]) -> Properties {
    Properties {
        tier: Tier::Generic,
        formats,
        form: Form::Inline,
        needs_afn: false,
        needs_instruction: None,
        needs_subnormals: false,
        inherits_flags: true,
        error_bound: 0.5,
    }
}

impl Properties {
    pub(super) const fn within(self, error_bound: f64) -> Self {
        Self { error_bound, ..self }
    }

    pub(super) const fn unbounded(self) -> Self {
        self.within(f64::INFINITY)
    }

    pub(super) const fn afn(self) -> Self {
        Self { needs_afn: true, ..self.unbounded() }
    }

    pub(super) const fn on_vectors(self) -> Self {
        Self { form: Form::InlineOnVectors, inherits_flags: true, ..self }
    }

    pub(super) const fn result_of(self, function: Function, result: usize) -> Self {
        Self { form: Form::ResultOf(function, result), ..self }
    }

    pub(super) const fn needs(self, instruction: Approximation) -> Self {
        Self { needs_instruction: Some(instruction), ..self }
    }

    pub(super) const fn needs_subnormals(self) -> Self {
        Self { needs_subnormals: true, ..self }
    }

    pub(super) const fn without_flags(self) -> Self {
        Self { inherits_flags: false, ..self }
    }
}

/// What decides which of a function's routines a call gets.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub format: Format,
    pub afn: bool,
    pub flushes_subnormals: bool,
    pub has_instruction: &'a dyn Fn(Approximation, Format) -> bool,
}

/// One routine of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routine {
    pub function: Function,
    index: usize,
}

impl Deref for Routine {
    type Target = Properties;
    fn deref(&self) -> &Properties {
        &self.function.properties()[self.index]
    }
}

impl Routine {
    /// The format of the numbers that it takes and returns, when the function is called in `format`.
    pub fn operand_format(self, format: Format) -> Format {
        if self.form == Form::Outlined { format.widened() } else { format }
    }

    /// Computes the function's results from `operands`, which are as the routine's [`Form`] says.
    pub fn run<M: Hardware + Library>(
        self,
        machine: M,
        types: Types,
        operands: &[M::Value],
    ) -> Vec<M::Value> {
        match self.form {
            Form::ResultOf(whole, result) => vec![machine.call(whole, operands)[result]],
            _ => self
                .function
                .run(self.index, Arguments { machine, types, operands: operands.iter() }),
        }
    }
}

impl Function {
    /// All its routines, the preferred ones first.
    pub fn routines(self) -> impl Iterator<Item = Routine> {
        (0..self.properties().len()).map(move |index| Routine { function: self, index })
    }

    /// The first routine of `tier` that suits the `conditions`.
    pub fn routine(self, tier: Tier, conditions: Conditions) -> Option<Routine> {
        let Conditions { format, afn, flushes_subnormals, has_instruction } = conditions;
        // The vendor's fast form beats every accurate routine.
        let wants_approximation = afn && format == Format::Single && self.row().has_fast_form;
        self.routines().find(|routine| {
            routine.tier == tier
                && routine.formats.contains(&format)
                && if routine.needs_afn { afn } else { !wants_approximation }
                && routine.needs_instruction.is_none_or(|instruction| {
                    has_instruction(instruction, routine.operand_format(format))
                })
                && !(routine.needs_subnormals && flushes_subnormals)
        })
    }
}
