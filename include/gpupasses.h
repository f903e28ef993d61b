/* Runs gpupasses on an LLVM module in memory.
 *
 * libgpupasses.so links no LLVM itself. It uses the one in your process, which
 * must be loaded first and be of the major version gpupasses_llvm_major().
 *
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 */
#ifndef GPUPASSES_H
#define GPUPASSES_H

#ifdef __cplusplus
extern "C" {
#endif

struct LLVMOpaqueModule;        /* LLVMModuleRef points to this. */
struct LLVMOpaqueTargetMachine; /* LLVMTargetMachineRef points to this. */

/* Runs a pipeline on the module. Returns NULL, or an error message to be freed
 * with gpupasses_dispose_message. After an error the module may be half changed
 * and must not be compiled. It is also an error if the module fails LLVM's
 * verifier afterwards. Only a crash or a fatal error inside one of LLVM's own
 * passes ends the process. Warnings and remarks go to the context's diagnostic
 * handler.
 *
 * machine     May be NULL. Gives the module the triple, data layout, processor
 *             and features that it lacks, and the optimizer its cost model.
 * pipeline    As for opt's -passes, such as "gpu-legalize<vendor>" or
 *             "default<O3>". NULL means "gpu-legalize".
 * parameters  Those of gpu-legalize, such as "size=64;whole-program", for the
 *             passes that gpupasses inserts into a "default<...>" pipeline.
 *             NULL means the value of GPUPASSES_OPTIONS.
 *
 * Threads may call it at once on modules of different contexts.
 */
char *gpupasses_run(struct LLVMOpaqueModule *module,
                    struct LLVMOpaqueTargetMachine *machine,
                    const char *pipeline, const char *parameters);

/* Frees a message of gpupasses_run. NULL is ignored. */
void gpupasses_dispose_message(char *message);

/* The version of gpupasses, such as "0.1.0". */
const char *gpupasses_version(void);

/* The major version of the LLVM that the library was built for. */
unsigned gpupasses_llvm_major(void);

#ifdef __cplusplus
}
#endif

#endif
