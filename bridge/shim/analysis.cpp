// Dominators, known bits and uniformity, from the host's analysis manager.

#include "host.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

/// `Node` in dominators.rs.
struct DominatorNode {
  BasicBlock *Block, *Parent;
  bool IsReachable;
  unsigned Entered, Left;
};

/// `KnownBits` in known_bits.rs.
struct Bits {
  uint64_t Zeros, Ones;
  unsigned LeadingZeros, SignBits;
};

struct ValueAndUser {
  Value *Used, *User;
};

/// False for a block that a pass is still building, on which analyses crash.
static bool isComplete(const BasicBlock &Block) {
  if (Block.empty() || !Block.back().isTerminator())
    return false;
  auto Phis = Block.phis();
  unsigned Edges = Phis.empty() ? 0 : pred_size(&Block);
  return all_of(Phis, [&](const PHINode &Phi) {
    return Phi.getNumIncomingValues() == Edges;
  });
}

extern "C" {

bool gp_analyses_reset(Host *H, Function *F) {
  H->Functions->clear(*F, F->getName());
  return !F->empty() && all_of(*F, isComplete);
}

void gp_analyze_dominators(Host *H, Function *F, List<DominatorNode> Nodes) {
  DominatorTree &Tree = H->get<DominatorTreeAnalysis>(*F);
  Tree.updateDFSNumbers();
  for (BasicBlock &Block : *F) {
    DomTreeNode *Node = Tree.getNode(&Block);
    if (!Node) {
      Nodes.push({&Block, nullptr, false, 0, 0});
      continue;
    }
    DomTreeNode *Parent = Node->getIDom();
    Nodes.push({&Block, Parent ? Parent->getBlock() : nullptr, true,
                Node->getDFSNumIn(), Node->getDFSNumOut()});
  }
}

bool gp_analyze_known_bits(Host *H, Value *V, Instruction *At, Bits *Out) {
  if (!V->getType()->getScalarType()->isIntOrPtrTy())
    return false;
  Function &F = *At->getFunction();
  const DataLayout &Layout = F.getParent()->getDataLayout();
  AssumptionCache *Assumptions = &H->get<AssumptionAnalysis>(F);
  DominatorTree *Tree = &H->get<DominatorTreeAnalysis>(F);
#if LLVM_VERSION_MAJOR >= 21
  KnownBits Known = computeKnownBits(V, Layout, Assumptions, At, Tree);
  unsigned SignBits = ComputeNumSignBits(V, Layout, Assumptions, At, Tree);
#else
  KnownBits Known = computeKnownBits(V, Layout, 0, Assumptions, At, Tree);
  unsigned SignBits = ComputeNumSignBits(V, Layout, 0, Assumptions, At, Tree);
#endif
  *Out = {Known.Zero.zextOrTrunc(64).getZExtValue(),
          Known.One.zextOrTrunc(64).getZExtValue(),
          Known.countMinLeadingZeros(), SignBits};
  return true;
}

void gp_analyze_uniformity(Host *H, Function *F, List<Value *> UniformValues,
                           List<ValueAndUser> DivergentUses,
                           List<BasicBlock *> UniformBranches) {
  // Without the GPU's target machine, LLVM would call everything uniform.
  if (!H->get<TargetIRAnalysis>(*F).hasBranchDivergence())
    return;
  UniformityInfo &Info = H->get<UniformityInfoAnalysis>(*F);
  auto Visit = [&](Value &V) {
    if (Info.isDivergent(&V))
      return;
    UniformValues.push(&V);
    for (Use &U : V.uses())
      if (Info.isDivergentUse(U))
        DivergentUses.push({&V, U.getUser()});
  };
  for_each(F->args(), Visit);
  for (BasicBlock &Block : *F) {
    for_each(Block, Visit);
    if (!Info.hasDivergentTerminator(Block))
      UniformBranches.push(&Block);
  }
}

} // extern "C"
