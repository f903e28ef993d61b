// LLVM's utilities for what calls of the C and C++ runtimes are lowered to.

#include "shim.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/AMDGPUEmitPrintf.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

extern "C" {

LLVMValueRef gp_builder_amdgpu_printf(LLVMBuilderRef Builder,
                                      LLVMValueRef *Arguments, size_t Count) {
  return wrap(emitAMDGPUPrintfCall(*unwrap(Builder), {unwrap(Arguments), Count},
                                   /*isBuffered=*/false));
}

bool gp_pointer_constant_string(LLVMValueRef Pointer, Sink Out) {
  StringRef String;
  if (!getConstantStringInfo(unwrap(Pointer), String))
    return false;
  Out.write(String);
  return true;
}

void gp_function_repair_ssa(LLVMValueRef Ref) {
  Function &F = *unwrap<Function>(Ref);
  DominatorTree Tree(F);
  for (Instruction &I : instructions(F)) {
    SmallVector<Use *> Stranded;
    for (Use &U : I.uses())
      if (!Tree.dominates(&I, U))
        Stranded.push_back(&U);
    if (Stranded.empty())
      continue;
    SSAUpdater Updater;
    Updater.Initialize(I.getType(), I.getName());
    Updater.AddAvailableValue(I.getParent(), &I);
    for (Use *U : Stranded)
      Updater.RewriteUse(*U);
  }
}

void gp_demangle(Text Symbol, Sink Out) { Out.write(demangle(Symbol.ref())); }

} // extern "C"
