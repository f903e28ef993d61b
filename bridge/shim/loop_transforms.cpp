// Unrolls and unswitches the loops that a pass has chosen.

#include "host.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

/// `RawUnrolling` in loop_transforms.rs.
struct Unrolling {
  BasicBlock *Header;
  unsigned Count;
  bool UnrollsRemainder, IsDone;
};

/// `RawUnswitching` in loop_transforms.rs.
struct Unswitching {
  BasicBlock *Header;
  Instruction *Choice;
  bool IsDone;
};

/// Gives every loop a preheader, one latch and exits of its own, and sends the
/// values that leave it through phis.
static LoopInfo &canonicalLoops(Host *H, Function &F) {
  H->Functions->clear(F, F.getName());
  LoopInfo &Loops = H->get<LoopAnalysis>(F);
  DominatorTree &Tree = H->get<DominatorTreeAnalysis>(F);
  for (Loop *L : Loops)
    simplifyLoop(L, &Tree, &Loops, nullptr, nullptr, nullptr, false);
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Tree, &Loops, nullptr);
  return Loops;
}

/// The loop of `Header`, if it can be copied. No phi can merge two tokens.
static Loop *copyableLoop(LoopInfo &Loops, const WeakVH &Header) {
  Loop *L = Header ? Loops.getLoopFor(cast<BasicBlock>(Header)) : nullptr;
  if (!L || L->getHeader() != Header || !L->isLoopSimplifyForm() ||
      !L->isSafeToClone())
    return nullptr;
  for (BasicBlock *Block : L->blocks())
    for (Instruction &I : *Block)
      if (I.getType()->isTokenTy())
        return nullptr;
  return L;
}

static bool isConvergent(const Loop &L) {
  return any_of(L.blocks(), [](BasicBlock *Block) {
    return any_of(*Block, [](Instruction &I) {
      auto *Call = dyn_cast<CallBase>(&I);
      return Call && Call->isConvergent();
    });
  });
}

static bool unroll(Host *H, Function &F, LoopInfo &Loops, Loop *L,
                   const Unrolling &Request) {
  unsigned Count = Request.Count;
  ScalarEvolution &SE = H->get<ScalarEvolutionAnalysis>(F);
  bool NeedsRemainder = SE.getSmallConstantTripMultiple(L) % Count != 0 &&
                        SE.getSmallConstantTripCount(L) != Count;
  // Threads with different trip counts would meet a barrier in different
  // copies.
  if (NeedsRemainder && isConvergent(*L))
    return false;
  UnrollLoopOptions Options{};
  Options.Count = Count;
  Options.Runtime = NeedsRemainder;
  Options.UnrollRemainder = Request.UnrollsRemainder;
#if LLVM_VERSION_MAJOR >= 20
  Options.SCEVExpansionBudget = 4; // LLVM's default.
  Options.RuntimeUnrollMultiExit = true;
#endif
  OptimizationRemarkEmitter Remarks(&F, nullptr);
  LoopUnrollResult Result = UnrollLoop(
      L, Options, &Loops, &SE, &H->get<DominatorTreeAnalysis>(F),
      &H->get<AssumptionAnalysis>(F), &H->get<TargetIRAnalysis>(F), &Remarks,
      /*PreserveLCSSA=*/true);
  if (Result == LoopUnrollResult::PartiallyUnrolled)
    L->setLoopAlreadyUnrolled();
  return Result != LoopUnrollResult::Unmodified;
}

/// Keeps `L` for a true `Condition`, and adds a copy for a false one. It leaves
/// the analyses as they were, which still describe every other loop nest.
static void unswitch(Loop &L, Value *Condition) {
  ValueToValueMapTy CopyOf;
  SmallVector<BasicBlock *> Copies, Exits;
  for (BasicBlock *Block : L.blocks()) {
    Copies.push_back(CloneBasicBlock(Block, CopyOf, ".us", Block->getParent()));
    CopyOf[Block] = Copies.back();
  }
  remapInstructionsInBlocks(Copies, CopyOf);
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis())
      for (unsigned I = 0, End = Phi.getNumIncomingValues(); I != End; ++I) {
        Value *Left = Phi.getIncomingValue(I), *Copy = CopyOf.lookup(Left);
        Phi.addIncoming(Copy ? Copy : Left,
                        cast<BasicBlock>(CopyOf[Phi.getIncomingBlock(I)]));
      }

  auto Assume = [&](ArrayRef<BasicBlock *> Blocks, bool Holds) {
    Constant *Known = ConstantInt::getBool(Condition->getType(), Holds);
    for (BasicBlock *Block : Blocks)
      for (Instruction &I : *Block)
        I.replaceUsesOfWith(Condition, Known);
  };
  Assume(L.getBlocks(), true);
  Assume(Copies, false);

  // The loop may never have looked at a condition that is poison.
  Instruction *Entry = L.getLoopPreheader()->getTerminator();
  IRBuilder<> Builder(Entry);
  Builder.CreateCondBr(Builder.CreateFreeze(Condition), L.getHeader(),
                       Copies.front());
  Entry->eraseFromParent();
}

extern "C" {

void gp_loops_unroll(Host *H, Function *F, Unrolling *Requests, size_t Count) {
  SmallVector<WeakVH> Headers;
  for (Unrolling &Request : MutableArrayRef(Requests, Count))
    Headers.push_back(Request.Header);
  LoopInfo &Loops = canonicalLoops(H, *F);
  for (size_t I = 0; I != Count; ++I)
    if (Loop *L = copyableLoop(Loops, Headers[I]); L && L->isInnermost())
      Requests[I].IsDone = unroll(H, *F, Loops, L, Requests[I]);
  H->Functions->clear(*F, F->getName());
}

void gp_loops_unswitch(Host *H, Function *F, Unswitching *Requests,
                       size_t Count) {
  SmallVector<WeakVH> Headers, Choices;
  for (Unswitching &Request : MutableArrayRef(Requests, Count)) {
    Headers.push_back(Request.Header);
    Choices.push_back(Request.Choice);
  }
  LoopInfo &Loops = canonicalLoops(H, *F);
  // Checked first, while the analyses describe the whole function.
  SmallVector<Loop *> Chosen;
  for (const WeakVH &Header : Headers)
    Chosen.push_back(copyableLoop(Loops, Header));
  for (size_t I = 0; I != Count; ++I) {
    if (!Chosen[I] || !Choices[I])
      continue;
    // Read only now, since it may have become the phi after an earlier loop.
    Value *Condition = cast<Instruction>(Choices[I])->getOperand(0);
    Requests[I].IsDone = Condition->getType()->isIntegerTy(1) &&
                         !isa<Constant>(Condition) &&
                         Chosen[I]->isLoopInvariant(Condition);
    if (Requests[I].IsDone)
      unswitch(*Chosen[I], Condition);
  }
  H->Functions->clear(*F, F->getName());
}

} // extern "C"
