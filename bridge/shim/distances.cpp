// Constant distances between pointers, from scalar evolution.

#include "host.h"

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Function.h"

using namespace llvm;

extern "C" bool gp_analyze_distance(Host *H, Function *F, Value *From,
                                    Value *To, int64_t *Bytes) {
  if (From->getType() != To->getType() || !From->getType()->isPointerTy())
    return false;
  ScalarEvolution &SE = H->get<ScalarEvolutionAnalysis>(*F);
  auto *Distance =
      dyn_cast<SCEVConstant>(SE.getMinusSCEV(SE.getSCEV(To), SE.getSCEV(From)));
  if (!Distance || !Distance->getAPInt().isSignedIntN(64))
    return false;
  *Bytes = Distance->getAPInt().getSExtValue();
  return true;
}
