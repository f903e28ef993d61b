use std::fmt;
use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMContextRef, LLVMMetadataRef, LLVMValueRef};

use super::owner::Owner;
use super::{Block, Context, FastMath, Function, IntPredicate, Opcode, Value};
use crate::ffi::{self, Text};

unsafe extern "C" {
    fn gp_operand_is_immediate(instruction: LLVMValueRef, index: u32) -> bool;
    fn gp_location_context(location: LLVMMetadataRef) -> LLVMContextRef;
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

    /// Not for an `immarg`, a struct index, a case value or a clause, which LLVM takes for constants.
    pub fn set_operand(self, index: u32, value: Value<'c>) {
        let ty = self.operand(index).ty();
        assert!(ty == value.ty(), "an operand has type {}, not {ty}", value.ty());
        let is_immediate = llvm!(gp_operand_is_immediate(self.raw(), index));
        assert!(!is_immediate, "operand {index} of {} is an immediate", self.opcode_name());
        Owner::of(self.value()).assert_can_use(value);
        llvm!(LLVMSetOperand(self.raw(), index, value.raw()));
    }

    fn metadata_kind(self, name: &str) -> u32 {
        let (context, length) = (self.context().raw(), name.len() as u32);
        llvm!(LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), length))
    }

    fn set_metadata(self, kind: &str, node: LLVMValueRef) {
        llvm!(LLVMSetMetadata(self.raw(), self.metadata_kind(kind), node));
    }

    pub fn remove_metadata(self, kind: &str) {
        self.set_metadata(kind, std::ptr::null_mut());
    }

    /// Attaches `!kind !{}`. It takes only a target's kinds, since most of LLVM's own need operands.
    pub fn add_empty_metadata(self, kind: &str) {
        assert!(
            kind.starts_with("amdgpu.") || kind.starts_with("nvvm."),
            "!{kind} is not a target's"
        );
        let context = self.context().raw();
        let node = llvm!(LLVMMDNodeInContext2(context, std::ptr::null_mut(), 0));
        self.set_metadata(kind, llvm!(LLVMMetadataAsValue(context, node)));
    }

    /// Gives a conditional branch the relative frequency of each successor.
    pub fn set_branch_weights(self, weights: [u32; 2]) {
        assert!(self.branch_condition().is_some(), "only a conditional branch has two weights");
        let (context, tag) = (self.context(), "branch_weights");
        let weight = |weight: u32| context.int(32).const_int(weight.into()).raw();
        let [yes, no] = weights.map(|each| llvm!(LLVMValueAsMetadata(weight(each))));
        let tag = llvm!(LLVMMDStringInContext2(context.raw(), tag.as_ptr().cast(), tag.len()));
        let node = llvm!(LLVMMDNodeInContext2(context.raw(), [tag, yes, no].as_mut_ptr(), 3));
        self.set_metadata("prof", llvm!(LLVMMetadataAsValue(context.raw(), node)));
    }

    /// The relative frequency of each successor. It is empty if those are not known.
    pub fn branch_weights(self) -> Vec<u32> {
        let node = llvm!(LLVMGetMetadata(self.raw(), self.metadata_kind("prof")));
        let count = if node.is_null() { 0 } else { llvm!(LLVMGetMDNodeNumOperands(node)) };
        let operands = (0..count).map(|index| llvm!(LLVMGetOperand(node, index)));
        let weights = operands.filter(|&operand| !llvm!(LLVMIsAConstantInt(operand)).is_null());
        weights.map(|weight| llvm!(LLVMConstIntGetZExtValue(weight)) as u32).collect()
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

    /// Whether it is an `add`, `sub`, `mul` or `shl` with `nsw`.
    pub fn has_no_signed_wrap(self) -> bool {
        matches!(self.opcode(), Some(Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl))
            && llvm!(LLVMGetNSW(self.raw())) != 0
    }

    /// Removes that flag, if it is there.
    pub fn allow_signed_wrap(self) {
        if self.has_no_signed_wrap() {
            llvm!(LLVMSetNSW(self.raw(), 0));
        }
    }

    /// The indices of an `extractvalue` or an `insertvalue`.
    pub fn field_indices(self) -> Vec<u32> {
        let has_indices = self.is(Opcode::ExtractValue) || self.is(Opcode::InsertValue);
        assert!(has_indices, "{} has no indices", self.opcode_name());
        let (first, count) =
            (llvm!(LLVMGetIndices(self.raw())), llvm!(LLVMGetNumIndices(self.raw())));
        // SAFETY: the pointer and the length are LLVM's own, and the indices are copied at once.
        unsafe { std::slice::from_raw_parts(first, count as usize) }.to_vec()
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

    /// The condition of a conditional branch. Its first successor is taken if that is true.
    pub fn branch_condition(self) -> Option<Value<'c>> {
        let is_branch = !llvm!(LLVMIsABranchInst(self.raw())).is_null();
        let is_conditional = is_branch && llvm!(LLVMIsConditional(self.raw())) != 0;
        is_conditional.then(|| Value::wrap(llvm!(LLVMGetCondition(self.raw()))))
    }

    /// The values of a `switch`, in the order of its successors after the default.
    pub fn case_values(self) -> Vec<Value<'c>> {
        assert!(self.is(Opcode::Switch), "not a switch");
        (0..llvm!(LLVMGetNumSuccessors(self.raw())) - 1)
            .map(|index| Value::wrap(llvm!(gp_switch_case_value(self.raw(), index))))
            .collect()
    }
}

impl<'c> Phi<'c> {
    /// The block from which operand `index` comes.
    pub fn incoming_block(self, index: u32) -> Block<'c> {
        assert!(index < llvm!(LLVMCountIncoming(self.raw())), "the phi has no entry {index}");
        Block::wrap(llvm!(LLVMGetIncomingBlock(self.raw(), index)))
    }

    pub fn add_incoming(self, value: Value<'c>, from: Block<'c>) {
        assert!(value.ty() == self.ty(), "a phi of {} cannot take {}", self.ty(), value.ty());
        let owner = Owner::of(self.value());
        owner.assert_can_use(value);
        owner.assert_can_use(from.value());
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

    pub(super) fn is_in(self, context: Context) -> bool {
        llvm!(gp_location_context(self.0)) == context.raw()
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
