//! Calls the functions of the host's libm and libgcc by name, in more precision than the routine
//! under test has: `double` for the formats up to `float`, and `_Float128` for `double`.

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::uint64x2_t as Vector;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::__m128i as Vector;
use std::ffi::{c_char, c_int, c_long};
use std::fmt;
use std::mem::transmute;
use std::sync::LazyLock;

use gpupasses_routines::host::Number;
use gpupasses_routines::math::{Part, Signature};
use gpupasses_routines::numbers::Format;
use libloading::Library;

use super::exact::Exact;

/// One result of a function.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Real(Exact),
    Int(i64),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Real(exact) => write!(formatter, "{:e}", exact.to_f64()),
            Self::Int(number) => write!(formatter, "{number}"),
        }
    }
}

/// A C type that references compute in.
trait Real: Copy {
    fn new(x: f64) -> Self;
    fn exact(self) -> Exact;
}

impl Real for f64 {
    fn new(x: f64) -> Self {
        x
    }

    fn exact(self) -> Exact {
        self.into()
    }
}

/// `_Float128`, which stable Rust lacks. Both ABIs pass it as they pass a vector of 128 bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Quad(Vector);

impl Real for Quad {
    fn new(x: f64) -> Self {
        let Exact { is_negative, is_nan, exponent, significand } = x.into();
        let field = (exponent + 0x3fff).clamp(0, 0x7fff) as u128;
        let fraction = significand << 1 >> 16 | u128::from(is_nan) << 111;
        let bits = u128::from(is_negative) << 127 | field << 112 | fraction;
        // SAFETY: Any 128 bits are a vector.
        Self(unsafe { transmute::<u128, Vector>(bits) })
    }

    fn exact(self) -> Exact {
        // SAFETY: Any 128 bits are an integer.
        Exact::decode(unsafe { transmute::<Vector, u128>(self.0) }, 128, 112)
    }
}

/// `_Complex T`, which both ABIs pass as they pass this struct.
#[repr(C)]
struct Complex<T>(T, T);

/// The operands and result of a complex function.
#[derive(Clone, Copy, PartialEq)]
pub enum ComplexSignature {
    ToReal,
    Unary,
    Binary,
    /// As `Binary`, but libgcc takes the four parts one by one.
    Operator,
}

/// A function of the host's libraries, and what it takes and returns.
#[derive(Clone, Copy)]
pub struct CFunction<S> {
    address: unsafe extern "C" fn(),
    is_quad: bool,
    signature: S,
}

impl<S> CFunction<S> {
    /// Finds the function that is precise enough to judge `format`. `name` is that for `double`.
    ///
    /// # Safety
    /// If there is such a function, it has this `signature`.
    pub unsafe fn find(name: &str, signature: S, format: Format) -> Option<Self> {
        static LIBRARIES: LazyLock<[Library; 2]> = LazyLock::new(|| {
            // SAFETY: Loading these system libraries has no effect on the program.
            ["libm.so.6", "libgcc_s.so.1"].map(|file| unsafe { Library::new(file) }.expect(file))
        });
        let is_quad = format == Format::Double;
        let name = match (name.strip_suffix("_r"), name.strip_suffix("dc3")) {
            _ if !is_quad => name.to_owned(),
            (Some(stem), _) => format!("{stem}f128_r"),
            (_, Some(stem)) => format!("{stem}tc3"),
            _ => format!("{name}f128"),
        };
        // SAFETY: The address gets its true type before a call, and the libraries stay loaded.
        let address =
            LIBRARIES.iter().find_map(|each| unsafe { each.get(name.as_bytes()) }.ok())?;
        Some(Self { address: *address, is_quad, signature })
    }
}

/// Calls `function` with the parameters and the result type given.
macro_rules! call {
    ($function:ident($($argument:expr => $ty:ty),*) -> $result:ty) => {{
        type Untyped = unsafe extern "C" fn();
        // SAFETY: These are the types of the signature that the caller of `find` has promised.
        unsafe {
            transmute::<Untyped, unsafe extern "C" fn($($ty),*) -> $result>($function.address)(
                $($argument),*
            )
        }
    }};
}

impl CFunction<Signature> {
    pub fn call(self, operands: &[Number]) -> Vec<Value> {
        if self.is_quad { self.call_in::<Quad>(operands) } else { self.call_in::<f64>(operands) }
    }

    fn call_in<T: Real>(self, operands: &[Number]) -> Vec<Value> {
        use Part::{Int, Long, Real, Text};
        let x = |index: usize| T::new(Exact::from(operands[index]).to_f64());
        let n = |index: usize| operands[index].to_i128();
        let real = |result: T| Value::Real(result.exact());
        let (mut first, mut second, mut int) = (T::new(0.0), T::new(0.0), 0);
        let result = match (self.signature.operands, self.signature.results) {
            ([Real], [Real]) => call!(self(x(0) => T) -> T),
            ([Real, Real], [Real]) => call!(self(x(0) => T, x(1) => T) -> T),
            ([Real, Real, Real], [Real]) => call!(self(x(0) => T, x(1) => T, x(2) => T) -> T),
            ([Real, Int], [Real]) => call!(self(x(0) => T, n(1) as c_int => c_int) -> T),
            ([Real, Long], [Real]) => call!(self(x(0) => T, n(1) as c_long => c_long) -> T),
            ([Int, Real], [Real]) => call!(self(n(0) as c_int => c_int, x(1) => T) -> T),
            ([Text], [Real]) => call!(self(c"".as_ptr() => *const c_char) -> T),
            ([Real], [Int]) => return vec![Value::Int(call!(self(x(0) => T) -> c_int).into())],
            ([Real], [Long]) => return vec![Value::Int(call!(self(x(0) => T) -> c_long))],
            ([Real], [Real, Int]) => call!(self(x(0) => T, &mut int => &mut c_int) -> T),
            ([Real, Real], [Real, Int]) => {
                call!(self(x(0) => T, x(1) => T, &mut int => &mut c_int) -> T)
            }
            ([Real], [Real, Real]) if self.signature.stores_all => {
                call!(self(x(0) => T, &mut first => &mut T, &mut second => &mut T) -> ());
                first
            }
            ([Real], [Real, Real]) => call!(self(x(0) => T, &mut second => &mut T) -> T),
            _ => panic!("add a call for {:?}", self.signature),
        };
        match self.signature.results {
            [_, Int] => vec![real(result), Value::Int(int.into())],
            [_, _] => vec![real(result), real(second)],
            _ => vec![real(result)],
        }
    }
}

impl CFunction<ComplexSignature> {
    /// Takes and returns parts, each real one before its imaginary one.
    pub fn call(self, parts: &[f64]) -> Vec<Exact> {
        #[cfg(target_arch = "aarch64")]
        if self.is_quad {
            return self.call_in_registers(parts);
        }
        if self.is_quad { self.call_in::<Quad>(parts) } else { self.call_in::<f64>(parts) }
    }

    /// AArch64 has each part in a register of its own, but rustc passes two vectors in memory.
    #[cfg(target_arch = "aarch64")]
    fn call_in_registers(self, parts: &[f64]) -> Vec<Exact> {
        let [mut re, mut im, third, fourth] =
            [0, 1, 2, 3].map(|index| Quad::new(parts.get(index).copied().unwrap_or(0.0)).0);
        // SAFETY: This is the C call of each signature, and all that it may change is declared.
        unsafe {
            std::arch::asm!(
                "blr {}", in(reg) self.address,
                inout("v0") re, inout("v1") im, in("v2") third, in("v3") fourth,
                clobber_abi("C"),
            );
        }
        let count = if self.signature == ComplexSignature::ToReal { 1 } else { 2 };
        [re, im].into_iter().take(count).map(|part| Quad(part).exact()).collect()
    }

    fn call_in<T: Real>(self, parts: &[f64]) -> Vec<Exact> {
        let x = |index: usize| T::new(parts[index]);
        let z = |index: usize| Complex(x(2 * index), x(2 * index + 1));
        let Complex(re, im) = match self.signature {
            ComplexSignature::ToReal => return vec![call!(self(z(0) => Complex<T>) -> T).exact()],
            ComplexSignature::Unary => call!(self(z(0) => Complex<T>) -> Complex<T>),
            ComplexSignature::Binary => {
                call!(self(z(0) => Complex<T>, z(1) => Complex<T>) -> Complex<T>)
            }
            ComplexSignature::Operator => {
                call!(self(x(0) => T, x(1) => T, x(2) => T, x(3) => T) -> Complex<T>)
            }
        };
        vec![re.exact(), im.exact()]
    }
}
