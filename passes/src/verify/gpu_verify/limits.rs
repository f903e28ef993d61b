//! Shared memory, constant memory and parameters beyond what the processor has.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Function, Variable};

use super::provisional::Provisional;
use crate::analysis::graph::{closure, distinct};
use crate::analysis::liveness::mentioned_by;
use crate::analysis::parameters::{parameter_bytes, parameter_layouts};
use crate::framework::context::Cx;
use crate::framework::report::Site;
use crate::target::Gpu;
use crate::target::limits::CONSTANT_BYTES;
use crate::target::spaces::{CONSTANT, SHARED};

/// How many variables a message names.
const MOST_NAMED: usize = 4;
/// No processor gives a kernel less shared memory.
const LEAST_SHARED_BYTES: u64 = 32 * 1024;

/// These are provisional, since a later optimizer may delete or shrink a variable.
pub fn check_all<'c>(
    cx: &Cx<'c>,
    kernels: &HashSet<Function<'c>>,
    provisional: &mut Provisional<'c>,
) {
    let constants = defined_in(cx, CONSTANT);
    if cx.gpu == Gpu::Nvptx && total(&constants) > CONSTANT_BYTES {
        let (total, list) = (total(&constants), list(constants));
        provisional.push(
            Site::default(),
            format!("the module has {total} bytes of constant memory, and the limit is {CONSTANT_BYTES}: {list}; move some to global memory, address space 1"),
        );
    }
    let shared = defined_in(cx, SHARED);
    for kernel in cx.functions().into_iter().filter(|function| kernels.contains(function)) {
        for problem in
            [shared_memory(cx, kernel, &shared), parameters(cx, kernel)].into_iter().flatten()
        {
            provisional.push(kernel, problem);
        }
    }
}

type SizedVariable<'c> = (Variable<'c>, u64);

fn defined_in<'c>(cx: &Cx<'c>, space: u32) -> Vec<SizedVariable<'c>> {
    let mut variables = cx.module.variables();
    variables.retain(|each| each.ty().address_space() == Some(space) && each.is_emitted());
    variables.into_iter().map(|each| (each, cx.module.size_of(each.value_type()))).collect()
}

/// It leaves out padding, which the back end may avoid by reordering.
fn total(variables: &[SizedVariable]) -> u64 {
    variables.iter().fold(0, |sum, &(_, size)| sum.saturating_add(size))
}

fn list(mut variables: Vec<SizedVariable>) -> String {
    variables.sort_by_key(|&(_, size)| Reverse(size));
    let rest = variables.split_off(MOST_NAMED.min(variables.len()));
    let named =
        variables.iter().map(|(variable, size)| format!("{} takes {size}", variable.value()));
    let others = (!rest.is_empty()).then(|| format!("{} more take {}", rest.len(), total(&rest)));
    named.chain(others).collect::<Vec<_>>().join(", ")
}

fn shared_memory<'c>(
    cx: &Cx<'c>,
    kernel: Function<'c>,
    all: &[SizedVariable<'c>],
) -> Option<String> {
    if total(all) <= LEAST_SHARED_BYTES {
        return None;
    }
    let target = cx.compiled_target(kernel);
    let limit = target.shared_bytes().filter(|&limit| total(all) > limit)?;
    let callees = |caller: Function<'c>| caller.calls().filter_map(|call| call.callee());
    let sizes: HashMap<_, _> = all.iter().copied().collect();
    let mentioned = closure([kernel], callees).into_iter().flat_map(|each| mentioned_by(*each));
    let used = distinct(mentioned.filter_map(|global| global.as_variable()));
    let used: Vec<_> =
        used.into_iter().filter_map(|each| Some((each, *sizes.get(&each)?))).collect();
    let advice = match cx.gpu {
        Gpu::Nvptx => {
            "for more, declare an external array, size it at the launch, and raise the kernel's MAX_DYNAMIC_SHARED_SIZE_BYTES"
        }
        Gpu::Amdgpu => "use smaller tiles, or global memory",
    };
    (total(&used) > limit).then(|| {
        let (total, list) = (total(&used), list(used));
        format!("the kernel uses {total} bytes of shared memory, and the limit is {limit}: {list}; {advice}")
    })
}

fn parameters<'c>(cx: &Cx<'c>, kernel: Function<'c>) -> Option<String> {
    let bytes = (cx.gpu == Gpu::Nvptx).then(|| parameter_bytes(kernel))?;
    let limit =
        Some(cx.compiled_target(kernel).parameter_bytes()).filter(|&limit| bytes > limit)?;
    let sizes = parameter_layouts(kernel).into_iter().map(|(size, _)| size);
    let (index, size) = sizes.enumerate().max_by_key(|&(index, size)| (size, Reverse(index)))?;
    let shown = match kernel.parameters()[index].name() {
        name if name.is_empty() => format!("number {}", index + 1),
        name => format!("%{name}"),
    };
    Some(format!(
        "its parameters take {bytes} bytes, and the limit is {limit}; the largest is {shown} with {size}; pass a pointer to global memory instead"
    ))
}
