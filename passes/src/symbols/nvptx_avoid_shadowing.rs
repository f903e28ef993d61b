//! `nvptx-avoid-shadowing`: in PTX a function's parameters are called `f_param_0` and so on, its
//! result `func_retval0`, and the arguments of its calls `param0`. These hide a symbol of the same
//! name. A private one is renamed. One that other code may name is reached through a pointer.
//!
//! ```llvm
//! define void @f(i32 %x) {
//!   call void @f_param_0()
//! ; becomes
//!   %0 = load ptr, ptr addrspace(1) @__gpupasses_address_of_f_param_0_
//!   call void %0()
//! ```

use gpupasses_bridge::ir::{Function, Global, Instruction, TypeKind, Value, Variable};

use crate::analysis::graph::{closure, distinct};
use crate::analysis::kernels::kernels;
use crate::emit::supplied;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::constant_operands;
use crate::target::Gpu;
use crate::target::spaces::{GLOBAL, SHARED};

register! {
    name: c"nvptx-avoid-shadowing",
    summary: "Keep the names of PTX's parameters from hiding a symbol",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut changed = false;
    for global in cx.module.globals() {
        let name = global.name();
        let Some(parameter) = Parameter::named(&name) else { continue };
        // `nvptx-fix-names` renames these in every module.
        if global.as_function().is_some() && !matches!(parameter, Parameter::Own { .. }) {
            continue;
        }
        let mut users = instructions_using(global);
        let mut functions = distinct(users.iter().map(|user| user.function()));
        functions.retain(|&function| parameter.is_declared_in(function));
        users.retain(|user| functions.contains(&user.function()));
        if users.is_empty() {
            continue;
        }
        changed = true;
        let is_kernel = global.as_function().is_some_and(|f| kernels(cx.module).contains(&f));
        // The host cannot look up shared memory, and no initializer can point to it.
        if (global.is_local() && !is_kernel) || global.ty().address_space() == Some(SHARED) {
            global.set_name(&format!("_${name}"));
            continue;
        }
        // The final `_` keeps this name from being a parameter's too.
        let holder = format!("address_of_{name}_");
        let holder =
            supplied::variable(cx.module, &holder, GLOBAL, global.value(), Variable::define_opaque);
        let load = |_| cx.builder.load(global.ty(), holder.value()).value();
        for user in users {
            constant_operands::expand(cx.builder, user, &|each| each == global.value(), &load);
        }
    }
    changed
}

fn instructions_using(global: Global) -> Vec<Instruction> {
    let reached = closure([global.value()], |last| {
        let is_part = last == global.value() || (last.is_constant() && last.as_global().is_none());
        if is_part { last.users() } else { Vec::new() }
    });
    reached.into_iter().filter_map(Value::as_instruction).collect()
}

/// A name that the back end declares within a function.
#[derive(Clone, Copy)]
enum Parameter<'n> {
    Own { function: &'n str, index: usize },
    Result,
    OfCall,
}

impl<'n> Parameter<'n> {
    fn named(name: &'n str) -> Option<Self> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let index = name[stem.len()..].parse().ok()?;
        match stem {
            "func_retval" => Some(Self::Result),
            "param" | "retval" => Some(Self::OfCall),
            _ => Some(Self::Own { function: stem.strip_suffix("_param_")?, index }),
        }
    }

    fn is_declared_in(self, user: Function) -> bool {
        match self {
            Self::Own { function, index } => {
                user.name() == function && index < user.parameters().len()
            }
            Self::Result => user.result_type().kind() != TypeKind::Void,
            Self::OfCall => user.calls().any(|call| call.intrinsic().is_none()),
        }
    }
}
