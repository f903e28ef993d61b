//! Chooses how an operation is computed, and builds that.

use gpupasses_bridge::ir::{Builder, Call, FastMath, Instruction, Opcode, Value};
use gpupasses_routines::math::{Conditions, Function, Libraries, Part, Routine, Tier};
use gpupasses_routines::numbers::Format;

use super::{availability, library_call};
use crate::analysis::graph::distinct;
use crate::analysis::math_operation::Operation;
use crate::emit::{Float, Int};
use crate::framework::context::Cx;
use crate::target::math::Support;
use crate::target::{Gpu, Target};

/// One step from an operation towards code that the back end compiles right.
#[derive(Clone, Copy)]
enum Route {
    /// The back end's own code.
    Native,
    Routine(Routine),
    /// `ldexp` with the 32-bit exponent that the back ends and the libraries take, one for
    /// each lane.
    ResizeExponent,
    /// An integer result with a width that the back ends take, which is then truncated or extended.
    ResizeResult(u32),
    /// Each lane by itself.
    Scalarize,
    /// A 16-bit operation in `float`.
    Widen,
    Library,
}

/// The width in which to compute an integer result, if its own would crash a back end.
fn usual_result_bits(operation: Operation) -> Option<u32> {
    use Function::{Frexp, Llrint, Llround, Lrint, Lround};
    match (operation.function, operation.int_bits) {
        (Frexp, 65..) | (Lrint | Llrint | Lround | Llround, ..=31) => Some(32),
        (Lrint | Llrint | Lround | Llround, 33..=63) => Some(64),
        _ => None,
    }
}

/// These let a back end treat all of a function as fast math. A function that gets portable code
/// loses them, as it would if LLVM inlined that code; its instructions keep their own flags.
const FAST_MATH_ATTRIBUTES: [&str; 5] = [
    "unsafe-fp-math",
    "approx-func-fp-math",
    "no-infs-fp-math",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
];

/// The lowering of one operation, at the builder's anchor.
#[derive(Clone, Copy)]
pub struct Lowering<'a, 'c> {
    pub cx: &'a Cx<'c>,
    pub target: &'a Target,
    pub operation: Operation<'c>,
    /// The routines that are preferred to the back end's code and to the vendor's library.
    pub(super) tier: Tier,
    /// The call being replaced, whose operand bundles a library call takes over.
    pub original: Option<Call<'c>>,
}

impl<'a, 'c> Lowering<'a, 'c> {
    pub fn new(cx: &'a Cx<'c>, target: &'a Target, operation: Operation<'c>) -> Self {
        let tier = if cx.gpu == Gpu::Nvptx { Tier::Tuned } else { Tier::Generic };
        let lowering = Self { cx, target, operation, tier, original: None };
        if cx.options.portable { lowering.portable() } else { lowering }
    }

    /// No fast-math flag may change a portable result.
    fn portable(self) -> Self {
        let operation = Operation { flags: FastMath::NONE, ..self.operation };
        Self { operation, tier: Tier::Portable, ..self }
    }

    pub fn builder(&self) -> Builder<'c> {
        self.cx.builder
    }

    /// The lowering of another operation at the same place.
    pub(super) fn of(&self, operation: Operation<'c>) -> Self {
        Self { operation, ..*self }
    }

    fn route(&self) -> Route {
        let operation = self.operation;
        if let Some(routine) = self.preferred_routine() {
            Route::Routine(routine)
        } else if operation.function == Function::Ldexp
            && (operation.int_bits != 32 || operation.shares_exponent)
        {
            Route::ResizeExponent
        } else if let Some(bits) = usual_result_bits(operation) {
            Route::ResizeResult(bits)
        } else if operation.support(self.target) == Support::Exact {
            Route::Native
        } else if let Some(routine) = self.routine(Tier::Generic) {
            Route::Routine(routine)
        } else if operation.ty.lanes().is_some() {
            Route::Scalarize
        } else if operation.format.bits() == 16 {
            Route::Widen
        } else {
            Route::Library
        }
    }

    fn preferred_routine(&self) -> Option<Routine> {
        let is_preferred = match self.tier {
            // On a `float`, the back end then emits the same instruction.
            Tier::Tuned => {
                self.operation.format != Format::Single
                    || self.operation.support(self.target) != Support::Exact
            }
            Tier::Portable => true,
            Tier::Generic => false,
        };
        self.routine(self.tier).filter(|_| is_preferred)
    }

    fn routine(&self, tier: Tier) -> Option<Routine> {
        let (operation, gpu) = (self.operation, self.cx.gpu);
        let is_in_library = match operation.function.row().libraries {
            Libraries::Neither => false,
            Libraries::Libdevice => gpu == Gpu::Nvptx,
            Libraries::Both => true,
        };
        if self.cx.options.vendor && is_in_library {
            return None;
        }
        let conditions = Conditions {
            format: operation.format,
            afn: operation.is_approximate(),
            has_instruction: &|instruction, format| {
                self.target.has_approximation(instruction, format)
            },
        };
        operation.function.routine(tier, conditions)
    }

    /// Whether the operation is best left to the back end.
    pub fn is_native(&self) -> bool {
        matches!(self.route(), Route::Native)
    }

    /// Whether it gets a routine that is preferred to the vendor's function.
    pub fn is_tuned(&self) -> bool {
        self.preferred_routine().is_some()
    }

    /// The vendor function that the lowering ends in, if it ends in one.
    pub fn library_symbol(&self) -> Option<String> {
        match self.route() {
            Route::Scalarize => self.of(self.operation.scalar()).library_symbol(),
            Route::Widen => self.of(self.operation.widened()).library_symbol(),
            Route::ResizeResult(int_bits) => {
                self.of(Operation { int_bits, ..self.operation }).library_symbol()
            }
            Route::Library => Some(library_call::symbol(self)),
            Route::Native | Route::Routine(_) | Route::ResizeExponent => None,
        }
    }

    /// Builds the value that takes the place of `instruction`, which is this operation.
    pub fn emit_for(&self, instruction: Instruction<'c>) -> Value<'c> {
        self.in_place_of(instruction, Self::emit)
    }

    /// The same, for a 16-bit operation that must be computed in `float`.
    pub fn emit_widened_for(&self, instruction: Instruction<'c>) -> Value<'c> {
        self.in_place_of(instruction, Self::emit_widened)
    }

    fn in_place_of(
        &self,
        instruction: Instruction<'c>,
        emit: fn(&Self, &[Value<'c>]) -> Vec<Value<'c>>,
    ) -> Value<'c> {
        let lowering = Self { original: instruction.as_call(), ..*self };
        match emit(&lowering, &self.operation.operands(instruction))[..] {
            [only] => only,
            ref several => self.builder().aggregate(instruction.ty(), several),
        }
    }

    /// Builds the operation's results.
    pub fn emit(&self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        if availability::needs_stand_in(self) {
            availability::warn_of_stand_in(self.cx, self.builder().anchor());
            return self.portable().emit(operands);
        }
        if self.tier == Tier::Portable {
            let function = self.builder().anchor().function();
            FAST_MATH_ATTRIBUTES.iter().for_each(|key| function.remove_attribute(key));
        }
        self.builder().with_flags(self.operation.flags, || match self.route() {
            Route::Native => self.emit_native(operands),
            Route::Routine(routine) => self.emit_routine(routine, operands),
            Route::ResizeExponent => {
                let mut exponent = Int::new(self.builder(), operands[1]).saturate_to_c_int().value;
                if let (Some(lanes), None) = (self.operation.ty.lanes(), exponent.ty().lanes()) {
                    exponent = self.builder().vector(&vec![exponent; lanes as usize]);
                }
                self.of(Operation { int_bits: 32, shares_exponent: false, ..self.operation })
                    .emit(&[operands[0], exponent])
            }
            Route::ResizeResult(int_bits) => {
                let mut results = self.of(Operation { int_bits, ..self.operation }).emit(operands);
                let integer = Int::new(self.builder(), results.pop().expect("an integer result"));
                results.push(integer.resize_signed(self.operation.int_bits).value);
                results
            }
            Route::Scalarize => self.emit_lanes(operands),
            Route::Widen => self.emit_widened(operands),
            Route::Library => library_call::emit(self, operands),
        })
    }

    /// Builds the intrinsic or the instruction itself.
    pub fn emit_native(&self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let builder = self.builder();
        let Some(intrinsic) = self.operation.function.row().intrinsic else {
            return vec![builder.binary(Opcode::FRem, operands[0], operands[1])];
        };
        // An intrinsic is overloaded on each distinct type, results first.
        let results = self.operation.result_types();
        let types = results.iter().copied().chain(operands.iter().map(|operand| operand.ty()));
        let result = builder.intrinsic(intrinsic, &distinct(types), operands);
        match results.len() as u32 {
            1 => vec![result],
            count => (0..count).map(|index| builder.field(result, index)).collect(),
        }
    }

    /// Lowers each lane as a scalar.
    pub(super) fn emit_lanes(&self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let (scalar, lanes) = (self.of(self.operation.scalar()), self.operation.ty.lanes());
        self.builder().each_lane(lanes, operands, |lane| scalar.emit(lane))
    }

    fn emit_widened(&self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        self.in_float(operands, |wide| self.of(self.operation.widened()).emit(wide))
    }

    /// Converts 16-bit operands to `float` for `compute`, and its results back.
    pub(super) fn in_float(
        &self,
        operands: &[Value<'c>],
        compute: impl FnOnce(&[Value<'c>]) -> Vec<Value<'c>>,
    ) -> Vec<Value<'c>> {
        let (signature, format) = (self.operation.function.row().signature, self.operation.format);
        let results = compute(&self.convert_reals(operands, signature.operands, format.widened()));
        self.convert_reals(&results, signature.results, format)
    }

    /// Converts to `format` those of the `values` whose part is real.
    pub(super) fn convert_reals(
        &self,
        values: &[Value<'c>],
        parts: &[Part],
        format: Format,
    ) -> Vec<Value<'c>> {
        let convert = |(&value, &part)| match part {
            Part::Real => Float::new(self.builder(), value).to(format).value,
            _ => value,
        };
        values.iter().zip(parts).map(convert).collect()
    }
}
