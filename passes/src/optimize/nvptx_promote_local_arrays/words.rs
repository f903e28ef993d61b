//! Loads and stores at a variable offset, as selects.

use gpupasses_bridge::ir::{Builder, Type, Value};

use crate::emit::Int;

/// The bytes of a register.
pub const WORD: u64 = 4;

/// Reaches a variable offset of `slot` through accesses at constant ones.
#[derive(Clone, Copy)]
pub struct Words<'c> {
    pub builder: Builder<'c>,
    pub slot: Value<'c>,
    pub size: u64,
}

impl<'c> Words<'c> {
    /// The offset and the address of each element of type `ty` that may contain `offset`.
    fn candidates(self, ty: Type<'c>, offset: Int<'c>) -> Vec<(u64, Value<'c>)> {
        let size = self.builder.module().size_of(ty);
        let last = self.size / size - 1;
        let indices = match offset.value.as_int().map(|known| (known as u64 / size).min(last)) {
            Some(only) => only..=only,
            None => 0..=last,
        };
        let address =
            |index: u64| self.builder.element_address(ty, self.slot, offset.like(index).value);
        indices.map(|index| (index * size, address(index))).collect()
    }

    /// A tree of selects, which needs one test for each bit of the index.
    pub fn load(self, ty: Type<'c>, offset: Int<'c>) -> Value<'c> {
        let candidates = self.candidates(ty, offset).into_iter();
        let mut values: Vec<_> =
            candidates.map(|(_, address)| self.builder.load(ty, address).value()).collect();
        let mut bit = self.builder.module().size_of(ty);
        while values.len() > 1 {
            let is_odd = (offset & bit).ne(0);
            let choose = |pair: &[Value<'c>]| {
                pair.get(1).map_or(pair[0], |&odd| is_odd.select(odd, pair[0]))
            };
            values = values.chunks(2).map(choose).collect();
            bit *= 2;
        }
        values[0]
    }

    /// Replaces the element that contains `offset` by what `change` makes of it.
    pub fn update(self, ty: Type<'c>, offset: Int<'c>, change: impl Fn(Value<'c>) -> Value<'c>) {
        let candidates = self.candidates(ty, offset);
        let wanted = offset & -i128::from(self.builder.module().size_of(ty));
        for &(start, address) in &candidates {
            let old = self.builder.load(ty, address).value();
            let new = change(old);
            let new = if candidates.len() == 1 { new } else { wanted.eq(start).select(new, old) };
            self.builder.store(new, address);
        }
    }

    pub fn load_narrow(self, ty: Type<'c>, offset: Int<'c>) -> Value<'c> {
        let word = Int::new(self.builder, self.load(offset.value.ty(), offset));
        self.builder.reinterpret((word >> bit_in_word(offset)).value, ty)
    }

    pub fn store_narrow(self, value: Value<'c>, size: u64, offset: Int<'c>) {
        let (builder, word, shift) = (self.builder, offset.value.ty(), bit_in_word(offset));
        // Poison must not spread to the other elements of the word.
        let placed = Int::new(builder, builder.reinterpret(builder.freeze(value), word)) << shift;
        let kept = !(offset.like((1_u64 << (8 * size)) - 1) << shift);
        self.update(word, offset, |old| ((Int::new(builder, old) & kept) | placed).value);
    }
}

fn bit_in_word(offset: Int) -> Int {
    (offset & (WORD - 1)) << 3
}
