//! Constructs that no back end compiles, but that a front end's own passes may still lower after
//! this one: its custom address spaces and operand bundles, and some families of intrinsics.

use gpupasses_bridge::ir::{Call, Function, Instruction, Opcode, Value, Variable};

use crate::framework::context::Cx;
use crate::framework::report::Site;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::intrinsics::how_to_lower;

/// Problems that something after this pass may still solve.
#[derive(Default)]
pub struct Provisional<'c>(Vec<(Site<'c>, String)>);

impl<'c> Provisional<'c> {
    pub fn push(&mut self, site: impl Into<Site<'c>>, problem: String) {
        self.0.push((site.into(), problem));
    }

    /// Refuses them if code generation is known to come next, and otherwise warns of the first.
    pub fn report(self, cx: &Cx<'c>) {
        if cx.placement.code_generator.is_some() {
            self.0.into_iter().for_each(|(site, problem)| cx.refuse(site, problem));
        } else if let Some((site, problem)) = self.0.first() {
            cx.warn(*site, format!("{problem}, or the back end will fail"));
        }
    }
}

pub fn check_globals<'c>(cx: &Cx<'c>, provisional: &mut Provisional<'c>) {
    for variable in cx.module.variables() {
        if let Some(problem) = in_variable(cx, variable) {
            provisional.push(variable, problem);
        }
    }
    // Under `whole-program` it is refused like any undefined function.
    if cx.gpu == Gpu::Nvptx && !cx.options.whole_program {
        let is_weak = |each: &Function| each.is_declaration() && each.is_weak() && each.is_used();
        for function in cx.module.functions().into_iter().filter(is_weak) {
            let problem =
                "PTX has no weak declaration; define the function, or declare it external";
            provisional.push(function, problem.into());
        }
    }
}

fn in_variable<'c>(cx: &Cx<'c>, variable: Variable<'c>) -> Option<String> {
    let is_emitted = cx.gpu == Gpu::Nvptx && (variable.is_used() || !variable.is_declaration());
    unknown_space(cx.gpu, variable.ty().address_space().filter(|_| is_emitted)?)
}

pub fn in_instruction<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    // NVPTX can access an unknown address space, as if it were generic, but cannot cast to or from
    // it. AMDGPU can cast it, but cannot access it.
    let pointers = match (cx.gpu, instruction.opcode()?) {
        (_, Opcode::Call | Opcode::Invoke) => return in_call(cx.gpu, instruction.as_call()?),
        (Gpu::Nvptx, Opcode::AddrSpaceCast) => [instruction.operand(0), instruction.value()],
        (Gpu::Nvptx, _) => return None,
        (Gpu::Amdgpu, _) => [instruction.access()?.pointer; 2],
    };
    let problem = pointers.iter().find_map(|end| unknown_space(cx.gpu, end.ty().address_space()?));
    problem.filter(|_| !instruction.is_dead() && !is_kernel_argument(pointers[0]))
}

/// AMDGPU finds a `byref` parameter among the kernel's arguments, whatever its address space.
fn is_kernel_argument(pointer: Value) -> bool {
    pointer.parameter_of().is_some_and(|function| {
        let index = function.parameters().iter().position(|&each| each == pointer);
        function.is_kernel()
            && index.is_some_and(|i| function.parameter_has_flag(i as u32, "byref"))
    })
}

fn unknown_space(gpu: Gpu, space: u32) -> Option<String> {
    (!gpu.has_space(space))
        .then(|| format!("{gpu} has no address space {space}; use a generic pointer"))
}

fn in_call(gpu: Gpu, call: Call) -> Option<String> {
    if let Some(name) = call.intrinsic() {
        if gpu == Gpu::Amdgpu && (name.starts_with("llvm.mem") || name.starts_with("llvm.masked."))
        {
            let mut spaces = call.operands().filter_map(|operand| operand.ty().address_space());
            return spaces.find_map(|space| unknown_space(gpu, space));
        }
        return Some(format!("no back end compiles {name}; {}", how_to_lower(call)?));
    }
    let is_unsupported = |tag: &String| match tag.as_str() {
        "convergencectrl" | "funclet" | "cfguardtarget" | "kcfi" => false,
        "deopt" => gpu.has(Fault::DeoptBundle),
        "ptrauth" => true,
        _ => gpu.has(Fault::UnknownBundle),
    };
    let tag = call.bundle_tags().into_iter().find(is_unsupported)?;
    // The back end ignores the bundles of assembly, as it does those of an intrinsic.
    (call.called_value().as_assembly().is_none()).then(|| {
        format!("{gpu} cannot compile a call with the operand bundle \"{tag}\"; remove it")
    })
}
