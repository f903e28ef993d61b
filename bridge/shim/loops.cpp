// Loops, and a hold on their unrolling that can be told from the user's pragma.

#include "host.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Function.h"

using namespace llvm;

static constexpr StringLiteral Disable = "llvm.loop.unroll.disable";
static constexpr StringLiteral Held = "gpupasses.unroll.held";

static bool hasUnrollPragma(const MDNode *ID) {
  return ID && any_of(drop_begin(ID->operands()), [](const MDOperand &Option) {
           auto *Node = dyn_cast_or_null<MDNode>(Option.get());
           auto *Name = Node && Node->getNumOperands()
                            ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                            : nullptr;
           return Name && Name->getString().starts_with("llvm.loop.unroll");
         });
}

static MDNode *withoutHold(MDNode *ID) {
  MDNode *Rest =
      makePostTransformationMetadata(ID->getContext(), ID, {Disable, Held}, {});
  return Rest->getNumOperands() > 1 ? Rest : nullptr;
}

extern "C" {

/// Asks `Decide` about each loop that has no pragma: its blocks, and its trip
/// count or 0.
bool gp_host_defer_unrolling(Host *H, LLVMValueRef Ref, void *State,
                             bool (*Decide)(void *, const LLVMBasicBlockRef *,
                                            size_t, unsigned)) {
  Function &F = *unwrap<Function>(Ref);
  LLVMContext &Context = F.getContext();
  bool Changed = false;
  for (Loop *L :
       H->Functions->getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    MDNode *ID = L->getLoopID();
    bool IsHeld = findOptionMDForLoopID(ID, Held);
    if (!IsHeld && hasUnrollPragma(ID))
      continue;
    unsigned Trips = H->Functions->getResult<ScalarEvolutionAnalysis>(F)
                         .getSmallConstantMaxTripCount(L);
    auto *Blocks =
        reinterpret_cast<const LLVMBasicBlockRef *>(L->block_begin());
    if (Decide(State, Blocks, L->getNumBlocks(), Trips) == IsHeld)
      continue;
    auto Option = [&](StringRef Name) {
      return MDNode::get(Context, MDString::get(Context, Name));
    };
    L->setLoopID(IsHeld
                     ? withoutHold(ID)
                     : makePostTransformationMetadata(
                           Context, ID, {}, {Option(Disable), Option(Held)}));
    Changed = true;
  }
  return Changed;
}

bool gp_function_allow_unrolling(LLVMValueRef F) {
  // All latches of a loop must keep sharing one node.
  DenseMap<MDNode *, MDNode *> Released;
  for (BasicBlock &Block : *unwrap<Function>(F)) {
    Instruction *Latch = Block.getTerminator();
    MDNode *ID = Latch->getMetadata(LLVMContext::MD_loop);
    if (!findOptionMDForLoopID(ID, Held))
      continue;
    if (!Released.count(ID))
      Released[ID] = withoutHold(ID);
    Latch->setMetadata(LLVMContext::MD_loop, Released[ID]);
  }
  return !Released.empty();
}

} // extern "C"
