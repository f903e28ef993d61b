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
    /// Built from correctly rounded IEEE operations and integer arithmetic alone, so that every
    /// machine gives the same bits.
    Portable,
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
    /// A source that only differs in its [primitives](crate::math) serves two tiers.
    pub tiers: &'static [Tier],
    pub formats: &'static [Format],
    pub form: Form,
    /// Whether it may be used only under `afn`.
    pub needs_afn: bool,
    /// An instruction that not every GPU has, on the format of the routine's operands.
    pub needs_instruction: Option<Approximation>,
    /// Whether its operations get the fast-math flags of the call.
    pub inherits_flags: bool,
    /// The greatest error on a GPU, in ULP from the exact value: 0.5 is correct rounding. It is
    /// infinite where the routine's description gives the error in other terms.
    pub error_bound: f64,
}

/// A correctly rounded, outlined routine on NVIDIA's approximations.
pub const fn tuned(formats: &'static [Format]) -> Properties {
    Properties {
        tiers: &[Tier::Tuned],
        form: Form::Outlined,
        inherits_flags: false,
        ..generic(formats)
    }
}

/// The same without them.
pub const fn portable(formats: &'static [Format]) -> Properties {
    Properties { tiers: &[Tier::Portable], ..tuned(formats) }
}

/// Both, from one source.
pub const fn shared(formats: &'static [Format]) -> Properties {
    Properties { tiers: &[Tier::Tuned, Tier::Portable], ..tuned(formats) }
}

/// A tuned routine under `afn`, where it is a few instructions with the hardware's own error.
pub const fn tuned_afn(formats: &'static [Format]) -> Properties {
    Properties { tiers: &[Tier::Tuned], ..generic(formats) }.afn()
}

/// A correctly rounded, inline routine for any GPU.
pub const fn generic(formats: &'static [Format]) -> Properties {
    Properties {
        tiers: &[Tier::Generic],
        formats,
        form: Form::Inline,
        needs_afn: false,
        needs_instruction: None,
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

    pub(super) const fn without_flags(self) -> Self {
        Self { inherits_flags: false, ..self }
    }
}

/// What decides which of a function's routines a call gets.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub format: Format,
    pub afn: bool,
    pub has_instruction: &'a dyn Fn(Approximation, Format) -> bool,
}

/// One routine of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routine {
    pub function: Function,
    pub tier: Tier,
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
            _ => {
                let (function, operands) = (self.function, operands.iter());
                function.run(self.index, Arguments { machine, function, types, operands })
            }
        }
    }
}

impl Function {
    /// All its routines, the preferred ones first.
    pub fn routines(self) -> impl Iterator<Item = Routine> {
        self.properties().iter().enumerate().flat_map(move |(index, properties)| {
            properties.tiers.iter().map(move |&tier| Routine { function: self, tier, index })
        })
    }

    /// The first routine of `tier` that suits the `conditions`.
    pub fn routine(self, tier: Tier, conditions: Conditions) -> Option<Routine> {
        let Conditions { format, afn, has_instruction } = conditions;
        self.routines().find(|routine| {
            routine.tier == tier
                && routine.formats.contains(&format)
                && (afn || !routine.needs_afn)
                && routine.needs_instruction.is_none_or(|instruction| {
                    has_instruction(instruction, routine.operand_format(format))
                })
        })
    }

    /// The routine of `tier` that a call without `afn` gets on the oldest GPU.
    pub fn accurate_routine(self, tier: Tier, format: Format) -> Option<Routine> {
        self.routine(tier, Conditions { format, afn: false, has_instruction: &|_, _| false })
    }
}
