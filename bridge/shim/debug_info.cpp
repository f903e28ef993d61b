// Debug information, as far as the C API lacks it.

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;

extern "C" bool gp_module_keep_only_line_directives(Module *M) {
  auto HasKind = [&](DICompileUnit::DebugEmissionKind Kind) {
    return any_of(M->debug_compile_units(), [&](DICompileUnit *Unit) {
      return Unit->getEmissionKind() == Kind;
    });
  };
  bool WasFull = HasKind(DICompileUnit::FullDebug);
  if (!WasFull && !HasKind(DICompileUnit::LineTablesOnly))
    return false;
  stripNonLineTableDebugInfo(*M);

  // A unit's kind cannot be changed, so each is replaced.
  DenseMap<DICompileUnit *, DICompileUnit *> Replacements;
  NamedMDNode *Units = M->getNamedMetadata("llvm.dbg.cu");
  DebugInfoFinder Finder;
  Finder.processModule(*M);
  for (unsigned I = 0; I < Units->getNumOperands(); ++I) {
    auto *Old = cast<DICompileUnit>(Units->getOperand(I));
    Replacements[Old] = DICompileUnit::getDistinct(
        M->getContext(), Old->getSourceLanguage(), Old->getFile(),
        Old->getProducer(), /*IsOptimized=*/true, /*Flags=*/"",
        /*RuntimeVersion=*/0, /*SplitDebugFilename=*/"",
        DICompileUnit::DebugDirectivesOnly, {}, {}, {}, {}, {}, /*DWOId=*/0,
        /*SplitDebugInlining=*/false, /*DebugInfoForProfiling=*/false,
        DICompileUnit::DebugNameTableKind::None, /*RangesBaseAddress=*/false,
        /*SysRoot=*/"", /*SDK=*/"");
    Units->setOperand(I, Replacements[Old]);
  }
  for (DISubprogram *Subprogram : Finder.subprograms())
    if (DICompileUnit *New = Replacements.lookup(Subprogram->getUnit()))
      Subprogram->replaceUnit(New);
  return WasFull;
}

extern "C" bool gp_module_has_debug_name_tables(const Module *M) {
  return any_of(M->debug_compile_units(), [](const DICompileUnit *Unit) {
    return Unit->getEmissionKind() == DICompileUnit::FullDebug &&
           Unit->getNameTableKind() != DICompileUnit::DebugNameTableKind::None;
  });
}
