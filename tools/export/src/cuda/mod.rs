//! Prints routines as C: the tuned ones for CUDA, so that a tool can run them with other constants,
//! and the portable ones for the host, whose bits a GPU must match.
//!
//! Each function of real or `int` operands and one real result becomes, for each format with such a routine:
//!
//! ```c
//! enum { sin_f16_constants = 5 };
//! ROUTINE f32 sin_f16(f32 v0, const f32 *tuned) { ... }
//! ```
//!
//! `tuned` holds candidates for the routine's tuned constants, or is null for the present ones. A
//! 16-bit routine takes and returns a `float`.

mod arithmetic;
mod printer;

use gpupasses_routines::math::{Function, Part, Routine, Tier, Types};
use gpupasses_routines::numbers::{Approximation, Format, Type};

use self::printer::{Printer, c_type, instruction_name};

pub fn routines(tier: Tier) -> String {
    let mut source = include_str!("prelude.h").to_owned();
    for approximation in Approximation::ALL.into_iter().filter(|_| tier == Tier::Tuned) {
        source
            .extend(approximation.formats().iter().filter_map(|&f| instruction(approximation, f)));
    }
    // A portable function may also be a generic routine that calls others.
    let tiers: &[Tier] = if tier == Tier::Portable { &[tier, Tier::Generic] } else { &[tier] };
    for &function in Function::ALL.iter().filter(|&&function| has_plain_signature(function)) {
        for format in Format::ALL {
            let routine = tiers.iter().find_map(|&tier| function.accurate_routine(tier, format));
            // C cannot compute in a 16-bit format.
            let printable = routine.filter(|routine| routine.operand_format(format).bits() > 16);
            source.extend(printable.map(|routine| define(routine, tier, format)));
        }
    }
    source
}

fn has_plain_signature(function: Function) -> bool {
    let signature = function.row().signature;
    let is_plain = |part: &Part| matches!(part, Part::Real | Part::Int);
    signature.results == [Part::Real] && signature.operands.iter().all(is_plain)
}

fn instruction(approximation: Approximation, format: Format) -> Option<String> {
    let register = match format {
        Format::Single => "f",
        Format::Double => "d",
        Format::Half | Format::BFloat => return None,
    };
    let (name, mnemonic) =
        (instruction_name(approximation, format), approximation.ptx_mnemonic(format));
    Some(format!("INSTRUCTION({}, {name}, {mnemonic:?}, {register:?})\n", format.suffix()))
}

fn define(routine: Routine, tier: Tier, format: Format) -> String {
    let (printer, row) = (Printer::new(tier), routine.function.row());
    let ty = Type::Float(routine.operand_format(format));
    let operands: Vec<_> = (row.signature.operands.iter())
        .map(|&part| printer.parameter(if part == Part::Real { ty } else { Type::Int(32) }))
        .collect();
    let result = routine.run(&printer, Types::in_c(routine.function, format), &operands)[0];

    let (name, ty) = (format!("{}_{}", row.name, format.suffix()), c_type(ty));
    let parameters: String =
        operands.iter().map(|operand| format!("{} {operand}, ", c_type(operand.ty))).collect();
    format!(
        "\nenum {{ {name}_constants = {} }};\n\
         ROUTINE {ty} {name}({parameters}const f32 *tuned) {{\n{}  return {result};\n}}\n",
        printer.tuned_constant_count(),
        printer.body(),
    )
}
