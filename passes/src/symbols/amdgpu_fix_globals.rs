//! `amdgpu-fix-globals`: AMDGPU's variables belong in address space 1, and front ends written for
//! CPUs put them in 0. LLVM's optimizer then crashes where a pointer into one is merged with a
//! pointer into the stack or shared memory ([`Fault::GenericVariable`]). The two spaces share their
//! addresses, so the symbol stays the same.
//!
//! ```llvm
//! @text = constant [4 x i8] c"NaN\00"
//! %first = load i8, ptr @text
//! ; become
//! @text = addrspace(1) constant [4 x i8] c"NaN\00"
//! %first = load i8, ptr addrspacecast (ptr addrspace(1) @text to ptr)
//! ```

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::faults::Fault;
use crate::target::spaces::{GENERIC, GLOBAL};

register! {
    name: c"amdgpu-fix-globals",
    summary: "Move variables from address space 0 to the global address space, 1",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if !cx.gpu.has(Fault::GenericVariable) {
        return false;
    }
    let mut variables = cx.module.variables();
    variables.retain(|variable| {
        variable.ty().address_space() == Some(GENERIC) && !variable.name().starts_with("llvm.")
    });
    for variable in &variables {
        variable.move_to(GLOBAL);
    }
    !variables.is_empty()
}
