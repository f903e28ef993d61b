// What LLVM knows about processors.

#include "shim.h"

#include "llvm/MC/MCSubtargetInfo.h"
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

extern "C" bool gp_machine_knows_cpu(const TargetMachine *TM, Text Name) {
  return TM->getMCSubtargetInfo()->isCPUStringValid(Name.ref());
}
