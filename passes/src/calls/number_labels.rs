//! `gpu-number-labels`: neither back end can select the address of a label, and NVPTX prints one in
//! an initializer as null. In a function that never jumps to such an address, it only has to differ
//! from null and from the others, so this pass replaces it by a small number.
//!
//! ```llvm
//! store ptr blockaddress(@f, %here), ptr %p
//! ; becomes
//! store ptr inttoptr (i64 1 to ptr), ptr %p
//! ```

use gpupasses_bridge::ir::{Function, Opcode};

use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"gpu-number-labels",
    summary: "Replace the address of a label that nothing jumps to by a number",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut functions = cx.functions();
    functions.retain(|&function| function.has_label_addresses() && !may_jump_to_address(function));
    functions.iter().for_each(|function| function.number_labels());
    !functions.is_empty()
}

fn may_jump_to_address(function: Function) -> bool {
    function.blocks().any(|block| block.terminator().is(Opcode::IndirectBr))
}
