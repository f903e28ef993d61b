// Edits of the IR that the C API does not offer.

#include "shim.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

extern "C" {

void gp_value_print_operand(LLVMValueRef V, Sink Out) {
  std::string Printed;
  raw_string_ostream OS(Printed);
  unwrap(V)->printAsOperand(OS, /*PrintType=*/false);
  Out.write(OS.str());
}

unsigned gp_value_operand_count(LLVMValueRef V) {
  auto *U = dyn_cast<User>(unwrap(V));
  return U ? U->getNumOperands() : 0;
}

/// Null if `Index` is out of range.
LLVMValueRef gp_value_operand(LLVMValueRef V, unsigned Index) {
  bool Exists = Index < gp_value_operand_count(V);
  return Exists ? wrap(unwrap<User>(V)->getOperand(Index)) : nullptr;
}

void gp_value_take_name(LLVMValueRef To, LLVMValueRef From) {
  unwrap(To)->takeName(unwrap(From));
}

bool gp_value_is_well_defined(LLVMValueRef V) {
  return isGuaranteedNotToBeUndefOrPoison(unwrap(V));
}

void gp_module_unlist(LLVMModuleRef M, LLVMValueRef *Globals, size_t Count) {
  SmallPtrSet<LLVMValueRef, 8> Removed(Globals, Globals + Count);
  removeFromUsedLists(*unwrap(M),
                      [&](Constant *C) { return Removed.contains(wrap(C)); });
}

void gp_constant_drop_dead_users(LLVMValueRef C) {
  unwrap<Constant>(C)->removeDeadConstantUsers();
}

bool gp_global_is_interposable(LLVMValueRef G) {
  return unwrap<GlobalValue>(G)->isInterposable();
}

Text gp_instruction_opcode_name(LLVMValueRef I) {
  return Text::of(unwrap<Instruction>(I)->getOpcodeName());
}

LLVMValueRef gp_instruction_simplified(LLVMValueRef Ref) {
  auto *I = unwrap<Instruction>(Ref);
  Value *Simpler = simplifyInstruction(I, I->getModule()->getDataLayout());
  return wrap(Simpler == I ? nullptr : Simpler);
}

bool gp_instruction_is_dead(LLVMValueRef I) {
  return isInstructionTriviallyDead(unwrap<Instruction>(I));
}

LLVMValueRef gp_switch_case_value(LLVMValueRef Switch, unsigned Index) {
  return wrap(
      (unwrap<SwitchInst>(Switch)->case_begin() + Index)->getCaseValue());
}

LLVMValueRef gp_call_without_unwinding(LLVMValueRef Call) {
  return wrap(changeToCall(unwrap<InvokeInst>(Call)));
}

bool gp_call_inline(LLVMValueRef Call) {
  InlineFunctionInfo Info;
  return InlineFunction(*unwrap<CallBase>(Call), Info).isSuccess();
}

LLVMBasicBlockRef gp_block_split_before(LLVMValueRef Ref) {
  auto *At = unwrap<Instruction>(Ref);
  BasicBlock *Head = At->getParent();
  BasicBlock *Tail = Head->splitBasicBlock(At);
  // Static allocas must stay in the entry block. They go to its very start, so
  // that a later split need not move them again.
  if (Head->isEntryBlock())
    for (Instruction &I : make_early_inc_range(*Tail))
      if (auto *Slot = dyn_cast<AllocaInst>(&I))
        if (isa<Constant>(Slot->getArraySize()))
          Slot->moveBefore(*Head, Head->begin());
  return wrap(Tail);
}

void gp_block_remove_predecessor(LLVMBasicBlockRef Block,
                                 LLVMBasicBlockRef Predecessor) {
  unwrap(Block)->removePredecessor(unwrap(Predecessor),
                                   /*KeepOneInputPHIs=*/true);
}

unsigned gp_called_intrinsic(LLVMValueRef V) {
  auto *Call = dyn_cast<CallBase>(unwrap(V));
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

Text gp_intrinsic_name(unsigned ID) {
  return Text::of(Intrinsic::getBaseName(ID));
}

bool gp_function_is_in_c_library(LLVMValueRef F) {
  // The lookup ignores which functions the triple has.
  static const TargetLibraryInfoImpl Library{Triple()};
  LibFunc Found;
  return Library.getLibFunc(*unwrap<Function>(F), Found);
}

void gp_function_remove_prefix_data(LLVMValueRef F) {
  unwrap<Function>(F)->setPrefixData(nullptr);
}

void gp_function_delete_unreachable(LLVMValueRef F) {
  EliminateUnreachableBlocks(*unwrap<Function>(F), /*DTU=*/nullptr,
                             /*KeepOneInputPHIs=*/true);
}

void gp_function_hoist_convergence_tokens(LLVMValueRef F) {
  for (BasicBlock &Block : *unwrap<Function>(F))
    for (Instruction &I : Block) {
      unsigned ID = gp_called_intrinsic(wrap(&I));
      if (ID != Intrinsic::experimental_convergence_entry &&
          ID != Intrinsic::experimental_convergence_loop)
        continue;
      if (&I != &*Block.getFirstInsertionPt())
        I.moveBefore(Block, Block.getFirstInsertionPt());
      break;
    }
}

void gp_function_delete_blocks(LLVMValueRef Ref) {
  Function &F = *unwrap<Function>(Ref);
  for (BasicBlock &Block : F)
    Block.dropAllReferences();
  while (!F.empty())
    F.begin()->eraseFromParent();
}

void gp_function_promote_slots(LLVMValueRef F, LLVMValueRef *Slots,
                               size_t Count) {
  SmallVector<AllocaInst *> Promotable;
  for (LLVMValueRef Slot : ArrayRef(Slots, Count))
    if (isAllocaPromotable(unwrap<AllocaInst>(Slot)))
      Promotable.push_back(unwrap<AllocaInst>(Slot));
  DominatorTree Dominators(*unwrap<Function>(F));
  PromoteMemToReg(Promotable, Dominators);
}

void gp_globals_erase(LLVMValueRef *Globals, size_t Count) {
  for (LLVMValueRef G : ArrayRef(Globals, Count))
    if (auto *F = dyn_cast<Function>(unwrap(G)))
      F->dropAllReferences();
    else if (auto *Variable = dyn_cast<GlobalVariable>(unwrap(G)))
      Variable->dropAllReferences();
    else
      unwrap<GlobalValue>(G)->dropAllReferences();
  for (LLVMValueRef G : ArrayRef(Globals, Count)) {
    unwrap<GlobalValue>(G)->removeDeadConstantUsers();
    unwrap<GlobalValue>(G)->eraseFromParent();
  }
}

LLVMValueRef gp_function_clone(LLVMValueRef F) {
  ValueToValueMapTy Map;
  return wrap(CloneFunction(unwrap<Function>(F), Map));
}

unsigned gp_builder_swap_flags(LLVMBuilderRef B, unsigned Bits) {
  // In the order of the C API's LLVMFastMathFlags.
  using F = FastMathFlags;
  const std::pair<bool (F::*)() const, void (F::*)(bool)> Flags[] = {
      {&F::allowReassoc, &F::setAllowReassoc},
      {&F::noNaNs, &F::setNoNaNs},
      {&F::noInfs, &F::setNoInfs},
      {&F::noSignedZeros, &F::setNoSignedZeros},
      {&F::allowReciprocal, &F::setAllowReciprocal},
      {&F::allowContract, &F::setAllowContract},
      {&F::approxFunc, &F::setApproxFunc}};
  F &Current = unwrap(B)->getFastMathFlags();
  unsigned Before = 0, Bit = 1;
  for (auto [Get, Set] : Flags) {
    Before |= (Current.*Get)() ? Bit : 0;
    (Current.*Set)(Bits & Bit);
    Bit <<= 1;
  }
  return Before;
}

LLVMValueRef gp_builder_expression(LLVMBuilderRef B, LLVMValueRef Expression) {
  return wrap(
      unwrap(B)->Insert(unwrap<ConstantExpr>(Expression)->getAsInstruction()));
}

LLVMValueRef gp_builder_call_like(LLVMBuilderRef B, LLVMValueRef Model,
                                  LLVMValueRef Callee, LLVMValueRef *Arguments,
                                  size_t Count) {
  auto *Original = unwrap<CallBase>(Model);
  SmallVector<OperandBundleDef> Bundles;
  Original->getOperandBundlesAsDefs(Bundles);
  CallInst *Call = unwrap(B)->CreateCall(
      unwrap<Function>(Callee), ArrayRef(unwrap(Arguments), Count), Bundles);
  Call->setAttributes(AttributeList::get(
      Call->getContext(), Original->getAttributes().getFnAttrs(), {}, {}));
  return wrap(Call);
}

LLVMValueRef gp_builder_call_without_bundle(LLVMBuilderRef B, LLVMValueRef Ref,
                                            Text Tag) {
  auto *Model = unwrap<CallBase>(Ref);
  uint32_t ID = Model->getContext().getOperandBundleTagID(Tag.ref());
  CallBase *Call = CallBase::removeOperandBundle(Model, ID);
  Call->copyMetadata(*Model);
  return wrap(unwrap(B)->Insert(Call));
}

} // extern "C"
