//! Prints the tuned routines as CUDA C, so that a tool can run them with other constants.
//!
//! Each function of real operands and one result becomes, for each format with such a routine:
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

use self::printer::{Printer, c_type, instruction_name, routine_for};

pub fn routines() -> String {
    let mut source = include_str!("prelude.h").to_owned();
    for approximation in Approximation::ALL {
        source
            .extend(approximation.formats().iter().filter_map(|&f| instruction(approximation, f)));
    }
    for &function in Function::ALL.iter().filter(|&&function| is_real(function)) {
        for format in Format::ALL {
            source.extend(routine_for(function, Tier::Tuned, format).map(|r| define(r, format)));
        }
    }
    source
}

fn is_real(function: Function) -> bool {
    let signature = function.row().signature;
    signature.results == [Part::Real] && signature.operands.iter().all(|&part| part == Part::Real)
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

fn define(routine: Routine, format: Format) -> String {
    let (printer, row) = (Printer::default(), routine.function.row());
    let ty = Type::Float(routine.operand_format(format));
    let operands: Vec<_> = row.signature.operands.iter().map(|_| printer.parameter(ty)).collect();
    let result = routine.run(&printer, Types::in_c(routine.function, format), &operands)[0];

    let (name, ty) = (format!("{}_{}", row.name, format.suffix()), c_type(ty));
    let parameters: String = operands.iter().map(|operand| format!("{ty} {operand}, ")).collect();
    format!(
        "\nenum {{ {name}_constants = {} }};\n\
         ROUTINE {ty} {name}({parameters}const f32 *tuned) {{\n{}  return {result};\n}}\n",
        printer.tuned_constant_count(),
        printer.body(),
    )
}
