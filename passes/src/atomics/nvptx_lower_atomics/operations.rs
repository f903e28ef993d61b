//! Each read-modify-write operation as one `atom`, or as a loop of `atom.cas`.

use gpupasses_bridge::ir::{Builder, FloatKind, Instruction, Opcode, Type, TypeKind, Value};
use gpupasses_routines::numbers::Machine;

use super::atom::Atom;
use crate::emit::{Int, Ir};
use crate::target::nvptx_atomics::FIRST_SM_WITH_SCOPES;

/// The bits of 2^-100. Adding a `float` of at least this magnitude rounds a subnormal away, and
/// cannot produce one, so flushing changes nothing.
const SAFE_ADDEND: u32 = (127 - 100) << 23;

/// Whether this is a `float` addition, and not of a constant that makes flushing harmless.
pub fn may_flush(atomic: Instruction) -> bool {
    let is_float_addition = atomic.atomic_operation().as_deref() == Some("fadd")
        && atomic.ty().kind() == TypeKind::Float(FloatKind::Float);
    let is_safe = |addend: f64| addend.abs() >= f32::from_bits(SAFE_ADDEND).into();
    is_float_addition && !atomic.operand(1).as_float().is_some_and(is_safe)
}

/// Emits `atomic`, without its fences, and returns its result.
pub fn lower<'c>(atom: Atom<'c>, atomic: Instruction<'c>, keeps_subnormals: bool) -> Value<'c> {
    let builder = atom.builder;
    let ty = atomic.operand(1).ty();
    let operand = to_bits(builder, atomic.operand(1));
    let address = atom.address(atomic.operand(0));
    let word = || Word::containing(atom, address, operand.width());

    let Some(operation) = atomic.atomic_operation() else {
        let old = compare_and_swap(word(), operand, to_bits(builder, atomic.operand(2)));
        return builder.aggregate(atomic.ty(), &[from_bits(old, ty), old.eq(operand).value]);
    };
    let update = |old| to_bits(builder, builder.atomic_update(atomic, from_bits(old, ty)));
    let old = match (instruction(&operation, ty, operand.width(), atom.sm), operation.as_str()) {
        (Some(add), _) if keeps_subnormals => (operand & i32::MAX).uge(SAFE_ADDEND).if_else(
            || atom.emit(&add, address, &[operand]),
            || {
                // Sums often get a zero, which changes nothing and must not contend in a loop.
                let old = atom.emit("or.b32", address, &[operand.like(0)]);
                update(old).eq(old).if_else(|| old, || word().update_from(old, update))
            },
        ),
        (Some(add), "sub") => atom.emit(&add, address, &[-operand]),
        (Some(instruction), _) => atom.emit(&instruction, address, &[operand]),
        // The rest of the word gets the operation's identity.
        (None, "and" | "or" | "xor") => {
            let word = word();
            let identity = Int::constant(builder, 32, if operation == "and" { -1 } else { 0 });
            let operands = [word.insert(identity, operand)];
            word.extract(atom.emit(&format!("{operation}.b32"), word.address, &operands))
        }
        (None, _) => {
            let word = word();
            word.update_from(word.load(), update)
        }
    };
    from_bits(old, ty)
}

/// The operation and type of the one `atom` that does it, if this architecture has one.
fn instruction(operation: &str, ty: Type, bits: u32, sm: u32) -> Option<String> {
    let operation = match (operation, ty.kind()) {
        // sm_70 has the instruction too, but its lowest PTX version has not.
        ("fadd", TypeKind::Float(FloatKind::Half)) if sm >= 75 => "add.noftz.f",
        ("fadd", TypeKind::Float(FloatKind::BFloat)) if sm >= 90 => "add.noftz.bf",
        ("fadd", TypeKind::Float(FloatKind::Float)) => "add.f",
        ("fadd", TypeKind::Float(FloatKind::Double)) if sm >= FIRST_SM_WITH_SCOPES => "add.f",
        _ if bits < 32 => return None,
        ("xchg", _) => "exch.b",
        ("add" | "sub", _) => "add.u",
        ("and", _) => "and.b",
        ("or", _) => "or.b",
        ("xor", _) => "xor.b",
        ("min", _) => "min.s",
        ("max", _) => "max.s",
        ("umin", _) => "min.u",
        ("umax", _) => "max.u",
        ("uinc_wrap", TypeKind::Int(32)) => "inc.u",
        ("udec_wrap", TypeKind::Int(32)) => "dec.u",
        _ => return None,
    };
    Some(format!("{operation}{bits}"))
}

fn compare_and_swap<'c>(word: Word<'c>, expected: Int<'c>, new: Int<'c>) -> Int<'c> {
    if word.shift.is_none() {
        return word.compare_and_swap(expected, new);
    }
    // Only a change of the neighbouring bytes is a reason to try again.
    word.extract(Ir::from(word.atom.builder).repeat(word.load(), |guess| {
        let assumed = word.insert(guess, expected);
        let found = word.compare_and_swap(assumed, word.insert(guess, new));
        (found, found.ne(assumed) & word.extract(found).eq(expected))
    }))
}

/// The aligned 32 or 64 bits that hold the atomic's value. `atom.cas` takes nothing narrower.
#[derive(Clone, Copy)]
struct Word<'c> {
    atom: Atom<'c>,
    address: Value<'c>,
    value_bits: u32,
    /// The position of a narrower value within the word, in bits.
    shift: Option<Int<'c>>,
}

impl<'c> Word<'c> {
    fn containing(atom: Atom<'c>, address: Value<'c>, value_bits: u32) -> Self {
        if value_bits >= 32 {
            return Self { atom, address, value_bits, shift: None };
        }
        let offset = to_bits(atom.builder, address) & 3;
        let byte = atom.builder.context().int(8);
        let address = atom.builder.element_address(byte, address, (-offset).value);
        Self { atom, address, value_bits, shift: Some(offset.resize_unsigned(32) << 3) }
    }

    fn extract(self, word: Int<'c>) -> Int<'c> {
        self.shift.map_or(word, |shift| (word >> shift).resize_unsigned(self.value_bits))
    }

    fn insert(self, word: Int<'c>, value: Int<'c>) -> Int<'c> {
        self.shift.map_or(value, |shift| {
            let widened = |bits: Int<'c>| bits.resize_unsigned(32) << shift;
            (word & !widened(value.like(-1))) | widened(value)
        })
    }

    /// A first guess at the word, which `atom.cas` then checks.
    fn load(self) -> Int<'c> {
        let (builder, bits) = (self.atom.builder, self.value_bits.max(32));
        let load = builder.load(builder.context().int(bits), self.address);
        load.set_alignment(bits / 8);
        // The load races with other threads, so LLVM takes its value for undefined.
        Int::new(builder, load.value()).frozen()
    }

    fn compare_and_swap(self, expected: Int<'c>, new: Int<'c>) -> Int<'c> {
        self.atom.emit(&format!("cas.b{}", new.width()), self.address, &[expected, new])
    }

    /// Replaces the value by `update` of it, and returns the old one.
    fn update_from(self, guess: Int<'c>, update: impl Fn(Int<'c>) -> Int<'c>) -> Int<'c> {
        self.extract(Ir::from(self.atom.builder).repeat(guess, |guess| {
            let new = self.insert(guess, update(self.extract(guess)));
            let found = self.compare_and_swap(guess, new);
            (found, found.ne(guess))
        }))
    }
}

fn to_bits<'c>(builder: Builder<'c>, value: Value<'c>) -> Int<'c> {
    let ty = value.ty();
    let cast = if ty.address_space().is_some() { Opcode::PtrToInt } else { Opcode::BitCast };
    let bits = builder.context().int(builder.module().bits_of(ty) as u32);
    Int::new(builder, builder.cast(cast, value, bits))
}

fn from_bits<'c>(bits: Int<'c>, ty: Type<'c>) -> Value<'c> {
    let cast = if ty.address_space().is_some() { Opcode::IntToPtr } else { Opcode::BitCast };
    bits.machine.builder.cast(cast, bits.value, ty)
}
