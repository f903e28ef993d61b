// Questions about constants and globals that the C API cannot answer.

#include "shim.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"

using namespace llvm;

// LLVM 22 inlines the address of this variable into `bitcastToAPInt`. Unless it
// is weak, an older host fails in `dlopen`, before the plugin can say why.
asm(".weak _ZN4llvm11APFloatBase18semPPCDoubleDoubleE");

extern "C" {

bool gp_constant_bits(LLVMValueRef Ref, bool *Bits, size_t Count) {
  APInt Number;
  if (auto *Int = dyn_cast<ConstantInt>(unwrap(Ref)))
    Number = Int->getValue();
  else if (auto *Float = dyn_cast<ConstantFP>(unwrap(Ref)))
    Number = Float->getValueAPF().bitcastToAPInt();
  else
    return false;
  for (size_t I = 0; I < Count; ++I)
    Bits[I] = I < Number.getBitWidth() && Number[I];
  return true;
}

bool gp_global_is_dso_local(LLVMValueRef G) {
  return unwrap<GlobalValue>(G)->isDSOLocal();
}

bool gp_function_is_target_intrinsic(LLVMValueRef F) {
  return unwrap<Function>(F)->isTargetIntrinsic();
}

bool gp_function_has_prefix_data(LLVMValueRef F) {
  return unwrap<Function>(F)->hasPrefixData();
}

bool gp_function_has_prologue_data(LLVMValueRef F) {
  return unwrap<Function>(F)->hasPrologueData();
}

} // extern "C"
