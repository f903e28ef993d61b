//! NVIDIA's approximation instructions. They are inline PTX because their intrinsics are missing
//! from some LLVM versions and renamed in others.

use gpupasses_bridge::ir::{Opcode, Value, Variable};
use gpupasses_routines::numbers::{Approximation, Format, Hardware};

use super::{Ir, supplied};
use crate::target::formats::format_of;
use crate::target::spaces;

impl<'c, Caller: Copy> Ir<'c, Caller> {
    fn instruction(self, mnemonic: &str, register: char, x: Value<'c>) -> Value<'c> {
        let (text, constraints) =
            (format!("{mnemonic} $0, $1;"), format!("={register},{register}"));
        self.builder.assembly(x.ty(), &text, &constraints, &[x])
    }

    /// PTX keeps a 16-bit value, or a pair of them, in an integer register.
    fn instruction_on_bits(self, mnemonic: &str, x: Value<'c>) -> Value<'c> {
        let builder = self.builder;
        let (suffix, width, register) = match x.ty().lanes() {
            Some(_) => ("x2", 32, 'r'),
            None => ("", 16, 'h'),
        };
        let bits = builder.cast(Opcode::BitCast, x, builder.context().int(width));
        let result = self.instruction(&format!("{mnemonic}{suffix}"), register, bits);
        builder.cast(Opcode::BitCast, result, x.ty())
    }

    fn instruction_in_pairs(self, mnemonic: &str, x: Value<'c>) -> Value<'c> {
        let builder = self.builder;
        let Some(count) = x.ty().lanes() else { return self.instruction_on_bits(mnemonic, x) };
        let lanes: Vec<_> = (0..count).map(|lane| builder.lane(x, lane)).collect();
        let results = lanes.chunks(2).flat_map(|chunk| match *chunk {
            [last] => vec![self.instruction_on_bits(mnemonic, last)],
            _ => {
                // Unfrozen, a poison lane would spoil its neighbour.
                let pair =
                    self.instruction_on_bits(mnemonic, builder.freeze(builder.vector(chunk)));
                vec![builder.lane(pair, 0), builder.lane(pair, 1)]
            }
        });
        builder.vector(&results.collect::<Vec<_>>())
    }
}

impl<'c, Caller: Copy> Hardware for Ir<'c, Caller> {
    fn approximate(self, approximation: Approximation, x: Value<'c>) -> Value<'c> {
        let format = format_of(x.ty()).expect("a floating-point operand");
        let mnemonic = approximation.ptx_mnemonic(format);
        match format {
            Format::Single => self.instruction(&mnemonic, 'f', x),
            Format::Double => self.instruction(&mnemonic, 'd', x),
            Format::Half | Format::BFloat => self.instruction_in_pairs(&mnemonic, x),
        }
    }

    /// Loads it from constant memory, which `ptxas` must assume that the host has written.
    fn hide_constant(self, value: Value<'c>) -> Value<'c> {
        let name = format!("constant_{:x}", value.as_float().expect("a constant").to_bits());
        let module = self.builder.module();
        let variable =
            supplied::variable(module, &name, spaces::CONSTANT, value, Variable::define_opaque);
        self.builder.load(value.ty(), variable.value()).value()
    }
}
