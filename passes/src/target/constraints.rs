//! The operands of inline assembly, as its constraint string describes them.

use gpupasses_bridge::ir::{Call, Type, TypeKind, Value};

use crate::target::Gpu;

pub const CLOBBERS_MEMORY: &str = "~{memory}";

pub struct Operand<'c> {
    /// The constraint without its marks: `rm` for `=*rm`.
    pub code: String,
    pub is_output: bool,
    /// Whether `argument` is the operand's address.
    pub is_indirect: bool,
    /// None for an output that is a result of the call.
    pub argument: Option<Value<'c>>,
    /// The place among the operands of the output that starts out with this input's value.
    pub tied_output: Option<usize>,
    /// The type of its value, which for an indirect operand lies at `argument`.
    pub ty: Option<Type<'c>>,
}

/// The outputs and then the inputs of a call of inline assembly. Clobbers are left out.
pub fn operands_of(call: Call) -> Option<Vec<Operand>> {
    let constraints = call.called_value().as_assembly()?.constraints();
    let codes =
        constraints.split(',').filter(|code| !code.is_empty() && !code.starts_with(['~', '!']));
    let mut arguments = call.arguments().into_iter().zip(0..);
    let mut results = result_types(call).into_iter();
    let operands = codes.map(|written| {
        let code = written.trim_start_matches(['=', '*', '&', '%']);
        let is_output = written.starts_with('=');
        let is_indirect = written[..written.len() - code.len()].contains('*');
        let passed = if is_output && !is_indirect { None } else { arguments.next() };
        let ty = match passed {
            Some((_, index)) if is_indirect => call.element_type(index),
            Some((argument, _)) => Some(argument.ty()),
            None => results.next(),
        };
        let argument = passed.map(|(argument, _)| argument);
        let tied_output = code.split('|').next().and_then(|place| place.parse().ok());
        Operand { code: code.to_owned(), is_output, is_indirect, argument, tied_output, ty }
    });
    let mut operands: Vec<_> = operands.collect();
    // An input and an output that name one register are tied too.
    let first_input = operands.iter().take_while(|operand| operand.is_output).count();
    let (outputs, inputs) = operands.split_at_mut(first_input);
    for input in inputs.iter_mut().filter(|input| input.code.starts_with('{')) {
        input.tied_output = outputs.iter().position(|output| output.code == input.code);
    }
    Some(operands)
}

/// The type of each output that is a result of the call.
fn result_types(call: Call) -> Vec<Type> {
    match call.ty().kind() {
        TypeKind::Void => Vec::new(),
        TypeKind::Struct => call.ty().parts(),
        _ => vec![call.ty()],
    }
}

impl Operand<'_> {
    /// Whether the constraint is the GPU's own, as opposed to one written for a CPU.
    pub fn is_native(&self, gpu: Gpu) -> bool {
        // LLVM takes each of these for an alternative that no target has, and skips it.
        let code = self.code.replace(['$', ' ', '='], "");
        // A named register may follow other alternatives.
        let (code, register) = code.split_once('{').map_or((&*code, None), |(a, b)| (a, Some(b)));
        // Every target has these constants, and alternatives.
        let is_made_of =
            |own: &str| code.chars().all(|letter| own.contains(letter) || "inEF|".contains(letter));
        match gpu {
            _ if self.is_indirect => false,
            _ if code.starts_with(|first: char| first.is_ascii_digit()) => true,
            // To a CPU this is any register, and to PTX one of 32 bits.
            Gpu::Nvptx if register.is_some() => false,
            Gpu::Nvptx if code == "r" => self.ty.is_some_and(|ty| ty.kind() == TypeKind::Int(32)),
            Gpu::Nvptx => is_made_of("bchlNqfd"),
            Gpu::Amdgpu => {
                (is_made_of("vsaIJABC") || matches!(code, "^VA" | "^DA" | "^DB"))
                    && register.is_none_or(is_amd_register)
            }
        }
    }
}

fn is_amd_register(name: &str) -> bool {
    let is_numbered =
        |number: &str| number.starts_with(|first: char| first.is_ascii_digit() || first == '[');
    name.strip_prefix(['v', 's', 'a']).is_some_and(is_numbered)
        || ["vcc", "exec", "m0", "scc", "ttmp", "flat_scratch"]
            .iter()
            .any(|special| name.starts_with(special))
}
