// Loops, their trip counts and their metadata.

#include "host.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Function.h"

using namespace llvm;

/// `RawLoop` in loops.rs.
struct LoopSummary {
  BasicBlock *Preheader;
  size_t BlockCount, LatchCount, ExitCount;
  unsigned TripCount, MaxTripCount;
};

extern "C" {

void gp_analyze_loops(Host *H, Function *F, List<LoopSummary> Loops,
                      List<BasicBlock *> Blocks) {
  for (Loop *L : H->get<LoopAnalysis>(*F).getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Latches, Exits;
    L->getLoopLatches(Latches);
    L->getUniqueExitBlocks(Exits);
    for (BasicBlock *Block : L->blocks())
      Blocks.push(Block);
    for (BasicBlock *Block : concat<BasicBlock *>(Latches, Exits))
      Blocks.push(Block);
    ScalarEvolution &SE = H->get<ScalarEvolutionAnalysis>(*F);
    Loops.push({L->getLoopPreheader(), L->getNumBlocks(), Latches.size(),
                Exits.size(), SE.getSmallConstantTripCount(L),
                SE.getSmallConstantMaxTripCount(L)});
  }
}

MDNode *gp_loop_id_get(Instruction *I) {
  MDNode *ID = I->getMetadata(LLVMContext::MD_loop);
  // LLVM ignores a node that does not start with itself.
  return ID && ID->getNumOperands() && ID->getOperand(0) == ID ? ID : nullptr;
}

void gp_loop_id_set(Instruction *I, MDNode *ID) {
  I->setMetadata(LLVMContext::MD_loop, ID);
}

void gp_loop_id_options(MDNode *ID, List<Text> Names) {
  for (const MDOperand &Operand : drop_begin(ID->operands()))
    if (auto *Option = dyn_cast_or_null<MDNode>(Operand.get());
        Option && Option->getNumOperands())
      if (auto *Name = dyn_cast_or_null<MDString>(Option->getOperand(0)))
        Names.push(Text::of(Name->getString()));
}

MDNode *gp_loop_id_edit(LLVMContext *Context, MDNode *ID, const Text *Removed,
                        size_t RemovedCount, const Text *Added,
                        size_t AddedCount) {
  SmallVector<StringRef> Prefixes;
  for (Text Prefix : ArrayRef(Removed, RemovedCount))
    Prefixes.push_back(Prefix.ref());
  SmallVector<MDNode *> Flags;
  for (Text Name : ArrayRef(Added, AddedCount))
    Flags.push_back(MDNode::get(*Context, MDString::get(*Context, Name.ref())));
  MDNode *Edited =
      makePostTransformationMetadata(*Context, ID, Prefixes, Flags);
  return Edited->getNumOperands() > 1 ? Edited : nullptr;
}

} // extern "C"
