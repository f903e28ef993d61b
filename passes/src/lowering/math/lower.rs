//! Chooses how an operation is computed, and builds that.

use gpupasses_bridge::ir::{Builder, Call, FloatKind, Instruction, Opcode, Value};

use super::operation::Operation;
use super::row::{Expansion, Part};
use super::table::Op;
use super::{builtin, expansions, library_call};
use crate::analysis::graph::distinct;
use crate::emit::Float;
use crate::framework::context::Cx;
use crate::target::Target;
use crate::target::math::Support;

/// One step from an operation towards code that the back end compiles right.
#[derive(Clone, Copy)]
enum Route {
    /// The back end's own code.
    Native,
    /// Our own routine, for the operation as it is, vector or not.
    Builtin(Expansion),
    /// Simpler operations, on a `float` or a `double`.
    Expand(Expansion),
    /// Each lane by itself.
    Scalarize,
    /// A 16-bit operation in `float`.
    Widen,
    Library,
}

/// The lowering of one operation, at the builder's anchor.
#[derive(Clone, Copy)]
pub struct Lowering<'a, 'c> {
    pub cx: &'a Cx<'c>,
    pub target: &'a Target,
    pub operation: Operation<'c>,
    /// The call being replaced, whose operand bundles a library call takes over.
    pub original: Option<Call<'c>>,
}

impl<'a, 'c> Lowering<'a, 'c> {
    pub fn new(cx: &'a Cx<'c>, target: &'a Target, operation: Operation<'c>) -> Self {
        Self { cx, target, operation, original: None }
    }

    pub fn builder(&self) -> Builder<'c> {
        self.cx.builder
    }

    pub fn float(&self, value: Value<'c>) -> Float<'c> {
        Float::new(self.builder(), value)
    }

    fn of(&self, operation: Operation<'c>) -> Self {
        Self { operation, ..*self }
    }

    fn route(&self) -> Route {
        let (operation, row) = (self.operation, self.operation.op.row());
        if let Some(routine) = builtin::routine(self) {
            Route::Builtin(routine)
        } else if operation.op == Op::Ldexp && operation.int_bits != 32 {
            Route::Expand(expansions::scale)
        } else if operation.support(self.target) == Support::Exact {
            Route::Native
        } else if operation.ty.lanes().is_some() {
            Route::Scalarize
        } else if operation.kind.bits() == 16 && !row.never_widens {
            Route::Widen
        } else if let Some(approximation) = row.approximation
            && operation.is_approximate()
            && operation.kind == FloatKind::Float
            && !self.cx.options.vendor
        {
            Route::Expand(approximation)
        } else {
            row.expansion.map_or(Route::Library, Route::Expand)
        }
    }

    /// Whether the operation is best left to the back end.
    pub fn is_native(&self) -> bool {
        matches!(self.route(), Route::Native)
    }

    /// The vendor function that the lowering ends in, if it ends in one.
    pub fn library_symbol(&self) -> Option<String> {
        match self.route() {
            Route::Scalarize => self.of(self.operation.scalar()).library_symbol(),
            Route::Widen => self.of(self.operation.with_kind(FloatKind::Float)).library_symbol(),
            Route::Library => Some(library_call::symbol(self)),
            Route::Native | Route::Builtin(_) | Route::Expand(_) => None,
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
        self.builder().with_flags(self.operation.flags, || match self.route() {
            Route::Native => self.emit_native(operands),
            Route::Builtin(expansion) | Route::Expand(expansion) => expansion(self, operands),
            Route::Scalarize => self.emit_lanes(operands),
            Route::Widen => self.emit_widened(operands),
            Route::Library => library_call::emit(self, operands),
        })
    }

    /// Another function of the table, with one real result, lowered under the same flags.
    pub fn call(&self, op: Op, operands: &[Float<'c>]) -> Float<'c> {
        let operation =
            Operation { op, kind: operands[0].kind(), ty: operands[0].ty(), ..self.operation };
        let operands: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        self.float(self.of(operation).emit(&operands)[0])
    }

    fn emit_native(&self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let (builder, row) = (self.builder(), self.operation.op.row());
        let Some(intrinsic) = row.intrinsic else {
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
    pub fn emit_lanes(&self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let (scalar, lanes) = (self.of(self.operation.scalar()), self.operation.ty.lanes());
        self.builder().each_lane(lanes, operands, |lane| scalar.emit(lane))
    }

    fn emit_widened(&self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let signature = self.operation.op.row().signature;
        let convert = |values: &[Value<'c>], parts: &[Part], kind| -> Vec<_> {
            let convert = |(&value, &part)| {
                if part == Part::Real { self.float(value).to(kind).value } else { value }
            };
            values.iter().zip(parts).map(convert).collect()
        };
        let wide = self.of(self.operation.with_kind(FloatKind::Float));
        let results = wide.emit(&convert(operands, signature.operands, FloatKind::Float));
        convert(&results, signature.results, self.operation.kind)
    }
}
