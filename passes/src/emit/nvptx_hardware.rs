//! NVIDIA's approximation instructions. They are inline PTX because their intrinsics are missing
//! from some LLVM versions and renamed in others.

use gpupasses_bridge::ir::{Linkage, Opcode, Value, Variable};
use gpupasses_routines::numbers::{Approximation, Format, Hardware};

use super::{Ir, supplied};
use crate::target::formats::format_of;
use crate::target::spaces;

impl<'c, Caller: Copy> Ir<'c, Caller> {
    /// The operands and the result have one type.
    fn instruction(self, mnemonic: &str, register: char, operands: &[Value<'c>]) -> Value<'c> {
        let places: Vec<_> = (0..=operands.len()).map(|index| format!("${index}")).collect();
        let text = format!("{mnemonic} {};", places.join(", "));
        let constraints = format!("={register}{}", format!(",{register}").repeat(operands.len()));
        self.builder.assembly(operands[0].ty(), &text, &constraints, operands)
    }

    /// PTX keeps a 16-bit value, or a pair of them, in an integer register.
    fn instruction_on_bits(self, mnemonic: &str, operands: &[Value<'c>]) -> Value<'c> {
        let (builder, ty) = (self.builder, operands[0].ty());
        let (suffix, width, register) = match ty.lanes() {
            Some(_) => ("x2", 32, 'r'),
            None => ("", 16, 'h'),
        };
        let to_bits = |&x| builder.cast(Opcode::BitCast, x, builder.context().int(width));
        let bits: Vec<_> = operands.iter().map(to_bits).collect();
        let result = self.instruction(&format!("{mnemonic}{suffix}"), register, &bits);
        builder.cast(Opcode::BitCast, result, ty)
    }

    /// An instruction on scalars or vectors of a 16-bit format, for two lanes at a time.
    pub fn instruction_in_pairs(self, mnemonic: &str, operands: &[Value<'c>]) -> Value<'c> {
        let builder = self.builder;
        let Some(count) = operands[0].ty().lanes() else {
            return self.instruction_on_bits(mnemonic, operands);
        };
        let results = (0..count).step_by(2).flat_map(|first| {
            let on_each = |pick: &dyn Fn(Value<'c>) -> Value<'c>| {
                let picked: Vec<_> = operands.iter().copied().map(pick).collect();
                self.instruction_on_bits(mnemonic, &picked)
            };
            if first + 1 == count {
                return vec![on_each(&|x| builder.lane(x, first))];
            }
            // Unfrozen, a poison lane would spoil its neighbour.
            let lanes = |x| [builder.lane(x, first), builder.lane(x, first + 1)];
            let pair = on_each(&|x| builder.freeze(builder.vector(&lanes(x))));
            vec![builder.lane(pair, 0), builder.lane(pair, 1)]
        });
        builder.vector(&results.collect::<Vec<_>>())
    }
}

impl<'c, Caller: Copy> Hardware for Ir<'c, Caller> {
    fn may_approximate(self) -> bool {
        !self.is_portable
    }

    fn saturate(self, x: Value<'c>) -> Value<'c> {
        self.instruction("cvt.sat.f32.f32", 'f', &[x])
    }

    fn approximate(self, approximation: Approximation, x: Value<'c>) -> Value<'c> {
        let format = format_of(x.ty()).expect("a floating-point operand");
        let mnemonic = approximation.ptx_mnemonic(format);
        match format {
            Format::Single => self.instruction(&mnemonic, 'f', &[x]),
            Format::Double => self.instruction(&mnemonic, 'd', &[x]),
            Format::Half | Format::BFloat => self.instruction_in_pairs(&mnemonic, &[x]),
        }
    }

    /// Loads it from constant memory, which `ptxas` must assume that the host has written. The
    /// variable is weak, so that a link keeps one copy for all modules.
    fn hide_constant(self, value: Value<'c>) -> Value<'c> {
        let format = format_of(value.ty()).expect("a floating-point constant");
        let bits = value.as_float().expect("a constant").to_bits();
        let name = format!("constant_{}_{bits:x}", format.suffix());
        let module = self.builder.module();
        let variable =
            supplied::variable(module, &name, spaces::CONSTANT, value, Variable::define_opaque);
        variable.set_linkage(Linkage::Weak);
        self.builder.load(value.ty(), variable.value()).value()
    }
}
