// lld's ELF linker for the self-contained command, and stand-ins for the parts
// of LLVM that lld refers to and the command leaves out.

#include "lld/Common/Driver.h"
#include "llvm/Plugins/PassPlugin.h"

LLD_HAS_DRIVER(elf)

/// Returns lld's exit status. It may also end the process itself.
extern "C" int gp_run_lld(const char *const *Arguments, size_t Count) {
  bool Linked = lld::elf::link({Arguments, Count}, llvm::outs(), llvm::errs(),
                               /*exitEarly=*/true, /*disableOutput=*/false);
  llvm::outs().flush();
  return Linked ? 0 : 1;
}

// lld initializes every back end that LLVM was built with. With these
// definitions, the linker takes none of the others from LLVM's archives.
#define OMITTED_TARGET(Name)                                                   \
  extern "C" void LLVMInitialize##Name##TargetInfo() {}                        \
  extern "C" void LLVMInitialize##Name##Target() {}                            \
  extern "C" void LLVMInitialize##Name##TargetMC() {}                          \
  extern "C" void LLVMInitialize##Name##AsmPrinter() {}                        \
  extern "C" void LLVMInitialize##Name##AsmParser() {}
#include "omitted_targets.def"

// The same for the plugins that are built into LTO, such as Polly.
#define HANDLE_EXTENSION(Name)                                                 \
  llvm::PassPluginLibraryInfo get##Name##PluginInfo() {                        \
    return {LLVM_PLUGIN_API_VERSION, #Name, "", [](llvm::PassBuilder &) {}};   \
  }
#include "llvm/Support/Extension.def"
