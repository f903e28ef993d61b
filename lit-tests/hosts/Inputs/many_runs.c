// Calls the C API again and again, as a long-lived compiler does.

#include <gpupasses.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CALLING(type, callee)                                                  \
  "target triple = \"nvptx64-nvidia-cuda\"\n"                                  \
  "declare " type " @" callee "(" type ")\n"                                   \
  "define " type " @f(" type " %x) {\n"                                        \
  "  %r = call " type " @" callee "(" type " %x)\n"                            \
  "  ret " type " %r\n}"

static char *run(const char *ir) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef text =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(ir, strlen(ir), "ir");
  LLVMModuleRef module;
  char *error;
  if (LLVMParseIRInContext(context, text, &module, &error))
    abort();
  error = gpupasses_run(module, NULL, NULL, NULL);
  LLVMDisposeModule(module);
  LLVMContextDispose(context);
  return error;
}

int main(int count, char **arguments) {
  const char *with_library = CALLING("double", "__nv_erf");
  const char *without_library = CALLING("<2 x half>", "llvm.log.v2f16");
  const char *impossible = CALLING("fp128", "llvm.sin.f128");
  int legalized = 0, refused = 0;
  for (int i = 0; count > 1 && i < atoi(arguments[1]); i++) {
    char *error = run(i % 2    ? impossible
                      : i % 20 ? without_library
                               : with_library);
    legalized += !error;
    refused += error && strstr(error, "on fp128");
    gpupasses_dispose_message(error);
  }
  printf("%d legalized, %d refused\n", legalized, refused);
  return 0;
}
