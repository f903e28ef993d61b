//! The complex functions, one row each, and the ways in which front ends pass their values.

use gpupasses_bridge::ir::{Builder, FastMath, FloatKind, Function, Opcode, Type, TypeKind, Value};

use super::complex::Complex;
use super::complex_functions::Functions;
use crate::emit::Float;
use crate::framework::context::Cx;
use crate::lowering::math::{Lowering, Op, Operation};
use crate::target::Target;

#[derive(Clone, Copy)]
enum Body {
    ToReal(for<'c> fn(Functions<'_, 'c>, Complex<'c>) -> Float<'c>),
    Unary(for<'c> fn(Functions<'_, 'c>, Complex<'c>) -> Complex<'c>),
    Binary(for<'c> fn(Functions<'_, 'c>, Complex<'c>, Complex<'c>) -> Complex<'c>),
}
use Body::{Binary, ToReal, Unary};

/// The compiler's helpers, whose names end in a type's letter and `c3`.
const OPERATORS: &[(&str, Body)] =
    &[("__mul", Binary(|_, z, w| z.product(w))), ("__div", Binary(|_, z, w| z.quotient(w)))];
const OPERATOR_SUFFIXES: &[(&str, FloatKind)] =
    &[("hc3", FloatKind::Half), ("sc3", FloatKind::Float), ("dc3", FloatKind::Double)];

/// The functions that only pick parts and signs.
const ELEMENTARY: &[(&str, Body)] = &[
    ("creal", ToReal(|_, z| z.re)),
    ("cimag", ToReal(|_, z| z.im)),
    ("conj", Unary(|_, z| z.conjugate())),
    ("cproj", Unary(|f, z| f.proj(z))),
];
/// The functions that need the vendor's library.
const TRANSCENDENTAL: &[(&str, Body)] = &[
    ("cabs", ToReal(|f, z| f.abs(z))),
    ("carg", ToReal(|f, z| f.arg(z))),
    ("cexp", Unary(|f, z| f.exp(z))),
    ("clog", Unary(|f, z| f.log(z))),
    ("cpow", Binary(|f, z, w| f.pow(z, w))),
    ("csqrt", Unary(|f, z| f.sqrt(z))),
    ("csinh", Unary(|f, z| f.sinh(z))),
    ("ccosh", Unary(|f, z| f.cosh(z))),
    ("ctanh", Unary(|f, z| f.tanh(z))),
    ("csin", Unary(|f, z| f.sinh(z.times_i()).over_i())),
    ("ccos", Unary(|f, z| f.cosh(z.times_i()))),
    ("ctan", Unary(|f, z| f.tanh(z.times_i()).over_i())),
    ("casin", Unary(|f, z| f.asin(z))),
    ("cacos", Unary(|f, z| f.acos(z))),
    ("catan", Unary(|f, z| f.atanh(z.times_i()).over_i())),
    ("casinh", Unary(|f, z| f.asin(z.times_i()).over_i())),
    ("cacosh", Unary(|f, z| f.acosh(z))),
    ("catanh", Unary(|f, z| f.atanh(z))),
];
const FUNCTION_SUFFIXES: &[(&str, FloatKind)] =
    &[("", FloatKind::Double), ("f", FloatKind::Float), ("l", FloatKind::Double)];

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
    fn by_value(ty: Type, part: FloatKind) -> Option<Self> {
        let holds_part = |field: &Type| {
            field.kind() == TypeKind::Float(part) || field.kind() == TypeKind::Int(part.bits())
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
}

/// A complex function as the module declares it.
pub struct Prototype<'c> {
    body: Body,
    needs_library: bool,
    kind: FloatKind,
    /// How each operand is passed, and its first parameter.
    operands: Vec<(Passing, usize)>,
    /// None for a real result.
    result: Option<Passing>,
    result_type: Type<'c>,
}

fn find(
    name: &str,
    rows: &[(&str, Body)],
    suffixes: &[(&str, FloatKind)],
) -> Option<(Body, FloatKind)> {
    rows.iter().find_map(|&(stem, body)| {
        let rest = name.strip_prefix(stem)?;
        suffixes.iter().find(|(suffix, _)| *suffix == rest).map(|&(_, kind)| (body, kind))
    })
}

impl<'c> Prototype<'c> {
    pub fn of(declaration: Function<'c>) -> Option<Self> {
        let name = declaration.name();
        let transcendental = find(&name, TRANSCENDENTAL, FUNCTION_SUFFIXES);
        let (body, kind) = transcendental
            .or_else(|| find(&name, ELEMENTARY, FUNCTION_SUFFIXES))
            .or_else(|| find(&name, OPERATORS, OPERATOR_SUFFIXES))?;
        let (result_type, parameters) = (declaration.result_type(), declaration.parameters());
        let is_real = |ty: Type| ty.kind() == TypeKind::Float(kind);

        let result = match body {
            ToReal(_) if is_real(result_type) => None,
            ToReal(_) => return None,
            _ if declaration.parameter_has_flag(0, "sret") => Some(Passing::InMemory),
            _ => Some(Passing::by_value(result_type, kind)?),
        };
        let mut next = usize::from(result == Some(Passing::InMemory));
        let mut operands = Vec::new();
        while let Some(parameter) = parameters.get(next) {
            let passing = if declaration.parameter_has_flag(next as u32, "byval") {
                Passing::InMemory
            } else if is_real(parameter.ty()) && is_real(parameters.get(next + 1)?.ty()) {
                Passing::Split
            } else {
                Passing::by_value(parameter.ty(), kind)?
            };
            operands.push((passing, next));
            next += 1 + usize::from(passing == Passing::Split);
        }
        let needs_library = transcendental.is_some();
        (operands.len() == 1 + usize::from(matches!(body, Binary(_)))).then_some(Self {
            body,
            needs_library,
            kind,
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
        let working = if self.kind == FloatKind::Half { FloatKind::Float } else { self.kind };
        let operand = |index: usize| {
            let (passing, first) = self.operands[index];
            let [re, im] = self.unpack(builder, passing, &arguments[first..]);
            // The body branches on them, so they must not be poison.
            let part = |value| Float::new(builder, builder.freeze(value)).to(working);
            Complex::new(part(re), part(im))
        };
        let operation = Operation::new(Op::Fabs, builder.context().float(working), FastMath::NONE);
        let operation = operation.expect("a type that GPUs compute in");
        let functions = Functions(Lowering::new(cx, target, operation));
        let result = match self.body {
            ToReal(body) => return Some(body(functions, operand(0)).value),
            Unary(body) => body(functions, operand(0)),
            Binary(body) => body(functions, operand(0), operand(1)),
        };
        self.pack(
            builder,
            [result.re, result.im].map(|part| part.to(self.kind).value),
            arguments[0],
        )
    }

    fn address(&self, builder: Builder<'c>, pair: Value<'c>, index: u32) -> Value<'c> {
        let context = builder.context();
        builder.element_address(
            context.float(self.kind),
            pair,
            context.int(32).const_int(index.into()),
        )
    }

    fn unpack(&self, builder: Builder<'c>, passing: Passing, from: &[Value<'c>]) -> [Value<'c>; 2] {
        let real = builder.context().float(self.kind);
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
