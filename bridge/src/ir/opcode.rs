use llvm_sys::LLVMOpcode;
use llvm_sys::core::{LLVMIsAConstantExpr, LLVMIsAInstruction};
use llvm_sys::prelude::LLVMValueRef;

use super::Value;

unsafe extern "C" {
    // As integers: an opcode that the bindings do not know would be undefined behaviour.
    #[link_name = "LLVMGetInstructionOpcode"]
    fn instruction_opcode(instruction: LLVMValueRef) -> u32;
    #[link_name = "LLVMGetConstOpcode"]
    fn expression_opcode(expression: LLVMValueRef) -> u32;
}

macro_rules! opcodes {
    ($($name:ident = $raw:ident),* $(,)?) => {
        /// The opcodes that passes tell apart.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode { $($name),* }

        impl Opcode {
            fn from_number(number: u32) -> Option<Self> {
                match number {
                    $(_ if number == LLVMOpcode::$raw as u32 => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub(crate) fn raw(self) -> LLVMOpcode {
                match self { $(Self::$name => LLVMOpcode::$raw),* }
            }
        }
    };
}

opcodes! {
    Ret = LLVMRet, Switch = LLVMSwitch, Invoke = LLVMInvoke,
    Resume = LLVMResume, LandingPad = LLVMLandingPad, IndirectBr = LLVMIndirectBr, CallBr = LLVMCallBr,

    Add = LLVMAdd, Sub = LLVMSub, Mul = LLVMMul, UDiv = LLVMUDiv, SDiv = LLVMSDiv,
    URem = LLVMURem, SRem = LLVMSRem, Shl = LLVMShl, LShr = LLVMLShr, AShr = LLVMAShr,
    And = LLVMAnd, Or = LLVMOr, Xor = LLVMXor, ICmp = LLVMICmp,

    FNeg = LLVMFNeg, FAdd = LLVMFAdd, FSub = LLVMFSub, FMul = LLVMFMul, FDiv = LLVMFDiv,
    FRem = LLVMFRem, FCmp = LLVMFCmp,

    Trunc = LLVMTrunc, ZExt = LLVMZExt, SExt = LLVMSExt, FPToUI = LLVMFPToUI,
    FPToSI = LLVMFPToSI, UIToFP = LLVMUIToFP, SIToFP = LLVMSIToFP, FPTrunc = LLVMFPTrunc,
    FPExt = LLVMFPExt, PtrToInt = LLVMPtrToInt, IntToPtr = LLVMIntToPtr,
    BitCast = LLVMBitCast, AddrSpaceCast = LLVMAddrSpaceCast,

    Alloca = LLVMAlloca, Load = LLVMLoad, Store = LLVMStore, GetElementPtr = LLVMGetElementPtr,
    Fence = LLVMFence, CmpXchg = LLVMAtomicCmpXchg, AtomicRmw = LLVMAtomicRMW,

    Phi = LLVMPHI, Call = LLVMCall, Select = LLVMSelect, Freeze = LLVMFreeze, VaArg = LLVMVAArg,
    ExtractElement = LLVMExtractElement, InsertElement = LLVMInsertElement,
    ShuffleVector = LLVMShuffleVector, ExtractValue = LLVMExtractValue,
    InsertValue = LLVMInsertValue,
}

impl Value<'_> {
    /// The opcode of an instruction or a constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        if !llvm!(LLVMIsAInstruction(self.raw())).is_null() {
            Opcode::from_number(llvm!(instruction_opcode(self.raw())))
        } else if !llvm!(LLVMIsAConstantExpr(self.raw())).is_null() {
            Opcode::from_number(llvm!(expression_opcode(self.raw())))
        } else {
            None
        }
    }

    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }
}
