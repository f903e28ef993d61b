// Builds a function with a misnamed ballot in memory, as a front end would, and
// prints it once gpupasses has repaired it.

#include <gpupasses.h>
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <stdio.h>

static LLVMModuleRef build_module(LLVMContextRef context) {
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("votes", context);
  LLVMTypeRef vote_type = LLVMInt1TypeInContext(context);
  LLVMTypeRef type =
      LLVMFunctionType(LLVMInt64TypeInContext(context), &vote_type, 1, 0);
  LLVMValueRef ballot = LLVMAddFunction(module, "llvm.amdgcn.ballot.w64", type);
  LLVMValueRef function = LLVMAddFunction(module, "votes", type);

  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(
      builder, LLVMAppendBasicBlockInContext(context, function, "entry"));
  LLVMValueRef vote = LLVMGetParam(function, 0);
  LLVMBuildRet(builder, LLVMBuildCall2(builder, type, ballot, &vote, 1, "all"));
  LLVMDisposeBuilder(builder);
  return module;
}

int main(void) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      LLVMGetTargetFromName("amdgcn"), "amdgcn-amd-amdhsa", "gfx90a", "",
      LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = build_module(context);

  char *error = gpupasses_run(module, machine, "gpu-legalize", NULL);
  int failed = error != NULL;
  if (failed) {
    fprintf(stderr, "error: %s\n", error);
    gpupasses_dispose_message(error);
  } else {
    char *ir = LLVMPrintModuleToString(module);
    fputs(ir, stdout);
    LLVMDisposeMessage(ir);
  }

  LLVMDisposeModule(module);
  LLVMContextDispose(context);
  LLVMDisposeTargetMachine(machine);
  return failed;
}
