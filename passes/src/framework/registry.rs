//! The list of passes. Each adds itself with [`register!`].

use std::ffi::CStr;
use std::sync::LazyLock;

use crate::framework::context::Cx;
use crate::framework::options::Parameter;

/// A pass of the plugin.
pub struct Pass {
    pub(crate) name: &'static CStr,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The parameters that it takes.
    pub parameters: &'static [Parameter],
    /// Whether it may also stand in a function pipeline.
    pub on_functions: bool,
    /// Says whether it changed anything. It is called for GPU modules only.
    pub(crate) run: fn(&Cx) -> bool,
}

impl Pass {
    /// Its name in a pipeline.
    pub fn name(&self) -> &'static str {
        self.name.to_str().expect("pass names are ASCII")
    }
}

pub struct Registration(pub &'static Pass);
inventory::collect!(Registration);

/// Defines the `PASS` of the current file and adds it to the registry.
macro_rules! register {
    ($($fields:tt)*) => {
        pub static PASS: $crate::framework::registry::Pass = $crate::framework::registry::Pass { $($fields)* };
        inventory::submit!($crate::framework::registry::Registration(&PASS));
    };
}
pub(crate) use register;

/// Every pass, in the order of their names.
pub fn passes() -> &'static [&'static Pass] {
    static SORTED: LazyLock<Vec<&Pass>> = LazyLock::new(|| {
        let mut all: Vec<_> = inventory::iter::<Registration>().map(|entry| entry.0).collect();
        all.sort_by_key(|pass| pass.name);
        all
    });
    &SORTED
}
