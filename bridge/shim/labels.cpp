// The addresses of basic blocks.

#include "shim.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"

using namespace llvm;

extern "C" bool gp_function_has_label_addresses(const Function *F) {
  return any_of(*F, [](const BasicBlock &B) { return B.hasAddressTaken(); });
}

extern "C" void gp_function_number_labels(Function *F) {
  uint64_t Number = 0;
  for (BasicBlock &Block : *F) {
    BlockAddress *Address = BlockAddress::lookup(&Block);
    if (!Address)
      continue;
    Constant *Integer =
        ConstantInt::get(Type::getInt64Ty(F->getContext()), ++Number);
    Address->replaceAllUsesWith(
        ConstantExpr::getIntToPtr(Integer, Address->getType()));
    Address->destroyConstant();
  }
}
