//! Runs a routine on the machine that builds IR, and lowers the calls that it makes.

use gpupasses_bridge::ir::{FastMath, Value};
use gpupasses_routines::math::{Form, Function, Library, Routine, Tier, Types};
use gpupasses_routines::numbers::{Format, Int};

use super::{Lowering, outline};
use crate::analysis::math_operation::Operation;
use crate::emit::Ir;

/// The machine for routines that call other math functions.
pub type MathIr<'a, 'c> = Ir<'c, &'a Lowering<'a, 'c>>;

impl<'c> Lowering<'_, 'c> {
    /// A machine whose calls are lowered for this one's target, under its fast-math flags.
    pub fn machine(&self) -> MathIr<'_, 'c> {
        Ir { builder: self.builder(), caller: self, is_portable: self.tier == Tier::Portable }
    }

    pub(super) fn emit_routine(&self, routine: Routine, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        match routine.form {
            Form::Outlined => outline::call(self, routine, operands),
            Form::ResultOf(function, result) => outline::call_for_result(
                &self.of(Operation { function, ..self.operation }),
                result,
                operands,
            ),
            Form::Inline if self.operation.ty.lanes().is_some() => self.emit_lanes(operands),
            // The lanes of a vector routine share its integer operand: the exponent of `powi`.
            Form::InlineOnVectors if operands.iter().any(is_integer_vector) => {
                self.emit_lanes(operands)
            }
            Form::Inline | Form::InlineOnVectors => self.run(routine, operands),
        }
    }

    /// Builds the routine's own code.
    pub(super) fn run(&self, routine: Routine, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let Operation { format, int_bits, flags, .. } = self.operation;
        let (own_flags, flags) = match (routine.inherits_flags, routine.needs_afn) {
            (true, _) => (flags, flags),
            (false, true) => (FastMath::NONE, FastMath::APPROXIMATE),
            (false, false) => (FastMath::NONE, FastMath::NONE),
        };
        let caller = self.of(Operation { flags, ..self.operation });
        let run = || routine.run(caller.machine(), Types { format, int_bits }, operands);
        self.builder().with_flags(own_flags, run)
    }
}

fn is_integer_vector(value: &Value) -> bool {
    value.ty().lanes().is_some() && value.ty().int_bits().is_some()
}

impl<'c> Library for MathIr<'_, 'c> {
    fn call(self, function: Function, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let flags = self.caller.operation.flags;
        let operation =
            operands.iter().find_map(|operand| Operation::new(function, operand.ty(), flags));
        self.caller.of(operation.expect("a real operand")).emit(operands)
    }

    fn flushes_subnormals(self, format: Format) -> bool {
        self.caller.target.flushes(format)
    }

    fn optimizes_for_size(self) -> bool {
        self.builder.anchor().function().is_optimized_for_size()
    }

    fn known_value(self, number: Int<Self>) -> Option<i64> {
        number.value.as_int()
    }

    fn allowing_infinities<T>(self, compute: impl FnOnce() -> T) -> T {
        self.builder.with_flags(self.caller.operation.flags.without(FastMath::NO_INFS), compute)
    }
}
