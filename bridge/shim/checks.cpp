// The preconditions of LLVM's functions, which a release build does not assert.

#include "shim.h"

#include "llvm-c/Core.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

using namespace llvm;

/// `Owner` in owner.rs.
struct Owner {
  LLVMContext *Context;
  Module *M;
  Function *F;
};

/// `Role` in types.rs.
enum class Role : int { Lane, Element, Field, Parameter, Result };

static Function *functionOf(Value *V) {
  if (auto *I = dyn_cast<Instruction>(V))
    return I->getParent() ? I->getFunction() : nullptr;
  if (auto *Parameter = dyn_cast<Argument>(V))
    return Parameter->getParent();
  if (auto *Block = dyn_cast<BasicBlock>(V))
    return Block->getParent();
  return nullptr;
}

/// The module of the first global in `Root`. No constant mixes modules.
static Module *moduleOf(Constant *Root) {
  SmallPtrSet<Constant *, 8> Seen;
  SmallVector<Constant *, 8> Pending = {Root};
  while (!Pending.empty()) {
    Constant *C = Pending.pop_back_val();
    if (auto *Address = dyn_cast<BlockAddress>(C))
      return Address->getFunction()->getParent();
    for (Value *Operand : C->operands())
      if (auto *G = dyn_cast<GlobalValue>(Operand))
        return G->getParent();
      else if (!isa<ConstantData>(Operand) &&
               Seen.insert(cast<Constant>(Operand)).second)
        Pending.push_back(cast<Constant>(Operand));
  }
  return nullptr;
}

/// LLVM takes any value of type `label` for a block, and likewise `metadata`.
static bool isOrdinary(Type *Ty) {
  return !Ty->isLabelTy() && !Ty->isMetadataTy();
}

static bool fitsOverload(Intrinsic::IITDescriptor Wanted, Type *Ty) {
  using D = Intrinsic::IITDescriptor;
  switch (Wanted.getArgumentKind()) {
  case D::AK_AnyInteger:
    return Ty->isIntOrIntVectorTy();
  case D::AK_AnyFloat:
    return Ty->isFPOrFPVectorTy();
  case D::AK_AnyVector:
    return Ty->isVectorTy();
  case D::AK_AnyPointer:
    return Ty->isPointerTy();
  default:
    return isOrdinary(Ty) && Ty->isFirstClassType();
  }
}

extern "C" {

Owner gp_value_owner(LLVMValueRef Ref) {
  Value *V = unwrap(Ref);
  LLVMContext *Context = &V->getContext();
  if (auto *Wrapper = dyn_cast<MetadataAsValue>(V))
    if (auto *Wrapped = dyn_cast<ValueAsMetadata>(Wrapper->getMetadata()))
      V = Wrapped->getValue();
  if (Function *F = functionOf(V))
    return {Context, F->getParent(), F};
  if (auto *G = dyn_cast<GlobalValue>(V))
    return {Context, G->getParent(), nullptr};
  bool HasParts = isa<Constant>(V) && !isa<ConstantData>(V);
  return {Context, HasParts ? moduleOf(cast<Constant>(V)) : nullptr, nullptr};
}

LLVMContextRef gp_location_context(LLVMMetadataRef Location) {
  return wrap(&unwrap<MDNode>(Location)->getContext());
}

bool gp_type_can_be(LLVMTypeRef Ref, Role Wanted) {
  Type *Ty = unwrap(Ref);
  switch (Wanted) {
  case Role::Lane:
    return VectorType::isValidElementType(Ty);
  case Role::Element:
    return ArrayType::isValidElementType(Ty);
  case Role::Field:
    return StructType::isValidElementType(Ty);
  case Role::Parameter:
    return isOrdinary(Ty) && FunctionType::isValidArgumentType(Ty);
  case Role::Result:
    return FunctionType::isValidReturnType(Ty);
  }
  return false;
}

bool gp_cast_is_valid(LLVMOpcode Opcode, LLVMTypeRef From, LLVMTypeRef To) {
  switch (Opcode) {
#define CAST(Name)                                                             \
  case LLVM##Name:                                                             \
    return CastInst::castIsValid(Instruction::Name, unwrap(From), unwrap(To));
    CAST(Trunc)
    CAST(ZExt)
    CAST(SExt)
    CAST(FPToUI)
    CAST(FPToSI)
    CAST(UIToFP)
    CAST(SIToFP)
    CAST(FPTrunc)
    CAST(FPExt)
    CAST(PtrToInt)
    CAST(IntToPtr)
    CAST(BitCast)
    CAST(AddrSpaceCast)
#undef CAST
  default:
    return false;
  }
}

bool gp_select_is_valid(LLVMValueRef Condition, LLVMValueRef Yes,
                        LLVMValueRef No) {
  return !SelectInst::areInvalidOperands(unwrap(Condition), unwrap(Yes),
                                         unwrap(No));
}

bool gp_assembly_is_valid(LLVMTypeRef Signature, Text Constraints) {
  return !errorToBool(
      InlineAsm::verify(unwrap<FunctionType>(Signature), Constraints.ref()));
}

/// Whether a function attribute needs neither a number nor a type.
bool gp_attribute_is_flag(unsigned ID) {
  auto Kind = static_cast<Attribute::AttrKind>(ID);
  return Attribute::isEnumAttrKind(Kind) && Attribute::canUseAsFnAttr(Kind);
}

/// False too for the few intrinsics whose signature widens, narrows or splits
/// an overloaded type: each has preconditions of its own.
bool gp_intrinsic_accepts(unsigned ID, LLVMTypeRef *Overloads, size_t Count) {
  using D = Intrinsic::IITDescriptor;
  SmallVector<D, 8> Signature;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Signature);
  size_t Needed = 0;
  for (D Part : Signature) {
    if (Part.Kind < D::Argument || Part.Kind > D::VecOfBitcastsToInt)
      continue;
    if (Part.Kind != D::Argument && Part.Kind != D::SameVecWidthArgument &&
        Part.Kind != D::VecElementArgument)
      return false;
    size_t Index = Part.getArgumentNumber();
    if (Index >= Count)
      return false;
    Type *Ty = unwrap(Overloads[Index]);
    if ((Part.Kind == D::Argument && !fitsOverload(Part, Ty)) ||
        (Part.Kind == D::VecElementArgument && !Ty->isVectorTy()))
      return false;
    Needed = std::max(Needed, Index + 1);
  }
  return Needed == Count;
}

/// Whether LLVM casts this operand to a class of constant without checking.
bool gp_operand_is_immediate(LLVMValueRef Ref, unsigned Index) {
  auto *I = unwrap<Instruction>(Ref);
  if (auto *Call = dyn_cast<CallBase>(I))
    return Index < Call->arg_size() &&
           Call->paramHasAttr(Index, Attribute::ImmArg);
  if (isa<GetElementPtrInst>(I))
    return Index > 0 && std::next(gep_type_begin(I), Index - 1).isStruct();
  return isa<LandingPadInst>(I) || (isa<SwitchInst>(I) && Index > 0 &&
                                    !isa<BasicBlock>(I->getOperand(Index)));
}

/// Whether `User` can take `Replacement` in place of a global or a parameter.
bool gp_user_accepts(LLVMValueRef User, LLVMValueRef Replacement) {
  if (isa<BlockAddress, DSOLocalEquivalent, NoCFIValue>(unwrap(User)))
    return isa<Function, BasicBlock>(unwrap(Replacement));
  return !isa<Constant, LandingPadInst>(unwrap(User)) ||
         isa<Constant>(unwrap(Replacement));
}

/// Whether each block has a terminator, and each phi one entry for each edge.
bool gp_function_has_complete_cfg(LLVMValueRef Ref) {
  Function &F = *unwrap<Function>(Ref);
  for (BasicBlock &Block : F) {
    if (Block.empty() || !Block.back().isTerminator())
      return false;
    if (!isa<PHINode>(Block.front()))
      continue;
    SmallVector<BasicBlock *, 8> Edges(predecessors(&Block));
    std::sort(Edges.begin(), Edges.end());
    for (PHINode &Phi : Block.phis()) {
      SmallVector<BasicBlock *, 8> Entries(Phi.blocks());
      std::sort(Entries.begin(), Entries.end());
      if (Entries != Edges)
        return false;
    }
  }
  return !F.isMaterializable();
}

bool gp_block_phis_have_entry(LLVMBasicBlockRef Block, LLVMBasicBlockRef From) {
  return all_of(unwrap(Block)->phis(), [&](PHINode &Phi) {
    return Phi.getBasicBlockIndex(unwrap(From)) >= 0;
  });
}

/// Finds one of `Globals`, or a constant that mentions one, that is used
/// outside them. Parameters count too: `gp_function_retype` moves their uses
/// away.
LLVMValueRef gp_globals_find_used(LLVMValueRef *Globals, size_t Count) {
  ArrayRef<Value *> All(unwrap(Globals), Count);
  SmallPtrSet<Value *, 8> Erased(All.begin(), All.end()), Seen;
  SmallVector<Value *, 8> Pending(All);
  while (!Pending.empty()) {
    Value *V = Pending.pop_back_val();
    if (auto *F = dyn_cast<Function>(V))
      append_range(Pending, make_pointer_range(F->args()));
    for (User *U : V->users()) {
      Value *Holder = isa<GlobalValue>(U) ? U : functionOf(U);
      if (Holder && !Erased.contains(Holder))
        return wrap(V);
      // Erasing a block replaces its address by a number.
      if (!Holder && !isa<BlockAddress>(U) && Seen.insert(U).second)
        Pending.push_back(U);
    }
  }
  return nullptr;
}

bool gp_module_is_lazy(LLVMModuleRef M) { return !unwrap(M)->isMaterialized(); }

} // extern "C"
