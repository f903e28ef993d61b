// Lazy linking, which reads only the functions of a library that are needed.

#include "shim.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBufferRef.h"

using namespace llvm;

static bool succeeded(Error E, Sink Message) {
  if (!E)
    return true;
  Message.write(toString(std::move(E)));
  return false;
}

extern "C" {

/// `Bitcode` must outlive the result.
LLVMModuleRef gp_library_open(LLVMContextRef Context, Text Bitcode,
                              Sink Message) {
  auto Library = getLazyBitcodeModule(MemoryBufferRef(Bitcode.ref(), "library"),
                                      *unwrap(Context));
  if (!succeeded(Library.takeError(), Message) ||
      !succeeded((*Library)->materializeMetadata(), Message))
    return nullptr;
  return wrap(Library->release());
}

void gp_library_producer(Text Bitcode, Sink Out) {
  auto Producer = getBitcodeProducerString({Bitcode.ref(), "library"});
  Out.write(expectedToOptional(std::move(Producer)).value_or(""));
}

bool gp_library_read_function(LLVMValueRef F, Sink Message) {
  return succeeded(unwrap<Function>(F)->materialize(), Message);
}

/// Consumes the library.
bool gp_library_link_into(LLVMModuleRef LibraryRef, LLVMModuleRef Ref) {
  std::unique_ptr<Module> Library(unwrap(LibraryRef));
  Module &M = *unwrap(Ref);
  // Keep the library's target, module flags and producer out of the module.
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  for (NamedMDNode &Node : make_early_inc_range(Library->named_metadata()))
    Node.eraseFromParent();
  for (GlobalVariable &List : make_early_inc_range(Library->globals()))
    if (List.hasAppendingLinkage())
      List.eraseFromParent();
  return !Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded);
}

} // extern "C"
