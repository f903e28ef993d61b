//! Functions that the plugin has added to the module: its own routines and the vendors'.
//! They carry a mark until `gpu-clean-up` has optimized and inlined them.

use gpupasses_bridge::ir::{Builder, FastMath, Function, Linkage, Module, Type, Value, Variable};

use crate::target::Target;

const MARK: &str = "gpupasses-supplied";
/// How the names of our own functions and variables begin. PTX allows no dot in a name.
const PREFIX: &str = "__gpupasses_";

pub fn is_supplied(function: Function) -> bool {
    function.attribute(MARK).is_some()
}

/// Marks `function` as the plugin's, compiled for `target`.
pub fn mark(function: Function, target: &Target) {
    function.set_attribute(MARK, "");
    target.apply_to(function);
}

pub fn unmark(function: Function) {
    function.remove_attribute(MARK);
}

/// Gives a declaration the body that `body` builds from its parameters, with no fast-math flag.
pub fn define<'c>(
    builder: Builder<'c>,
    function: Function<'c>,
    body: impl FnOnce(&[Value<'c>]) -> Option<Value<'c>>,
) {
    let end = builder.start_block(function.append_block("entry"), None);
    let result =
        builder.before(end, || builder.with_flags(FastMath::NONE, || body(&function.parameters())));
    builder.end_with_return(end, result);
}

/// The internal function `name` for `target`, which `body` defines on first use. It must
/// compute its result from its arguments alone. Add `noinline` to keep it out of line.
pub fn routine<'c>(
    builder: Builder<'c>,
    target: &Target,
    name: &str,
    signature: Type<'c>,
    body: impl FnOnce(&[Value<'c>]) -> Value<'c>,
) -> Function<'c> {
    let function = helper(builder, target, name, signature, |parameters| Some(body(parameters)));
    function.mark_pure();
    function
}

/// The same, for a function that may access memory.
pub fn helper<'c>(
    builder: Builder<'c>,
    target: &Target,
    name: &str,
    signature: Type<'c>,
    body: impl FnOnce(&[Value<'c>]) -> Option<Value<'c>>,
) -> Function<'c> {
    let module = builder.module();
    let mut unique_name = format!("{PREFIX}{name}");
    let mut copies = 0;
    while let Some(taken) = module.function(&unique_name) {
        if is_supplied(taken)
            && taken.signature() == signature
            && Target::of(target.gpu, taken) == *target
        {
            return taken;
        }
        copies += 1;
        unique_name = format!("{PREFIX}{name}_{copies}");
    }
    let function = module.add_function(&unique_name, signature);
    function.set_linkage(Linkage::Internal);
    function.add_flag("nounwind");
    mark(function, target);
    define(builder, function, body);
    function
}

/// The variable `name` that holds `contents`, which `define` gives it on first use.
pub fn variable<'c>(
    module: Module<'c>,
    name: &str,
    space: u32,
    contents: Value<'c>,
    define: fn(Variable<'c>, Value<'c>),
) -> Variable<'c> {
    let name = &format!("{PREFIX}{name}");
    let existing = module.variable(name).filter(|known| known.initializer() == Some(contents));
    existing.unwrap_or_else(|| {
        let variable = module.add_variable(name, contents.ty(), space);
        define(variable, contents);
        variable
    })
}
