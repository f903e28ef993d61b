//! The number of scalars that a back end splits a value into.

use std::collections::HashMap;

use gpupasses_bridge::ir::{Type, TypeKind};

/// A thread has about this many registers.
const MAX_SCALARS: u64 = 256;

/// How many scalars each type has. Structs share their parts, so counting anew could take
/// exponential time.
#[derive(Default)]
pub struct ScalarCounts<'c>(HashMap<Type<'c>, u64>);

impl<'c> ScalarCounts<'c> {
    /// Whether `ty` is an array or a struct that no thread can keep in registers.
    pub fn is_large(&mut self, ty: Type<'c>) -> bool {
        ty.is_aggregate() && self.of(ty) > MAX_SCALARS && ty.has_fixed_size()
    }

    pub fn of(&mut self, ty: Type<'c>) -> u64 {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let count = match ty.kind() {
            TypeKind::Array { length } => self.of(ty.parts()[0]).saturating_mul(length),
            TypeKind::Struct => {
                ty.parts().into_iter().map(|field| self.of(field)).fold(0, u64::saturating_add)
            }
            _ => ty.lanes().map_or(1, u64::from),
        };
        self.0.insert(ty, count);
        count
    }
}
