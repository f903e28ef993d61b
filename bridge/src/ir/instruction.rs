use std::fmt;
use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMMetadataRef, LLVMValueRef};

use super::{Block, Context, FastMath, Function, IntPredicate, Opcode, Value};
use crate::ffi::{self, Text};

unsafe extern "C" {
    fn gp_instruction_opcode_name(instruction: LLVMValueRef) -> Text<'static>;
    fn gp_instruction_simplified(instruction: LLVMValueRef) -> LLVMValueRef;
    fn gp_switch_case_value(switch: LLVMValueRef, index: u32) -> LLVMValueRef;
    fn gp_instruction_is_dead(instruction: LLVMValueRef) -> bool;
}

subclass!(Instruction: Value, LLVMIsAInstruction, as_instruction);
subclass!(Phi: Instruction, LLVMIsAPHINode, as_phi);

impl<'c> Instruction<'c> {
    pub fn block(self) -> Block<'c> {
        Block::wrap(llvm!(LLVMGetInstructionParent(self.raw())))
    }

    pub fn function(self) -> Function<'c> {
        self.block().function()
    }

    pub fn next(self) -> Option<Self> {
        Self::wrap_nullable(llvm!(LLVMGetNextInstruction(self.raw())))
    }

    pub fn previous(self) -> Option<Self> {
        Self::wrap_nullable(llvm!(LLVMGetPreviousInstruction(self.raw())))
    }

    pub fn opcode_name(self) -> String {
        llvm!(gp_instruction_opcode_name(self.raw())).to_str().into_owned()
    }

    pub fn set_operand(self, index: u32, value: Value<'c>) {
        assert!(self.operand(index).ty() == value.ty(), "an operand has another type");
        llvm!(LLVMSetOperand(self.raw(), index, value.raw()));
    }

    pub fn fast_math(self) -> FastMath {
        if llvm!(LLVMCanValueUseFastMathFlags(self.raw())) == 0 {
            return FastMath::NONE;
        }
        FastMath(llvm!(LLVMGetFastMathFlags(self.raw())))
    }

    /// Whether it is an `sdiv exact`.
    pub fn is_exact_signed_division(self) -> bool {
        self.is(Opcode::SDiv) && llvm!(LLVMGetExact(self.raw())) != 0
    }

    /// How an `icmp` compares.
    pub fn int_predicate(self) -> Option<IntPredicate> {
        use llvm_sys::LLVMIntPredicate::*;
        self.is(Opcode::ICmp).then(|| match llvm!(LLVMGetICmpPredicate(self.raw())) {
            LLVMIntEQ => IntPredicate::Eq,
            LLVMIntNE => IntPredicate::Ne,
            LLVMIntULT => IntPredicate::Ult,
            LLVMIntULE => IntPredicate::Ule,
            LLVMIntUGT => IntPredicate::Ugt,
            LLVMIntUGE => IntPredicate::Uge,
            LLVMIntSLT => IntPredicate::Slt,
            LLVMIntSLE => IntPredicate::Sle,
            LLVMIntSGT => IntPredicate::Sgt,
            LLVMIntSGE => IntPredicate::Sge,
        })
    }

    pub fn location(self) -> Option<Location<'c>> {
        Location::wrap_nullable(llvm!(LLVMInstructionGetDebugLoc(self.raw())))
    }

    /// A constant or an existing value that this instruction is known to equal.
    pub fn simplified(self) -> Option<Value<'c>> {
        Value::wrap_nullable(llvm!(gp_instruction_simplified(self.raw())))
    }

    /// Whether it has neither a use nor an effect.
    pub fn is_dead(self) -> bool {
        llvm!(gp_instruction_is_dead(self.raw()))
    }

    /// The blocks that a terminator leads to, once for each edge.
    pub fn successors(self) -> Vec<Block<'c>> {
        if llvm!(LLVMIsATerminatorInst(self.raw())).is_null() {
            return Vec::new();
        }
        (0..llvm!(LLVMGetNumSuccessors(self.raw())))
            .map(|index| Block::wrap(llvm!(LLVMGetSuccessor(self.raw(), index))))
            .collect()
    }

    /// The values of a `switch`, in the order of its successors after the default.
    pub fn case_values(self) -> Vec<Value<'c>> {
        assert!(self.is(Opcode::Switch), "not a switch");
        (0..llvm!(LLVMGetNumSuccessors(self.raw())) - 1)
            .map(|index| Value::wrap(llvm!(gp_switch_case_value(self.raw(), index))))
            .collect()
    }

    /// Erases the instruction.
    pub fn erase(self) {
        assert!(!self.is_used(), "an erased instruction is still used");
        llvm!(LLVMInstructionEraseFromParent(self.raw()));
    }
}

impl<'c> Phi<'c> {
    pub fn add_incoming(self, value: Value<'c>, from: Block<'c>) {
        llvm!(LLVMAddIncoming(self.raw(), &mut value.raw(), &mut from.raw(), 1));
    }
}

/// A place in the source, from the debug information. It outlives its instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Location<'c>(LLVMMetadataRef, PhantomData<Context<'c>>);

impl Location<'_> {
    pub(crate) fn wrap_nullable(raw: LLVMMetadataRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    pub(crate) fn raw(location: Option<Self>) -> LLVMMetadataRef {
        location.map_or(std::ptr::null_mut(), |location| location.0)
    }
}

/// `file:line:column`.
impl fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let file = llvm!(LLVMDIScopeGetFile(LLVMDILocationGetScope(self.0)));
        let name = if file.is_null() {
            "<unknown>".to_owned()
        } else {
            ffi::copy_sized(|size| llvm!(LLVMDIFileGetFilename(file, size)))
        };
        let line = llvm!(LLVMDILocationGetLine(self.0));
        let column = llvm!(LLVMDILocationGetColumn(self.0));
        write!(formatter, "{name}:{line}:{column}")
    }
}
