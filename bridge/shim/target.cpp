// What LLVM knows about processors.

#include "shim.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;

/// `AmdProcessor` in target.rs.
struct AmdProcessor {
  unsigned Major, Minor, Stepping;
  bool DefaultsToWave32;
};

extern "C" bool gp_amd_processor(Text Name, AmdProcessor *Out) {
  AMDGPU::GPUKind Kind = AMDGPU::parseArchAMDGCN(Name.ref());
  if (Kind == AMDGPU::GK_NONE)
    return false;
  AMDGPU::IsaVersion Isa = AMDGPU::getIsaVersion(Name.ref());
  // The back end uses this default. MCSubtargetInfo reports another.
  bool Wave32 = AMDGPU::getArchAttrAMDGCN(Kind) & AMDGPU::FEATURE_WAVE32;
  *Out = {Isa.Major, Isa.Minor, Isa.Stepping, Wave32};
  return true;
}

extern "C" void gp_amd_features(Text Processor, Text Changes, Sink Out) {
#if LLVM_VERSION_MAJOR >= 22
  Triple Amdgpu("amdgcn--");
#else
  StringRef Amdgpu = "amdgcn--";
#endif
  std::string Error;
  const Target *BackEnd = TargetRegistry::lookupTarget(Amdgpu, Error);
  std::unique_ptr<MCSubtargetInfo> Info(
      BackEnd ? BackEnd->createMCSubtargetInfo(Amdgpu, Processor.ref(), "")
              : nullptr);
  if (!Info)
    return;
  ArrayRef<SubtargetFeatureKV> All = Info->getAllProcessorFeatures();
  // LLVM would print a warning for a feature that it does not know.
  for (StringRef Change : split(Changes.ref(), ','))
    if (any_of(All, [&](auto &Known) { return Change.substr(1) == Known.Key; }))
      Info->ApplyFeatureFlag(Change);
  for (const SubtargetFeatureKV &Feature : All)
    if (Info->hasFeature(Feature.Value))
      Out.write(std::string(Feature.Key) + "\n");
}

extern "C" bool gp_machine_knows_cpu(const TargetMachine *TM, Text Name) {
  return TM->getMCSubtargetInfo()->isCPUStringValid(Name.ref());
}

extern "C" void gp_machine_use_init_array(TargetMachine *TM) {
  TM->Options.UseInitArray = true;
}
