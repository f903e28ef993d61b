//! `nvptx-fix-globals`: NVPTX prints a `half` variable with the bits of a `double`, an `i24` or an
//! external `i1` with a type that PTX lacks, a vector of `i1` as one byte for each lane, and the data
//! after an odd-sized element at the wrong offset. Such data becomes an array of its bytes, with the
//! same size and alignment. Pointers stay pointers.
//!
//! ```llvm
//! @g = addrspace(1) global half 1.5
//! ; becomes
//! @g = addrspace(1) global [2 x i8] c"\00\3E", align 2
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{FloatKind, Module, Type, TypeKind, Value, Variable};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;

register! {
    name: c"nvptx-fix-globals",
    summary: "Turn the variables that NVPTX emits wrongly into byte arrays",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut converter = ByteConverter { module: cx.module, types: HashMap::new() };
    let mut changed = false;
    for variable in cx.module.variables() {
        let Some(ty) = converter.type_for(variable) else { continue };
        match variable.initializer().map(|data| converter.convert(data, ty)) {
            Some(None) => cx.refuse(
                variable,
                "PTX cannot hold an address in an integer of odd width; use a pointer or an i64",
            ),
            initializer => {
                variable.retype(ty, initializer.flatten());
                changed = true;
            }
        }
    }
    changed
}

struct ByteConverter<'c> {
    module: Module<'c>,
    /// The cached results of `printable`.
    types: HashMap<Type<'c>, Type<'c>>,
}

impl<'c> ByteConverter<'c> {
    /// The type that `variable` needs, if it is not the one that it has.
    fn type_for(&mut self, variable: Variable<'c>) -> Option<Type<'c>> {
        let old = Some(variable.value_type()).filter(|ty| ty.has_fixed_size())?;
        let has_data =
            variable.initializer().is_some_and(|data| !data.is_zero() && !data.is_undefined());
        let new = match old.kind() {
            // NVPTX declares it as a predicate, which only a register can be.
            TypeKind::Int(1) if !variable.is_emitted() => self.bytes_like(old),
            // NVPTX prints these correctly only inside an aggregate.
            TypeKind::Int(1) | TypeKind::Float(FloatKind::Half | FloatKind::BFloat) => {
                has_data.then(|| self.bytes_like(old))?
            }
            TypeKind::WideFloat
                if !self.module.is_padded(old) && !Gpu::Nvptx.has(Fault::Fp128Variable) =>
            {
                old
            }
            // These are declared wrongly even if they have no data.
            TypeKind::Int(_) | TypeKind::WideFloat => self.printable(old),
            _ => has_data.then(|| self.printable(old))?,
        };
        (new != old).then_some(new)
    }

    fn bytes(&self, count: u64) -> Type<'c> {
        self.module.context().int(8).array(count)
    }

    fn bytes_like(&self, ty: Type<'c>) -> Type<'c> {
        self.bytes(self.module.size_of(ty))
    }

    /// A type of the same size that NVPTX prints correctly, which may be `ty` itself.
    fn printable(&mut self, ty: Type<'c>) -> Type<'c> {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let old_parts = ty.parts();
        let parts: Vec<_> = old_parts.iter().map(|&part| self.printable(part)).collect();
        let printable = match ty.kind() {
            TypeKind::Int(2..) if self.module.is_padded(ty) => self.bytes_like(ty),
            TypeKind::WideFloat => self.bytes_like(ty),
            TypeKind::Vector { .. }
                if ty.address_space().is_some() && self.module.is_padded(ty) =>
            {
                parts[0].array(self.module.size_of(ty) / self.module.size_of(parts[0]))
            }
            TypeKind::Vector { .. }
                if self.module.is_padded(ty)
                    || self.module.is_padded(old_parts[0])
                    || parts != old_parts =>
            {
                self.bytes_like(ty)
            }
            TypeKind::Array { length } => parts[0].array(length),
            TypeKind::Struct if parts != old_parts => self.with_explicit_padding(ty, &parts),
            _ => ty,
        };
        self.types.insert(ty, printable);
        printable
    }

    /// A packed struct in which the bytes of padding follow each of the `fields` of `ty`.
    fn with_explicit_padding(&self, ty: Type<'c>, fields: &[Type<'c>]) -> Type<'c> {
        let mut bounds = self.module.field_offsets(ty);
        bounds.push(self.module.size_of(ty));
        let padded = fields.iter().zip(bounds.windows(2)).flat_map(|(&field, span)| {
            [field, self.bytes(span[1] - span[0] - self.module.size_of(field))]
        });
        self.module.context().packed_structure(&padded.collect::<Vec<_>>())
    }

    /// `data` as a constant of type `to`, or `None` if an address would have to be split into
    /// bytes.
    fn convert(&self, data: Value<'c>, to: Type<'c>) -> Option<Value<'c>> {
        if data.ty() == to {
            return Some(data);
        } else if data.is_undefined() {
            return Some(to.undef());
        } else if data.is_zero() {
            return Some(to.zero());
        }
        let parts = to.parts();
        match (data.ty().kind(), to.kind()) {
            (TypeKind::Struct, _) => {
                let fields = parts.chunks(2).zip(0..).flat_map(|(pair, index)| {
                    let field = data.const_part(index).and_then(|old| self.convert(old, pair[0]));
                    [field, Some(pair[1].zero())]
                });
                Some(to.const_struct(&fields.collect::<Option<Vec<_>>>()?))
            }
            (TypeKind::Array { length }, _) => {
                let elements =
                    (0..length as u32).map(|index| self.convert(data.const_part(index)?, parts[0]));
                Some(parts[0].const_array(&elements.collect::<Option<Vec<_>>>()?))
            }
            (TypeKind::Vector { lanes }, TypeKind::Array { length })
                if data.ty().address_space().is_some() =>
            {
                let mut pointers: Vec<_> =
                    (0..lanes).map(|lane| data.const_part(lane)).collect::<Option<_>>()?;
                pointers.resize(length as usize, parts[0].zero());
                Some(parts[0].const_array(&pointers))
            }
            _ => {
                let mut bits = self.bits(data)?;
                bits.resize(8 * self.module.size_of(to) as usize, false);
                let byte = |bits: &[bool]| {
                    let number =
                        bits.iter().rev().fold(0, |high, &bit| high << 1 | i128::from(bit));
                    parts[0].const_int(number)
                };
                Some(parts[0].const_array(&bits.chunks(8).map(byte).collect::<Vec<_>>()))
            }
        }
    }

    /// The bits of a number, or of a vector's lanes with no gap between them, lowest first.
    fn bits(&self, data: Value<'c>) -> Option<Vec<bool>> {
        let count = self.module.bits_of(data.ty()) as usize;
        match data.ty().lanes() {
            Some(lanes) => {
                let lanes = (0..lanes).map(|lane| self.bits(data.const_part(lane)?));
                Some(lanes.collect::<Option<Vec<_>>>()?.concat())
            }
            None if data.is_undefined() => Some(vec![false; count]),
            None => data.const_bits(count),
        }
    }
}
