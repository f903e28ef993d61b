//! Kernels that may overflow CUDA's default stack. Where `ptxas` can bound a kernel's stack, the
//! driver gives it that much. Otherwise it gives 1 KiB, however large the known frames are.

use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Call, Function, Opcode};

use crate::framework::context::Cx;
use crate::target::nvptx_atomics::is_from_cuda;
use crate::target::{Gpu, is_from_openmp};

const DEFAULT_STACK: u64 = 1024;
/// Longer chains of calls are not followed, which protects the compiler's own stack.
const MOST_DEPTH: usize = 500;

/// What a function and all that it calls need.
#[derive(Clone, Copy, Default)]
struct Usage<'c> {
    /// The fixed allocas on the deepest path that enters no function twice.
    known: u64,
    /// A function that may call itself.
    recursive: Option<Function<'c>>,
    /// A function with an alloca whose size or count is not fixed.
    dynamic: Option<Function<'c>>,
}

struct Walk<'a, 'c> {
    cx: &'a Cx<'c>,
    address_taken: Vec<Function<'c>>,
    done: HashMap<Function<'c>, Usage<'c>>,
    /// The callers of the function being visited.
    path: Vec<Function<'c>>,
}

impl<'c> Walk<'_, 'c> {
    fn own_usage(&self, function: Function<'c>) -> Usage<'c> {
        let (mut usage, entry) = (Usage::default(), function.blocks().next());
        for slot in function.instructions().filter(|each| each.is(Opcode::Alloca)) {
            let count = slot.operand(0).as_int().filter(|_| Some(slot.block()) == entry);
            match slot.allocation().filter(|(ty, _)| ty.has_fixed_size()).zip(count) {
                Some(((ty, _), count)) => {
                    let size = self.cx.module.size_of(ty).saturating_mul(count as u64);
                    usage.known = usage.known.saturating_add(size);
                }
                None => usage.dynamic = Some(function),
            }
        }
        usage
    }

    fn callees(&self, call: Call<'c>) -> Vec<Function<'c>> {
        let called = call.called_value();
        if called.is_constant() || called.as_assembly().is_some() {
            return called.as_function().into_iter().filter(|f| !f.is_declaration()).collect();
        }
        self.address_taken.iter().copied().filter(|f| f.signature() == call.signature()).collect()
    }

    fn visit(&mut self, function: Function<'c>) -> Usage<'c> {
        if let Some(&usage) = self.done.get(&function) {
            return usage;
        }
        if self.path.contains(&function) {
            return Usage { recursive: Some(function), ..Usage::default() };
        }
        let mut usage = self.own_usage(function);
        if self.path.len() == MOST_DEPTH {
            return usage;
        }
        let frame = usage.known;
        self.path.push(function);
        for callee in function.calls().flat_map(|call| self.callees(call)).collect::<Vec<_>>() {
            let inner = self.visit(callee);
            usage.known = usage.known.max(frame.saturating_add(inner.known));
            usage.dynamic = usage.dynamic.or(inner.dynamic);
            usage.recursive = usage.recursive.or(inner.recursive);
        }
        self.path.pop();
        self.done.insert(function, usage);
        usage
    }
}

pub fn warn_of_overflow<'c>(cx: &Cx<'c>, kernels: &HashSet<Function<'c>>) {
    if cx.gpu != Gpu::Nvptx || kernels.is_empty() {
        return;
    }
    let mut address_taken = cx.module.definitions();
    address_taken.retain(|function| !kernels.contains(function) && function.is_address_taken());
    let mut walk = Walk { cx, address_taken, done: HashMap::new(), path: Vec::new() };
    for kernel in cx.functions().into_iter().filter(|function| kernels.contains(function)) {
        let Usage { known, recursive, dynamic } = walk.visit(kernel);
        // Spilled registers alone can fill the stack in a few levels. CUDA and OpenMP code is
        // written with the limit in mind, so it gets a warning only if the known frames pass it.
        if known <= DEFAULT_STACK && (is_from_cuda(cx.module) || is_from_openmp(cx.module)) {
            continue;
        }
        let cause = match (dynamic, recursive) {
            (Some(function), _) => format!("{} allocates on it at run time", function.value()),
            (_, Some(function)) => format!("{} may call itself", function.value()),
            _ => continue,
        };
        cx.warn(
            kernel,
            format!(
                "its stack takes at least {known} bytes, and has no bound because {cause}; CUDA then gives a thread {DEFAULT_STACK} bytes, and faults beyond them; raise cudaLimitStackSize before the launch"
            ),
        );
    }
}
