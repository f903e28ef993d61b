// Gives variables, functions and calls another type, and keeps all else.

#include "shim.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// `Origins` has an entry for the new result and then each new parameter: the
/// index in `Old` of the attributes that it keeps, or -1 for none.
static AttributeList rearranged(LLVMContext &Context, AttributeList Old,
                                ArrayRef<int> Origins) {
  SmallVector<AttributeSet> Sets;
  for (int Origin : Origins)
    Sets.push_back(Origin < 0 ? AttributeSet() : Old.getAttributes(Origin));
  // `allocsize` and `returned` refer to a parameter or result that may be gone.
  AttributeSet OfFunction =
      Old.getFnAttrs().removeAttribute(Context, Attribute::AllocSize);
  for (AttributeSet &Set : Sets)
    Set = Set.removeAttribute(Context, Attribute::Returned);
  return AttributeList::get(Context, OfFunction, Sets[0],
                            ArrayRef(Sets).drop_front());
}

extern "C" {

/// The new variable takes the name of the old one, but not its uses.
LLVMValueRef gp_variable_like(LLVMValueRef Ref, LLVMTypeRef Ty,
                              LLVMValueRef Initializer, unsigned AddressSpace) {
  auto *Old = unwrap<GlobalVariable>(Ref);
  Module &M = *Old->getParent();
  auto *New =
      new GlobalVariable(M, unwrap(Ty), Old->isConstant(), Old->getLinkage(),
                         cast_or_null<Constant>(unwrap(Initializer)), "", Old,
                         Old->getThreadLocalMode(), AddressSpace);
  New->copyAttributesFrom(Old);
  New->copyMetadata(Old, /*Offset=*/0);
  New->setComdat(Old->getComdat());
  if (Old->getValueType() != New->getValueType() && !Old->getAlign())
    New->setAlignment(M.getDataLayout().getPrefTypeAlign(Old->getValueType()));
  New->takeName(Old);
  return wrap(New);
}

LLVMValueRef gp_function_retype(LLVMValueRef Ref, LLVMTypeRef Ty,
                                const int *Origins, size_t Count) {
  auto *Old = unwrap<Function>(Ref);
  Function *New = Function::Create(unwrap<FunctionType>(Ty), Old->getLinkage(),
                                   Old->getAddressSpace());
  Old->getParent()->getFunctionList().insert(Old->getIterator(), New);
  New->copyAttributesFrom(Old);
  New->setAttributes(rearranged(Old->getContext(), Old->getAttributes(),
                                ArrayRef(Origins, Count)));
  New->copyMetadata(Old, /*Offset=*/0);
  New->setComdat(Old->getComdat());
  New->takeName(Old);
#if LLVM_VERSION_MAJOR < 21
  New->IsNewDbgInfoFormat = Old->IsNewDbgInfoFormat;
#endif
  New->splice(New->begin(), Old);
  Old->replaceAllUsesWith(New);
  return wrap(New);
}

LLVMValueRef gp_builder_call_retyped(LLVMBuilderRef B, LLVMValueRef Model,
                                     LLVMTypeRef Ty, LLVMValueRef *Arguments,
                                     const int *Origins, size_t Count) {
  auto *Old = unwrap<CallBase>(Model);
  SmallVector<OperandBundleDef> Bundles;
  Old->getOperandBundlesAsDefs(Bundles);
  CallInst *New =
      unwrap(B)->CreateCall(unwrap<FunctionType>(Ty), Old->getCalledOperand(),
                            ArrayRef(unwrap(Arguments), Count - 1), Bundles);
  New->setCallingConv(Old->getCallingConv());
  New->setAttributes(rearranged(Old->getContext(), Old->getAttributes(),
                                ArrayRef(Origins, Count)));
  return wrap(New);
}

} // extern "C"
