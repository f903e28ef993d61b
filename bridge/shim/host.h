#ifndef GPUPASSES_HOST_H
#define GPUPASSES_HOST_H

#include "shim.h"

#include "llvm/IR/PassManager.h"

/// The analyses that a running pass was given. `Modules` is null in a function
/// pipeline.
struct Host {
  llvm::ModuleAnalysisManager *Modules;
  llvm::FunctionAnalysisManager *Functions;
};

#endif
