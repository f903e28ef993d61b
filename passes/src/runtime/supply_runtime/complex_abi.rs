//! The ways in which front ends pass the operands and results of the complex functions.

use gpupasses_bridge::ir::{Builder, FastMath, Function, Module, Opcode, Type, TypeKind, Value};
use gpupasses_routines::complex::{self, Body, Complex, Family};
use gpupasses_routines::math;
use gpupasses_routines::numbers::{Float, Format};

use crate::analysis::math_operation::Operation;
use crate::framework::context::Cx;
use crate::lowering::math::{Lowering, MathIr};
use crate::target::Target;
use crate::target::formats::float_type;

/// How one complex value crosses a call.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    /// As two real arguments.
    Split,
    /// In a struct or an array of two fields, which may be integers.
    Fields,
    /// In a vector or an integer of the same size.
    Packed,
    /// Behind a `byval` or `sret` pointer.
    InMemory,
}

impl Passing {
    fn by_value(ty: Type, part: Format) -> Option<Self> {
        let holds_part = |field: &Type| {
            *field == float_type(ty.context(), part) || field.kind() == TypeKind::Int(part.bits())
        };
        let is_pair = |count: u64| count == 2 && ty.parts().iter().all(holds_part);
        match ty.kind() {
            TypeKind::Struct if is_pair(ty.parts().len() as u64) => Some(Self::Fields),
            TypeKind::Array { length } if is_pair(length) => Some(Self::Fields),
            TypeKind::Vector { lanes } if is_pair(lanes.into()) => Some(Self::Packed),
            TypeKind::Int(bits) if bits == 2 * part.bits() => Some(Self::Packed),
            _ => None,
        }
    }

    /// `ty` is that of a `byval` or `sret` attribute. Front ends wrap the pair in further structs,
    /// or give only its bytes.
    fn in_memory<'c>(module: Module<'c>, ty: Type<'c>, part: Format) -> Option<Self> {
        let is_other_float = |inner: Type| {
            matches!(inner.kind(), TypeKind::Float(_) | TypeKind::WideFloat)
                && inner != float_type(ty.context(), part)
        };
        let has_size = ty.has_fixed_size() && 8 * module.size_of(ty) == 2 * u64::from(part.bits());
        (has_size && !ty.contains(is_other_float)).then_some(Self::InMemory)
    }
}

/// A complex function as the module declares it.
pub struct Prototype<'c> {
    name: String,
    needs_library: bool,
    format: Format,
    /// How each operand is passed, and its first parameter.
    operands: Vec<(Passing, usize)>,
    /// None for a real result.
    result: Option<Passing>,
    result_type: Type<'c>,
}

impl<'c> Prototype<'c> {
    pub fn of(declaration: Function<'c>) -> Option<Self> {
        let name = declaration.name();
        let (row, format) = complex::named::<MathIr>(&name)?;
        let (result_type, parameters) = (declaration.result_type(), declaration.parameters());
        let is_real = |ty: Type| ty == float_type(ty.context(), format);
        let in_memory = |ty| Passing::in_memory(declaration.module(), ty, format);

        let result = match row.body {
            Body::ToReal(_) if is_real(result_type) => None,
            Body::ToReal(_) => return None,
            _ if result_type.kind() == TypeKind::Void => {
                Some(in_memory(declaration.indirect_result_type()?)?)
            }
            _ => Some(Passing::by_value(result_type, format)?),
        };
        let mut next = usize::from(result == Some(Passing::InMemory));
        let mut operands = Vec::new();
        while let Some(parameter) = parameters.get(next) {
            let passing = if let Some(ty) = declaration.by_value_type(next as u32) {
                in_memory(ty)?
            } else if is_real(parameter.ty()) && is_real(parameters.get(next + 1)?.ty()) {
                Passing::Split
            } else {
                Passing::by_value(parameter.ty(), format)?
            };
            operands.push((passing, next));
            next += 1 + usize::from(passing == Passing::Split);
        }
        let wanted_operands = if matches!(row.body, Body::Binary(_)) { 2 } else { 1 };
        let needs_library = row.family == Family::Transcendental;
        (operands.len() == wanted_operands).then_some(Self {
            name,
            needs_library,
            format,
            operands,
            result,
            result_type,
        })
    }

    pub fn needs_library(&self) -> bool {
        self.needs_library
    }

    /// Builds the function's body, and gives what it returns.
    pub fn emit(&self, cx: &Cx<'c>, target: &Target, arguments: &[Value<'c>]) -> Option<Value<'c>> {
        let builder = cx.builder;
        let working = self.format.widened();
        // No operation is lowered here but those that the body calls.
        let operation = Operation::new(
            math::Function::Fabs,
            float_type(builder.context(), working),
            FastMath::NONE,
        );
        let lowering = Lowering::new(cx, target, operation.expect("a type that GPUs compute in"));
        let operand = |index: usize| {
            let (passing, first) = self.operands[index];
            let [re, im] = self.unpack(builder, passing, &arguments[first..]);
            // The body branches on them, so they must not be poison.
            let part = |value| Float::<MathIr>::new(lowering.machine(), value).frozen().to(working);
            Complex::new(part(re), part(im))
        };
        let (row, _) = complex::named(&self.name).expect("recognized by this name");
        let result = match row.body {
            Body::ToReal(body) => return Some(body(operand(0)).value),
            Body::Unary(body) => body(operand(0)),
            Body::Binary(body) => body(operand(0), operand(1)),
        };
        self.pack(
            builder,
            [result.re, result.im].map(|part| part.to(self.format).value),
            arguments[0],
        )
    }

    fn address(&self, builder: Builder<'c>, pair: Value<'c>, index: u32) -> Value<'c> {
        let context = builder.context();
        builder.element_address(
            float_type(context, self.format),
            pair,
            context.int(32).const_int(index.into()),
        )
    }

    fn unpack(&self, builder: Builder<'c>, passing: Passing, from: &[Value<'c>]) -> [Value<'c>; 2] {
        let real = float_type(builder.context(), self.format);
        [0, 1].map(|index| match passing {
            Passing::Split => from[index as usize],
            Passing::Fields => builder.cast(Opcode::BitCast, builder.field(from[0], index), real),
            Passing::Packed => {
                builder.lane(builder.cast(Opcode::BitCast, from[0], real.vector(2)), index)
            }
            Passing::InMemory => builder.load(real, self.address(builder, from[0], index)).value(),
        })
    }

    fn pack(
        &self,
        builder: Builder<'c>,
        parts: [Value<'c>; 2],
        first_argument: Value<'c>,
    ) -> Option<Value<'c>> {
        let ty = self.result_type;
        match self.result? {
            Passing::InMemory => {
                for (part, index) in parts.into_iter().zip(0..) {
                    builder.store(part, self.address(builder, first_argument, index));
                }
                None
            }
            Passing::Packed => Some(builder.cast(Opcode::BitCast, builder.vector(&parts), ty)),
            Passing::Fields | Passing::Split => {
                let fields = parts.into_iter().zip(ty.parts().into_iter().cycle());
                let fields: Vec<_> =
                    fields.map(|(part, to)| builder.cast(Opcode::BitCast, part, to)).collect();
                Some(builder.aggregate(ty, &fields))
            }
        }
    }
}
