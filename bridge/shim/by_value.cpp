// Replaces `byval` by explicit copies.

#include "shim.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static void copyParameter(Argument &Parameter) {
  Function &F = *Parameter.getParent();
  const DataLayout &Layout = F.getParent()->getDataLayout();
  Type *Ty = Parameter.getParamByValType();
  IRBuilder<> Builder(&F.getEntryBlock().front());
  AllocaInst *Copy = Builder.CreateAlloca(Ty);
  Copy->setAlignment(
      std::max(Copy->getAlign(), Parameter.getParamAlign().valueOrOne()));
  Parameter.replaceAllUsesWith(
      Builder.CreateAddrSpaceCast(Copy, Parameter.getType()));
  Builder.CreateMemCpy(Copy, Copy->getAlign(), &Parameter, Align(1),
                       Layout.getTypeAllocSize(Ty));
}

extern "C" void gp_module_copy_by_value_arguments(LLVMModuleRef Ref) {
  // The caller's own memory need not be aligned, and is now read.
  const Attribute::AttrKind Dropped[] = {Attribute::ByVal, Attribute::Alignment,
                                         Attribute::ReadNone,
                                         Attribute::WriteOnly};
  for (Function &F : *unwrap(Ref)) {
    for (Argument &Parameter : F.args()) {
      if (!Parameter.hasByValAttr() ||
          F.getCallingConv() == CallingConv::AMDGPU_KERNEL)
        continue;
      if (!F.isDeclaration())
        copyParameter(Parameter);
      F.removeFnAttr(Attribute::Memory);
      for (Attribute::AttrKind Kind : Dropped)
        Parameter.removeAttr(Kind);
    }
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        for (unsigned Index = 0; Index < Call->arg_size(); ++Index) {
          if (!Call->getAttributes().hasParamAttr(Index, Attribute::ByVal))
            continue;
          for (Attribute::AttrKind Kind : Dropped)
            Call->removeParamAttr(Index, Kind);
          // A tail call must not be given the caller's stack.
          if (auto *Plain = dyn_cast<CallInst>(Call))
            Plain->setTailCall(false);
        }
  }
}
