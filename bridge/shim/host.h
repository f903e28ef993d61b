// What a running pass has of the pass manager.
#ifndef GPUPASSES_HOST_H
#define GPUPASSES_HOST_H

#include "shim.h"

#include "llvm/IR/PassManager.h"

/// The analysis managers that a pass was given. `Modules` is null in a function
/// pipeline.
struct Host {
  llvm::ModuleAnalysisManager *Modules;
  llvm::FunctionAnalysisManager *Functions;

  template <typename Analysis> auto &get(llvm::Function &F) {
    return Functions->getResult<Analysis>(F);
  }
};

#endif
