// Stack slots, atomics and pointers, as far as the C API lacks them.

#include "shim.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

template <typename... Kinds>
static void setScope(Instruction *I, SyncScope::ID Scope) {
  ((isa<Kinds>(I) ? cast<Kinds>(I)->setSyncScopeID(Scope) : void()), ...);
}

extern "C" {

LLVMValueRef gp_builder_alloca_like(LLVMBuilderRef B, LLVMValueRef Model,
                                    unsigned AddressSpace) {
  auto *Old = unwrap<AllocaInst>(Model);
  AllocaInst *New = unwrap(B)->CreateAlloca(Old->getAllocatedType(),
                                            AddressSpace, Old->getArraySize());
  New->setAlignment(Old->getAlign());
  New->copyMetadata(*Old);
  return wrap(New);
}

LLVMValueRef gp_builder_offset_like(LLVMBuilderRef B, LLVMValueRef Model,
                                    LLVMValueRef Base) {
  auto *Old = unwrap<GEPOperator>(Model);
  SmallVector<Value *> Indices(Old->indices());
  Type *Ty = Old->getSourceElementType();
  return wrap(Old->isInBounds()
                  ? unwrap(B)->CreateInBoundsGEP(Ty, unwrap(Base), Indices)
                  : unwrap(B)->CreateGEP(Ty, unwrap(Base), Indices));
}

LLVMValueRef gp_builder_atomic_update(LLVMBuilderRef B, LLVMValueRef Ref,
                                      LLVMValueRef Loaded) {
  auto *Atomic = unwrap<AtomicRMWInst>(Ref);
  return wrap(buildAtomicRMWValue(Atomic->getOperation(), *unwrap(B),
                                  unwrap(Loaded), Atomic->getValOperand()));
}

void gp_atomic_operation(LLVMValueRef Ref, Sink Out) {
  Out.write(AtomicRMWInst::getOperationName(
      unwrap<AtomicRMWInst>(Ref)->getOperation()));
}

void gp_atomic_scope(LLVMValueRef Ref, Sink Out) {
  auto *I = unwrap<Instruction>(Ref);
  SmallVector<StringRef> Names;
  I->getContext().getSyncScopeNames(Names);
  Out.write(Names[getAtomicSyncScopeID(I).value_or(SyncScope::System)]);
}

void gp_atomic_set_scope(LLVMValueRef Ref, Text Name) {
  auto *I = unwrap<Instruction>(Ref);
  setScope<LoadInst, StoreInst, FenceInst, AtomicRMWInst, AtomicCmpXchgInst>(
      I, I->getContext().getOrInsertSyncScopeID(Name.ref()));
}

bool gp_instruction_may_write(LLVMValueRef I) {
  return unwrap<Instruction>(I)->mayWriteToMemory();
}

void gp_function_aggregate_accesses(Function *F, List<const Value *> Out) {
  for (Instruction &I : instructions(F))
    if (isa<LoadInst, StoreInst>(I) && getLoadStoreType(&I)->isAggregateType())
      Out.push(&I);
}

LLVMValueRef gp_pointer_object(LLVMValueRef Pointer) {
  const Value *Object = getUnderlyingObject(unwrap(Pointer));
  return wrap(isIdentifiedObject(Object) ? Object : nullptr);
}

void gp_pointer_objects(Value *Pointer, List<const Value *> Out) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/32);
  for (const Value *Object : Objects)
    Out.push(Object);
}

int64_t gp_pointer_offset(LLVMModuleRef M, LLVMValueRef Pointer) {
  const DataLayout &Layout = unwrap(M)->getDataLayout();
  APInt Offset(Layout.getIndexTypeSizeInBits(unwrap(Pointer)->getType()), 0);
  unwrap(Pointer)->stripAndAccumulateConstantOffsets(Layout, Offset,
                                                     /*AllowNonInbounds=*/true);
  return Offset.getSExtValue();
}

} // extern "C"
