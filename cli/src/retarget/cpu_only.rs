//! What has a meaning only on the CPU that the IR was made for.

use anyhow::{Result, bail};
use gpupasses_bridge::ir::{Instruction, Module, Type, TypeKind};

const VA_LIST: &str = "uses a va_list, which is laid out for the CPU; compile it for the GPU";

/// Headers add these to choose among a shared library's symbols. Any other assembly is an error.
pub fn drop_symbol_directives(module: Module) -> Result<()> {
    let is_code = |line: &&str| {
        line.split_whitespace().next().is_some_and(|word| !matches!(word, ".globl" | ".symver"))
    };
    if let Some(line) = module.assembly().lines().find(is_code) {
        bail!("it has module-level CPU assembly, `{}`; keep that out of GPU code", line.trim());
    }
    module.clear_assembly();
    Ok(())
}

fn long_double(instruction: Instruction) -> Option<String> {
    let is_wide = |ty: Type| ty.kind() == TypeKind::WideFloat;
    let mut types = instruction.operands().map(|operand| operand.ty()).chain([instruction.ty()]);
    let ty = types.find(|ty| ty.contains(is_wide))?;
    Some(format!("uses long double ({ty}), which no GPU has; use double"))
}

fn in_call(instruction: Instruction) -> Option<String> {
    let called = instruction.as_call()?.called_value();
    if let Some(assembly) = called.as_assembly() {
        // The plugin takes care of an empty one.
        let text = assembly.text();
        let first = text.lines().map(str::trim).find(|line| !line.is_empty())?;
        return Some(format!("has CPU assembly, `{first}`; use portable code"));
    }
    let callee = called.as_function()?;
    if matches!(callee.intrinsic(), Some("llvm.va_start" | "llvm.va_copy")) {
        return Some(VA_LIST.into());
    }
    let is_gpus = ["llvm.nvvm.", "llvm.amdgcn."].iter().any(|own| callee.name().starts_with(own));
    (callee.is_target_intrinsic() && !is_gpus)
        .then(|| format!("calls {called}, an intrinsic of the CPU; use portable code"))
}

pub fn problem(instruction: Instruction) -> Option<String> {
    let indexes_va_list = || {
        let ty = instruction.indexed_type().filter(|ty| ty.kind() == TypeKind::Struct);
        ty.is_some_and(|ty| ty.to_string().contains("__va_list"))
    };
    if instruction.opcode_name() == "va_arg" || indexes_va_list() {
        return Some(VA_LIST.into());
    }
    in_call(instruction).or_else(|| long_double(instruction))
}
