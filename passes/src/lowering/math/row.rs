//! The columns of the math table.

use gpupasses_bridge::ir::{FloatKind, Value};

use super::lower::Lowering;
use crate::target::Gpu;
use crate::target::math::Native;

/// An operand or a result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Of the operation's floating-point type.
    Real,
    /// C's `int` in the libraries, and of any width in an intrinsic.
    Int,
    /// C's `long` or `long long`, and of any width in an intrinsic.
    Long,
    /// C's `long double`, which is `double` on both GPUs.
    LongDouble,
    /// A C string.
    Text,
}

#[derive(Clone, Copy)]
pub struct Signature {
    pub operands: &'static [Part],
    /// An intrinsic returns several as a struct. C returns the first and stores the others.
    pub results: &'static [Part],
    /// Whether C and libdevice store the first result too, and return nothing.
    pub stores_all: bool,
}

impl Signature {
    const fn new(operands: &'static [Part], results: &'static [Part]) -> Self {
        Self { operands, results, stores_all: false }
    }
}

use Part::{Int, Long, LongDouble, Real, Text};
pub const UNARY: Signature = Signature::new(&[Real], &[Real]);
pub const BINARY: Signature = Signature::new(&[Real, Real], &[Real]);
pub const TERNARY: Signature = Signature::new(&[Real, Real, Real], &[Real]);
pub const WITH_INT: Signature = Signature::new(&[Real, Int], &[Real]);
pub const WITH_LONG: Signature = Signature::new(&[Real, Long], &[Real]);
pub const WITH_LONG_DOUBLE: Signature = Signature::new(&[Real, LongDouble], &[Real]);
pub const OF_ORDER: Signature = Signature::new(&[Int, Real], &[Real]);
pub const FROM_TEXT: Signature = Signature::new(&[Text], &[Real]);
pub const TO_INT: Signature = Signature::new(&[Real], &[Int]);
pub const TO_LONG: Signature = Signature::new(&[Real], &[Long]);
pub const TO_REAL_AND_INT: Signature = Signature::new(&[Real], &[Real, Int]);
pub const BINARY_TO_REAL_AND_INT: Signature = Signature::new(&[Real, Real], &[Real, Int]);
pub const TO_PARTS: Signature = Signature::new(&[Real], &[Real, Real]);
pub const TO_PAIR: Signature = Signature { stores_all: true, ..TO_PARTS };

/// Computes a function's results from its scalar operands, through simpler operations.
pub type Expansion = for<'c> fn(&Lowering<'_, 'c>, &[Value<'c>]) -> Vec<Value<'c>>;

pub struct Row {
    /// The name of the `double` function in C, and in both vendor libraries after their prefix.
    pub name: &'static str,
    pub signature: Signature,
    pub intrinsic: Option<&'static str>,
    /// Whether a declared function of this name means the row.
    pub in_c: bool,
    /// What the back ends compile by themselves.
    pub native: &'static [Native],
    /// Whether both vendor libraries have it, for `float` and `double`.
    pub in_libraries: bool,
    /// Whether libdevice has a `__nv_fast_` form for `float`. AMDGPU's are native.
    pub has_fast_form: bool,
    pub expansion: Option<Expansion>,
    /// Whether the expansion takes 16-bit types as they are, since its result depends on the type.
    pub never_widens: bool,
    /// For `float` under `afn`.
    pub approximation: Option<Expansion>,
}

pub const fn row(name: &'static str, signature: Signature) -> Row {
    Row {
        name,
        signature,
        intrinsic: None,
        in_c: true,
        native: &[],
        in_libraries: false,
        has_fast_form: false,
        expansion: None,
        never_widens: false,
        approximation: None,
    }
}

impl Row {
    pub const fn intrinsic(self, name: &'static str) -> Self {
        Self { intrinsic: Some(name), ..self }
    }

    pub const fn not_in_c(self) -> Self {
        Self { in_c: false, ..self }
    }

    pub const fn native(self, native: &'static [Native]) -> Self {
        Self { native, ..self }
    }

    pub const fn libraries(self) -> Self {
        Self { in_libraries: true, ..self }
    }

    pub const fn fast(self) -> Self {
        Self { has_fast_form: true, ..self }
    }

    pub const fn expand(self, expansion: Expansion) -> Self {
        Self { expansion: Some(expansion), ..self }
    }

    pub const fn unwidened(self) -> Self {
        Self { never_widens: true, ..self }
    }

    pub const fn approximate(self, approximation: Expansion) -> Self {
        Self { approximation: Some(approximation), ..self }
    }

    /// The vendor library's function for `float` or `double`.
    pub fn symbol(&self, gpu: Gpu, kind: FloatKind, approximate: bool) -> String {
        let name = self.name;
        match (gpu, kind) {
            (Gpu::Amdgpu, _) => format!("__ocml_{name}_{}", kind.suffix()),
            (Gpu::Nvptx, FloatKind::Double) => format!("__nv_{name}"),
            (Gpu::Nvptx, _) if approximate && self.has_fast_form => format!("__nv_fast_{name}f"),
            (Gpu::Nvptx, _) => format!("__nv_{name}f"),
        }
    }
}
