//! The instructions that a builder can insert, apart from memory accesses.

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMTypeRef, LLVMValueRef};
use llvm_sys::{LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate};

use super::{Block, Builder, Call, Function, Instruction, Opcode, Phi, Type, TypeKind, Value};
use crate::ffi::{Text, UNNAMED};

unsafe extern "C" {
    fn gp_cast_is_valid(opcode: LLVMOpcode, from: LLVMTypeRef, to: LLVMTypeRef) -> bool;
    fn gp_select_is_valid(condition: LLVMValueRef, yes: LLVMValueRef, no: LLVMValueRef) -> bool;
    fn gp_builder_call_without_bundle(
        builder: LLVMBuilderRef,
        model: LLVMValueRef,
        tag: Text,
    ) -> LLVMValueRef;
    fn gp_builder_expression(builder: LLVMBuilderRef, expression: LLVMValueRef) -> LLVMValueRef;
    fn gp_builder_call_like(
        builder: LLVMBuilderRef,
        model: LLVMValueRef,
        callee: LLVMValueRef,
        arguments: *mut LLVMValueRef,
        count: usize,
    ) -> LLVMValueRef;
}

macro_rules! predicates {
    ($name:ident: $raw:ident { $($ours:ident = $theirs:ident),* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($ours),* }

        impl $name {
            /// The predicate that textual IR spells `name`.
            pub fn named(name: &str) -> Option<Self> {
                let all = [$((stringify!($ours), Self::$ours)),*];
                all.into_iter().find(|(ours, _)| ours.eq_ignore_ascii_case(name)).map(|found| found.1)
            }

            fn raw(self) -> $raw {
                match self { $(Self::$ours => $raw::$theirs),* }
            }
        }
    };
}

predicates!(IntPredicate: LLVMIntPredicate {
    Eq = LLVMIntEQ, Ne = LLVMIntNE,
    Ult = LLVMIntULT, Ule = LLVMIntULE, Ugt = LLVMIntUGT, Uge = LLVMIntUGE,
    Slt = LLVMIntSLT, Sle = LLVMIntSLE, Sgt = LLVMIntSGT, Sge = LLVMIntSGE
});
predicates!(FloatPredicate: LLVMRealPredicate {
    Oeq = LLVMRealOEQ, One = LLVMRealONE, Ord = LLVMRealORD,
    Ueq = LLVMRealUEQ, Une = LLVMRealUNE, Uno = LLVMRealUNO,
    Ult = LLVMRealULT, Ule = LLVMRealULE, Ugt = LLVMRealUGT, Uge = LLVMRealUGE,
    Olt = LLVMRealOLT, Ole = LLVMRealOLE, Ogt = LLVMRealOGT, Oge = LLVMRealOGE
});

impl<'c> Builder<'c> {
    pub fn binary(self, opcode: Opcode, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        use Opcode::*;
        let ty = left.ty();
        let fits = match opcode {
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor => {
                ty.int_bits().is_some()
            }
            FAdd | FSub | FMul | FDiv | FRem => ty.is_floating_point(),
            _ => false,
        };
        assert!(fits && ty == right.ty(), "there is no {opcode:?} of {ty} and {}", right.ty());
        self.fold_or_insert(&[left, right], |builder| {
            llvm!(LLVMBuildBinOp(builder, opcode.raw(), left.raw(), right.raw(), UNNAMED))
        })
    }

    pub fn negate_float(self, value: Value<'c>) -> Value<'c> {
        assert!(value.ty().is_floating_point(), "there is no fneg of {}", value.ty());
        self.fold_or_insert(&[value], |builder| llvm!(LLVMBuildFNeg(builder, value.raw(), UNNAMED)))
    }

    /// A cast to the value's own type inserts nothing.
    pub fn cast(self, opcode: Opcode, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        let from = value.ty();
        if from == to {
            return value;
        }
        to.assert_in(self.context());
        let is_valid = llvm!(gp_cast_is_valid(opcode.raw(), from.raw(), to.raw()));
        assert!(is_valid, "there is no {opcode:?} from {from} to {to}");
        self.fold_or_insert(&[value], |builder| {
            llvm!(LLVMBuildCast(builder, opcode.raw(), value.raw(), to.raw(), UNNAMED))
        })
    }

    pub fn compare_ints(self, how: IntPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let ty = left.ty();
        let fits = ty.int_bits().is_some() || ty.address_space().is_some();
        assert!(fits && ty == right.ty(), "there is no icmp of {ty} and {}", right.ty());
        self.fold_or_insert(&[left, right], |builder| {
            llvm!(LLVMBuildICmp(builder, how.raw(), left.raw(), right.raw(), UNNAMED))
        })
    }

    pub fn compare_floats(
        self,
        how: FloatPredicate,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        self.fcmp(how.raw(), left, right)
    }

    /// An `fcmp` with the predicate of `model`.
    pub fn compare_floats_like(
        self,
        model: Instruction<'c>,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        assert!(model.is(Opcode::FCmp), "not an fcmp");
        self.fcmp(llvm!(LLVMGetFCmpPredicate(model.raw())), left, right)
    }

    fn fcmp(self, how: LLVMRealPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let ty = left.ty();
        assert!(
            ty.is_floating_point() && ty == right.ty(),
            "there is no fcmp of {ty} and {}",
            right.ty()
        );
        self.fold_or_insert(&[left, right], |builder| {
            llvm!(LLVMBuildFCmp(builder, how, left.raw(), right.raw(), UNNAMED))
        })
    }

    pub fn select(self, condition: Value<'c>, yes: Value<'c>, no: Value<'c>) -> Value<'c> {
        yes.ty().assert_sized();
        let is_valid = llvm!(gp_select_is_valid(condition.raw(), yes.raw(), no.raw()));
        assert!(
            is_valid,
            "there is no select of {} and {} by {}",
            yes.ty(),
            no.ty(),
            condition.ty()
        );
        self.fold_or_insert(&[condition, yes, no], |builder| {
            llvm!(LLVMBuildSelect(builder, condition.raw(), yes.raw(), no.raw(), UNNAMED))
        })
    }

    pub fn freeze(self, value: Value<'c>) -> Value<'c> {
        value.ty().assert_sized();
        Value::wrap(llvm!(LLVMBuildFreeze(self.raw_for(&[value]), value.raw(), UNNAMED)))
    }

    pub fn lane(self, vector: Value<'c>, index: u32) -> Value<'c> {
        let ty = vector.ty();
        assert!(ty.lanes().is_some_and(|lanes| index < lanes), "{ty} has no lane {index}");
        let index = self.context().int(32).const_int(index.into());
        self.fold_or_insert(&[vector], |builder| {
            llvm!(LLVMBuildExtractElement(builder, vector.raw(), index.raw(), UNNAMED))
        })
    }

    pub fn vector(self, lanes: &[Value<'c>]) -> Value<'c> {
        lanes.iter().zip(0..).fold(Type::vector_of(lanes).poison(), |vector, (&lane, index)| {
            let index = self.context().int(32).const_int(index).raw();
            self.fold_or_insert(&[lane], |builder| {
                llvm!(LLVMBuildInsertElement(builder, vector.raw(), lane.raw(), index, UNNAMED))
            })
        })
    }

    /// Gathers into vectors the results of `emit` on each lane. All lanes share a scalar operand.
    /// With no `lanes`, the operands are scalars, and `emit` gets them as they are.
    pub fn each_lane(
        self,
        lanes: Option<u32>,
        operands: &[Value<'c>],
        mut emit: impl FnMut(&[Value<'c>]) -> Vec<Value<'c>>,
    ) -> Vec<Value<'c>> {
        let Some(lanes) = lanes else { return emit(operands) };
        let results: Vec<_> = (0..lanes)
            .map(|lane| {
                let pick =
                    |&all: &Value<'c>| all.ty().lanes().map_or(all, |_| self.lane(all, lane));
                emit(&operands.iter().map(pick).collect::<Vec<_>>())
            })
            .collect();
        let gather =
            |index| self.vector(&results.iter().map(|lane| lane[index]).collect::<Vec<_>>());
        (0..results[0].len()).map(gather).collect()
    }

    pub fn field(self, aggregate: Value<'c>, index: u32) -> Value<'c> {
        let ty = aggregate.ty();
        assert!(ty.field_type(index).is_some(), "{ty} has no field {index}");
        self.fold_or_insert(&[aggregate], |builder| {
            llvm!(LLVMBuildExtractValue(builder, aggregate.raw(), index, UNNAMED))
        })
    }

    pub fn aggregate(self, ty: Type<'c>, fields: &[Value<'c>]) -> Value<'c> {
        fields.iter().zip(0..).fold(ty.poison(), |whole, (&field, index)| {
            assert!(
                ty.field_type(index) == Some(field.ty()),
                "field {index} of {ty} is no {}",
                field.ty()
            );
            self.fold_or_insert(&[field], |builder| {
                llvm!(LLVMBuildInsertValue(builder, whole.raw(), field.raw(), index, UNNAMED))
            })
        })
    }

    /// The instruction that computes what the constant `expression` does.
    pub fn expression(self, expression: Value<'c>) -> Instruction<'c> {
        let is_expression = !llvm!(LLVMIsAConstantExpr(expression.raw())).is_null();
        assert!(is_expression, "{expression} is not a constant expression");
        Instruction::wrap(llvm!(gp_builder_expression(
            self.raw_for(&[expression]),
            expression.raw()
        )))
    }

    pub fn call(self, callee: Function<'c>, arguments: &[Value<'c>]) -> Call<'c> {
        self.assert_can_call(callee, arguments);
        adapted_to(self.call_as(callee.signature(), callee.value(), arguments), callee)
    }

    /// Calls `callee` as a function of type `signature`, which the arguments are known to fit.
    pub(super) fn call_as(
        self,
        signature: Type<'c>,
        callee: Value<'c>,
        arguments: &[Value<'c>],
    ) -> Call<'c> {
        let (builder, mut raw) = (self.raw_for(arguments), Value::raw_all(arguments));
        let (ty, first, count) = (signature.raw(), raw.as_mut_ptr(), raw.len() as u32);
        Call::wrap(llvm!(LLVMBuildCall2(builder, ty, callee.raw(), first, count, UNNAMED)))
    }

    fn assert_can_call(self, callee: Function<'c>, arguments: &[Value<'c>]) {
        let wanted = callee.signature().parts().into_iter().skip(1);
        let fits = wanted.eq(arguments.iter().map(|argument| argument.ty()));
        assert!(fits, "the arguments do not fit {}", callee.value());
        assert!(callee.module() == self.module(), "{} belongs to another module", callee.value());
    }

    /// A call with the operand bundles and function attributes of `model`.
    pub fn call_like(
        self,
        model: Call<'c>,
        callee: Function<'c>,
        arguments: &[Value<'c>],
    ) -> Call<'c> {
        // The operands of its bundles are copied.
        self.assert_can_use(model.value());
        self.assert_can_call(callee, arguments);
        let (builder, mut arguments) = (self.raw_for(arguments), Value::raw_all(arguments));
        let (first, count) = (arguments.as_mut_ptr(), arguments.len());
        let call = llvm!(gp_builder_call_like(builder, model.raw(), callee.raw(), first, count));
        adapted_to(Call::wrap(call), callee)
    }

    /// A copy of `model` without its operand bundle `tag`.
    pub fn call_without_bundle(self, model: Call<'c>, tag: &str) -> Call<'c> {
        assert!(model.bundle_tags().iter().any(|own| own == tag), "the call has no bundle {tag}");
        let builder = self.raw_for(&[model.value()]);
        Call::wrap(llvm!(gp_builder_call_without_bundle(builder, model.raw(), Text::new(tag))))
    }

    /// Calls an intrinsic, given without its overload, that this LLVM is known to have.
    pub fn intrinsic(
        self,
        name: &str,
        overloads: &[Type<'c>],
        arguments: &[Value<'c>],
    ) -> Value<'c> {
        let callee = self.module().intrinsic(name, overloads);
        self.call(callee.unwrap_or_else(|| panic!("this LLVM has no {name}")), arguments).value()
    }

    pub fn phi(self, ty: Type<'c>) -> Phi<'c> {
        ty.assert_in(self.context());
        ty.assert_sized();
        Phi::wrap(llvm!(LLVMBuildPhi(self.raw_for(&[]), ty.raw(), UNNAMED)))
    }

    /// Erases the terminator `old`, and ends its block with what `emit` inserts.
    fn replace_terminator(self, old: Instruction<'c>, emit: impl FnOnce() -> LLVMValueRef) {
        assert!(old.block().terminator() == old, "{} is not a terminator", old.opcode_name());
        self.before(old, emit);
        old.erase();
    }

    /// Replaces the terminator `old` by a branch to `target`.
    pub fn end_with_jump(self, old: Instruction<'c>, target: Block<'c>) {
        self.replace_terminator(old, || {
            llvm!(LLVMBuildBr(self.raw_for(&[target.value()]), target.raw()))
        });
    }

    /// Replaces the terminator `old` by a conditional branch.
    pub fn end_with_branch(
        self,
        old: Instruction<'c>,
        condition: Value<'c>,
        yes: Block<'c>,
        no: Block<'c>,
    ) {
        assert!(condition.ty().kind() == TypeKind::Int(1), "cannot branch on {}", condition.ty());
        self.replace_terminator(old, || {
            let builder = self.raw_for(&[condition, yes.value(), no.value()]);
            llvm!(LLVMBuildCondBr(builder, condition.raw(), yes.raw(), no.raw()))
        });
    }

    /// Replaces the terminator `old` by a return.
    pub fn end_with_return(self, old: Instruction<'c>, result: Option<Value<'c>>) {
        let ty = result.map_or(self.context().void(), Value::ty);
        assert!(
            ty == old.function().result_type(),
            "{} cannot return {ty}",
            old.function().value()
        );
        self.replace_terminator(old, || match result {
            Some(result) => llvm!(LLVMBuildRet(self.raw_for(&[result]), result.raw())),
            None => llvm!(LLVMBuildRetVoid(self.raw_for(&[]))),
        });
    }
}

/// Gives a new call its callee's calling convention, and the location that it may need.
fn adapted_to<'c>(call: Call<'c>, callee: Function<'c>) -> Call<'c> {
    call.set_convention(callee.convention());
    call.ensure_location();
    call
}
