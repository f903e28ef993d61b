//! Which functions are kernels: by their calling convention or, in older NVPTX modules, by an entry
//! in `nvvm.annotations`.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Function, Module};

pub fn kernels(module: Module) -> HashSet<Function> {
    let annotations = module.annotations().into_iter().filter(|note| note.marks_kernel());
    let annotated = annotations.filter_map(|note| note.subject.as_function());
    module
        .functions()
        .into_iter()
        .filter(|function| function.is_kernel())
        .chain(annotated)
        .collect()
}
