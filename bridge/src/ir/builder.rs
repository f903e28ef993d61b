use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use llvm_sys::{LLVMIntPredicate, LLVMRealPredicate};

use super::{Block, Call, Context, FastMath, Function, Instruction, Location, Module};
use super::{Opcode, Phi, Type, Value};
use crate::ffi::{Text, UNNAMED};

unsafe extern "C" {
    fn gp_builder_anchor(builder: LLVMBuilderRef) -> LLVMValueRef;
    fn gp_builder_swap_flags(builder: LLVMBuilderRef, flags: u32) -> u32;
    fn gp_builder_call_without_bundle(
        builder: LLVMBuilderRef,
        model: LLVMValueRef,
        tag: Text,
    ) -> LLVMValueRef;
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

pub struct OwnedBuilder<'c>(Builder<'c>);

impl<'c> OwnedBuilder<'c> {
    pub fn new(module: Module<'c>) -> Self {
        let raw = llvm!(LLVMCreateBuilderInContext(module.context().raw()));
        Self(Builder { raw, module, owner: PhantomData })
    }

    pub fn get(&self) -> Builder<'_> {
        self.0
    }
}

impl Drop for OwnedBuilder<'_> {
    fn drop(&mut self) {
        // SAFETY: the builder is ours, and every copy of its handle borrowed from `self`.
        unsafe { LLVMDisposeBuilder(self.0.raw) }
    }
}

/// Inserts instructions before an anchor, with that anchor's source location. Copies share
/// one position and one set of fast-math flags.
#[derive(Clone, Copy)]
pub struct Builder<'c> {
    raw: LLVMBuilderRef,
    module: Module<'c>,
    owner: PhantomData<&'c ()>,
}

impl<'c> Builder<'c> {
    pub(crate) fn raw(self) -> LLVMBuilderRef {
        self.raw
    }

    pub fn module(self) -> Module<'c> {
        self.module
    }

    pub fn context(self) -> Context<'c> {
        self.module.context()
    }

    /// The instruction before which the builder inserts.
    pub fn anchor(self) -> Instruction<'c> {
        Instruction::wrap_nullable(llvm!(gp_builder_anchor(self.raw))).expect("a placed builder")
    }

    fn move_before(self, anchor: Option<Instruction<'c>>) {
        match anchor {
            Some(anchor) => llvm!(LLVMPositionBuilderBefore(self.raw, anchor.raw())),
            None => llvm!(LLVMClearInsertionPosition(self.raw)),
        }
        let location = anchor.and_then(Instruction::location);
        llvm!(LLVMSetCurrentDebugLocation2(self.raw, Location::raw(location)));
    }

    /// Runs `emit` before `anchor`, then returns to where the builder was.
    pub fn before<T>(self, anchor: Instruction<'c>, emit: impl FnOnce() -> T) -> T {
        let outer = Instruction::wrap_nullable(llvm!(gp_builder_anchor(self.raw)));
        self.move_before(Some(anchor));
        let result = emit();
        self.move_before(outer);
        result
    }

    /// Runs `emit` with `flags` on the floating-point operations that it inserts.
    pub fn with_flags<T>(self, flags: FastMath, emit: impl FnOnce() -> T) -> T {
        let outer = llvm!(gp_builder_swap_flags(self.raw, flags.0));
        let result = emit();
        llvm!(gp_builder_swap_flags(self.raw, outer));
        result
    }

    /// Ends an empty block with an `unreachable` at `location`, to serve as an anchor.
    pub fn start_block(self, block: Block<'c>, location: Option<Location<'c>>) -> Instruction<'c> {
        let scratch = OwnedBuilder::new(self.module);
        llvm!(LLVMPositionBuilderAtEnd(scratch.0.raw, block.raw()));
        llvm!(LLVMSetCurrentDebugLocation2(scratch.0.raw, Location::raw(location)));
        Instruction::wrap(llvm!(LLVMBuildUnreachable(scratch.0.raw)))
    }

    /// Splits the block at the anchor, and returns the half that now starts with it.
    pub fn split_block(self, name: &str) -> Block<'c> {
        let anchor = self.anchor();
        let tail = anchor.split_block_before(name);
        self.move_before(Some(anchor));
        tail
    }

    pub fn binary(self, opcode: Opcode, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        assert!(left.ty() == right.ty(), "{opcode:?} of {} and {}", left.ty(), right.ty());
        Value::wrap(llvm!(LLVMBuildBinOp(self.raw, opcode.raw(), left.raw(), right.raw(), UNNAMED)))
    }

    pub fn negate_float(self, value: Value<'c>) -> Value<'c> {
        Value::wrap(llvm!(LLVMBuildFNeg(self.raw, value.raw(), UNNAMED)))
    }

    /// A cast to the value's own type inserts nothing.
    pub fn cast(self, opcode: Opcode, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        Value::wrap(llvm!(LLVMBuildCast(self.raw, opcode.raw(), value.raw(), to.raw(), UNNAMED)))
    }

    pub fn compare_ints(self, how: IntPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        assert!(left.ty() == right.ty(), "icmp of {} and {}", left.ty(), right.ty());
        Value::wrap(llvm!(LLVMBuildICmp(self.raw, how.raw(), left.raw(), right.raw(), UNNAMED)))
    }

    pub fn compare_floats(
        self,
        how: FloatPredicate,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        assert!(left.ty() == right.ty(), "fcmp of {} and {}", left.ty(), right.ty());
        Value::wrap(llvm!(LLVMBuildFCmp(self.raw, how.raw(), left.raw(), right.raw(), UNNAMED)))
    }

    /// An `fcmp` with the predicate of `model`.
    pub fn compare_floats_like(
        self,
        model: Instruction<'c>,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        assert!(model.is(Opcode::FCmp) && left.ty() == right.ty(), "no such fcmp");
        let how = llvm!(LLVMGetFCmpPredicate(model.raw()));
        Value::wrap(llvm!(LLVMBuildFCmp(self.raw, how, left.raw(), right.raw(), UNNAMED)))
    }

    pub fn select(self, condition: Value<'c>, yes: Value<'c>, no: Value<'c>) -> Value<'c> {
        assert!(yes.ty() == no.ty(), "select of {} and {}", yes.ty(), no.ty());
        Value::wrap(llvm!(LLVMBuildSelect(self.raw, condition.raw(), yes.raw(), no.raw(), UNNAMED)))
    }

    pub fn freeze(self, value: Value<'c>) -> Value<'c> {
        Value::wrap(llvm!(LLVMBuildFreeze(self.raw, value.raw(), UNNAMED)))
    }

    pub fn lane(self, vector: Value<'c>, index: u32) -> Value<'c> {
        let index = self.context().int(32).const_int(index.into());
        Value::wrap(llvm!(LLVMBuildExtractElement(self.raw, vector.raw(), index.raw(), UNNAMED)))
    }

    pub fn vector(self, lanes: &[Value<'c>]) -> Value<'c> {
        let empty = lanes[0].ty().vector(lanes.len() as u32).poison();
        lanes.iter().zip(0..).fold(empty, |vector, (lane, index)| {
            let (vector, index) = (vector.raw(), self.context().int(32).const_int(index).raw());
            Value::wrap(llvm!(LLVMBuildInsertElement(self.raw, vector, lane.raw(), index, UNNAMED)))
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
        Value::wrap(llvm!(LLVMBuildExtractValue(self.raw, aggregate.raw(), index, UNNAMED)))
    }

    pub fn aggregate(self, ty: Type<'c>, fields: &[Value<'c>]) -> Value<'c> {
        fields.iter().zip(0..).fold(ty.poison(), |whole, (field, index)| {
            Value::wrap(llvm!(LLVMBuildInsertValue(
                self.raw,
                whole.raw(),
                field.raw(),
                index,
                UNNAMED
            )))
        })
    }

    pub fn call(self, callee: Function<'c>, arguments: &[Value<'c>]) -> Call<'c> {
        check_arguments(callee, arguments);
        let (ty, count) = (callee.signature().raw(), arguments.len() as u32);
        let arguments = Value::raw_slice(arguments);
        let call = llvm!(LLVMBuildCall2(self.raw, ty, callee.raw(), arguments, count, UNNAMED));
        fitted(Call::wrap(call), callee)
    }

    /// A call with the operand bundles and function attributes of `model`.
    pub fn call_like(
        self,
        model: Call<'c>,
        callee: Function<'c>,
        arguments: &[Value<'c>],
    ) -> Call<'c> {
        check_arguments(callee, arguments);
        let (first, count) = (Value::raw_slice(arguments), arguments.len());
        let call = llvm!(gp_builder_call_like(self.raw, model.raw(), callee.raw(), first, count));
        fitted(Call::wrap(call), callee)
    }

    /// A copy of `model` without its operand bundle `tag`.
    pub fn call_without_bundle(self, model: Call<'c>, tag: &str) -> Call<'c> {
        assert!(model.bundle_tags().iter().any(|held| held == tag), "no such bundle");
        Call::wrap(llvm!(gp_builder_call_without_bundle(self.raw, model.raw(), Text::new(tag))))
    }

    /// Calls an intrinsic, given without its overload, that this LLVM is known to have.
    pub fn intrinsic(
        self,
        name: &str,
        overloads: &[Type<'c>],
        arguments: &[Value<'c>],
    ) -> Value<'c> {
        let callee = self.module.intrinsic(name, overloads);
        self.call(callee.unwrap_or_else(|| panic!("this LLVM has no {name}")), arguments).value()
    }

    pub fn phi(self, ty: Type<'c>) -> Phi<'c> {
        Phi::wrap(llvm!(LLVMBuildPhi(self.raw, ty.raw(), UNNAMED)))
    }

    /// Erases the terminator `old`, and ends its block with what `emit` inserts.
    fn replace_terminator(self, old: Instruction<'c>, emit: impl FnOnce() -> LLVMValueRef) {
        self.before(old, emit);
        old.erase();
    }

    /// Erases the terminator `old` for a branch to `target`.
    pub fn end_with_jump(self, old: Instruction<'c>, target: Block<'c>) {
        self.replace_terminator(old, || llvm!(LLVMBuildBr(self.raw, target.raw())));
    }

    /// Erases the terminator `old` for a conditional branch.
    pub fn end_with_branch(
        self,
        old: Instruction<'c>,
        condition: Value<'c>,
        yes: Block<'c>,
        no: Block<'c>,
    ) {
        self.replace_terminator(old, || {
            llvm!(LLVMBuildCondBr(self.raw, condition.raw(), yes.raw(), no.raw()))
        });
    }

    /// Erases the terminator `old` for a return.
    pub fn end_with_return(self, old: Instruction<'c>, result: Option<Value<'c>>) {
        self.replace_terminator(old, || match result {
            Some(result) => llvm!(LLVMBuildRet(self.raw, result.raw())),
            None => llvm!(LLVMBuildRetVoid(self.raw)),
        });
    }
}

fn fitted<'c>(call: Call<'c>, callee: Function<'c>) -> Call<'c> {
    call.set_convention(callee.convention());
    call.ensure_location();
    call
}

fn check_arguments(callee: Function, arguments: &[Value]) {
    let wanted = callee.signature().parts().into_iter().skip(1);
    let fits = wanted.eq(arguments.iter().map(|argument| argument.ty()));
    assert!(fits, "the arguments do not fit {}", callee.value());
}
