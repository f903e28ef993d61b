// Tells handle.rs when LLVM erases a value.

#include "shim.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace {

class Watcher final : public CallbackVH {
  void (*OnDelete)(LLVMValueRef);

  void deleted() override {
    Value *Erased = getValPtr();
    setValPtr(nullptr);
    // This frees the watcher.
    OnDelete(wrap(Erased));
  }

public:
  Watcher(Value *V, void (*OnDelete)(LLVMValueRef))
      : CallbackVH(V), OnDelete(OnDelete) {}
};

} // namespace

extern "C" {

void *gp_watcher_new(LLVMValueRef V, void (*OnDelete)(LLVMValueRef)) {
  return new Watcher(unwrap(V), OnDelete);
}

void gp_watcher_free(void *W) { delete static_cast<Watcher *>(W); }

/// LLVM uniques these by their operands, and so erases them when one changes.
bool gp_value_is_uniqued_by_operands(LLVMValueRef Ref) {
  Value *V = unwrap(Ref);
  return isa<MetadataAsValue>(V) ||
         (isa<Constant>(V) && !isa<GlobalValue, ConstantData>(V));
}

} // extern "C"
