//! What each function of the catalogue should return: what the C function of its name does or,
//! where there is none to ask, what is defined here.

use std::sync::OnceLock;

use gpupasses_routines::host::{Host, Number};
use gpupasses_routines::math::{Function, Signature, Types};
use gpupasses_routines::numbers::Format;

use super::beyond_libm;
use super::c_library::{CFunction, Value};
use super::exact::Exact;

#[derive(Clone, Copy)]
pub enum Reference {
    InC(CFunction<Signature>),
    Defined(fn(&[Number]) -> Vec<Value>),
}

impl Reference {
    pub fn of(function: Function, format: Format) -> Self {
        static FOUND: [[OnceLock<Reference>; Format::ALL.len()]; Function::ALL.len()] =
            [const { [const { OnceLock::new() }; Format::ALL.len()] }; Function::ALL.len()];
        *FOUND[function as usize][format as usize].get_or_init(|| {
            let found = Self::find(function, format);
            found.unwrap_or_else(|| panic!("libm lacks {function:?}; define it in {}", file!()))
        })
    }

    pub fn find(function: Function, format: Format) -> Option<Self> {
        let row = function.row();
        Some(match function {
            // In a wider format these would find a nearer neighbour.
            Function::NextAfter | Function::NextToward => Self::Defined(next_toward),
            Function::Canonicalize => Self::Defined(|x| vec![Value::Real(x[0].into())]),
            // A wider format would round the sum twice.
            Function::Fma | Function::FmulAdd => Self::Defined(fma),
            Function::Powi => Self::Defined(powi),
            Function::SinPi => Self::Defined(beyond_libm::sin_pi),
            Function::CosPi => Self::Defined(beyond_libm::cos_pi),
            Function::SinCosPi => Self::Defined(beyond_libm::sin_cos_pi),
            Function::Rsqrt => Self::Defined(beyond_libm::rsqrt),
            _ if !row.in_c => return None,
            // SAFETY: A row that is in C has the signature of the C function.
            _ => Self::InC(unsafe { CFunction::find(row.name, row.signature, format) }?),
        })
    }

    pub fn call(self, operands: &[Number]) -> Vec<Value> {
        match self {
            Self::InC(function) => function.call(operands),
            Self::Defined(function) => function(operands),
        }
    }
}

fn powi(operands: &[Number]) -> Vec<Value> {
    let exponent = Number::float(Format::Double, operands[1].to_i128() as f64);
    Reference::of(Function::Pow, operands[0].format().unwrap()).call(&[operands[0], exponent])
}

fn fma(operands: &[Number]) -> Vec<Value> {
    let [x, y, z] = [0, 1, 2].map(|index| Exact::from(operands[index]));
    if x.is_zero() || y.is_zero() || ![x, y, z].into_iter().all(Exact::is_finite) {
        return vec![Value::Real(x.to_f64().mul_add(y.to_f64(), z.to_f64()).into())];
    }
    // Times 2 to this power, every `double` is an integer.
    const SCALE: i32 = 1074;
    let sum = Exact::from(&(x.truncated(SCALE) * y.truncated(SCALE) + z.truncated(2 * SCALE)));
    let exponent = if sum.is_zero() { sum.exponent } else { sum.exponent - 2 * SCALE };
    vec![Value::Real(Exact { exponent, ..sum })]
}

/// Moves by far less than an ULP, and rounds in that direction.
fn next_toward(operands: &[Number]) -> Vec<Value> {
    use gpupasses_routines::conversion::Rounding::{Downward, Upward};
    let (start, goal) = (operands[0].to_f64(), operands[1].to_f64());
    let (moved, rounding) = match start.partial_cmp(&goal) {
        Some(std::cmp::Ordering::Less) => (start.next_up(), Upward),
        Some(std::cmp::Ordering::Greater) => (start.next_down(), Downward),
        Some(std::cmp::Ordering::Equal) => (goal, Upward),
        None => (f64::NAN, Upward),
    };
    vec![Value::Real(Exact::from(moved).round(operands[0].format().unwrap(), rounding).into())]
}

/// A host on which every function without a routine is the reference, rounded to nearest.
pub fn host() -> Host {
    let fallback = |function, operands: &[Number]| {
        let format = operands.iter().find_map(|operand| operand.format()).unwrap();
        let rounded = |value| match value {
            Value::Real(exact) => exact.nearest(format),
            Value::Int(number) => {
                Number::int(Types::in_c(function, format).int_bits, number.into())
            }
        };
        Reference::of(function, format).call(operands).into_iter().map(rounded).collect()
    };
    Host { fallback, ..Host::default() }
}

#[test]
fn the_reference_for_double_has_bits_beyond_it() {
    let minus_one = Number::float(Format::Double, -1.0);
    let [Value::Real(pi)] = Reference::of(Function::Acos, Format::Double).call(&[minus_one])[..]
    else {
        panic!("acos has one real result");
    };
    assert_eq!((pi.exponent, pi.significand >> 20), (1, 0xc90_fdaa_2216_8c23_4c4c_6628_b80d));
}
