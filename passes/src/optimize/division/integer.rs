//! The integer divisions that a back end expands into a long sequence.

use std::fmt;

use gpupasses_bridge::ir::{Function, Instruction, Opcode, Value};
use gpupasses_routines::integer::divide_word::HALF_WORD;
use gpupasses_routines::integer::{Divided, Sign, WORD};

use crate::emit::Ir;
use crate::framework::context::Cx;

/// A scalar division or remainder of 32 or 64 bits, by a value that is not constant.
#[derive(Clone, Copy)]
pub struct IntDivision<'c> {
    pub instruction: Instruction<'c>,
    pub sign: Sign,
    is_remainder: bool,
    /// How many bits the magnitudes of the operands need: 32 or 64.
    pub bits: u32,
}

impl<'c> IntDivision<'c> {
    pub fn of(instruction: Instruction<'c>) -> Option<Self> {
        let (sign, is_remainder) = match instruction.opcode()? {
            Opcode::UDiv => (Sign::Unsigned, false),
            Opcode::URem => (Sign::Unsigned, true),
            Opcode::SDiv => (Sign::Signed, false),
            Opcode::SRem => (Sign::Signed, true),
            _ => return None,
        };
        let bits = instruction.ty().int_bits()?;
        let is_expanded = matches!(bits, HALF_WORD | WORD) && !instruction.operand(1).is_constant();
        (is_expanded && instruction.ty().lanes().is_none()).then_some(Self {
            instruction,
            sign,
            is_remainder,
            bits,
        })
    }

    /// The one of the two results that the instruction yields.
    pub fn result(self, (quotient, remainder): Divided<Ir<'c>>) -> Value<'c> {
        if self.is_remainder { remainder.value } else { quotient.value }
    }
}

impl fmt::Display for IntDivision<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.instruction.opcode_name(), self.instruction.ty())
    }
}

/// Lowers `bits` to 32 where the known bits of both operands allow it.
pub fn narrow<'c>(cx: &Cx<'c>, function: Function<'c>, divisions: &mut [IntDivision<'c>]) {
    let wide: Vec<_> = divisions.iter_mut().filter(|division| division.bits == WORD).collect();
    if wide.is_empty() {
        return;
    }
    let queries: Vec<_> = (wide.iter().map(|division| division.instruction))
        .flat_map(|at| at.operands().map(move |operand| (operand, at)))
        .collect();
    let known = cx.host.known_bits(function, &queries);
    for (division, operands) in wide.into_iter().zip(known.chunks(2)) {
        let fits = operands.iter().flatten().all(|known| {
            let is_small_signed = division.sign == Sign::Signed && known.sign_bits > HALF_WORD;
            is_small_signed || known.leading_zeros >= HALF_WORD
        });
        if fits {
            division.bits = HALF_WORD;
        }
    }
}

/// A routine computes both results of a division, of which the program may use only one.
pub fn erase_unused_results(function: Function) {
    let instructions: Vec<_> = function.instructions().collect();
    for instruction in instructions.into_iter().rev() {
        if instruction.as_call().is_none() && instruction.is_dead() {
            instruction.erase();
        }
    }
}
