//! Complex arithmetic and the functions of `complex.h`, on `float` or `double`.

mod arithmetic;
mod division;
mod exponential;
mod inverse;

pub use arithmetic::Complex;

use crate::math::Library;
use crate::numbers::{Float, Format};

/// A complex function's routine, by its signature.
pub enum Body<M: Library> {
    ToReal(fn(Complex<M>) -> Float<M>),
    Unary(fn(Complex<M>) -> Complex<M>),
    Binary(fn(Complex<M>, Complex<M>) -> Complex<M>),
}

/// Which names a function has, and what it is built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// A compiler's helper, such as `__muldc3`.
    Operator,
    /// A function that only picks parts and signs.
    Elementary,
    /// A function that calls real math functions, and so may need the vendor's library.
    Transcendental,
}

impl Family {
    /// What follows the stem of a name for each format. On both GPUs `long double` is `double`.
    pub fn suffixes(self) -> [(&'static str, Format); 3] {
        match self {
            Self::Operator => {
                [("hc3", Format::Half), ("sc3", Format::Single), ("dc3", Format::Double)]
            }
            _ => [("", Format::Double), ("f", Format::Single), ("l", Format::Double)],
        }
    }
}

pub struct Row<M: Library> {
    pub stem: &'static str,
    pub family: Family,
    pub body: Body<M>,
}

/// Every complex function.
pub fn catalogue<M: Library>() -> impl Iterator<Item = Row<M>> {
    use Body::{Binary, ToReal, Unary};
    use Family::{Elementary, Operator, Transcendental};
    use exponential::{abs, arg, cosh, exp, log, pow, sinh, sqrt, tanh};
    use inverse::{acos, acosh, asin, atanh};
    let rows: [(&str, Family, Body<M>); 24] = [
        ("__mul", Operator, Binary(Complex::product)),
        ("__div", Operator, Binary(Complex::quotient)),
        ("creal", Elementary, ToReal(|z| z.re)),
        ("cimag", Elementary, ToReal(|z| z.im)),
        ("conj", Elementary, Unary(Complex::conjugate)),
        ("cproj", Elementary, Unary(Complex::projected)),
        ("cabs", Transcendental, ToReal(abs)),
        ("carg", Transcendental, ToReal(arg)),
        ("cexp", Transcendental, Unary(exp)),
        ("clog", Transcendental, Unary(log)),
        ("cpow", Transcendental, Binary(pow)),
        ("csqrt", Transcendental, Unary(sqrt)),
        ("csinh", Transcendental, Unary(sinh)),
        ("ccosh", Transcendental, Unary(cosh)),
        ("ctanh", Transcendental, Unary(tanh)),
        ("csin", Transcendental, Unary(|z| sinh(z.times_i()).over_i())),
        ("ccos", Transcendental, Unary(|z| cosh(z.times_i()))),
        ("ctan", Transcendental, Unary(|z| tanh(z.times_i()).over_i())),
        ("casin", Transcendental, Unary(asin)),
        ("cacos", Transcendental, Unary(acos)),
        ("catan", Transcendental, Unary(|z| atanh(z.times_i()).over_i())),
        ("casinh", Transcendental, Unary(|z| asin(z.times_i()).over_i())),
        ("cacosh", Transcendental, Unary(acosh)),
        ("catanh", Transcendental, Unary(atanh)),
    ];
    rows.into_iter().map(|(stem, family, body)| Row { stem, family, body })
}

/// The function that C calls `name`, and the format of its parts.
pub fn named<M: Library>(name: &str) -> Option<(Row<M>, Format)> {
    catalogue().find_map(|row| {
        let suffix = name.strip_prefix(row.stem)?;
        let (_, format) = row.family.suffixes().into_iter().find(|&(known, _)| known == suffix)?;
        Some((row, format))
    })
}
