//! The list of passes. Each adds itself with [`register!`].

use std::ffi::CStr;
use std::sync::LazyLock;

use crate::framework::context::Cx;
use crate::framework::options::Parameter;

/// The unit of IR that a pass needs to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// It runs in a function pipeline or in a module pipeline.
    Function,
    /// It runs only in a module pipeline.
    Module,
}

/// A pass of the plugin.
pub struct Pass {
    pub(crate) name: &'static CStr,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The parameters that it takes.
    pub parameters: &'static [Parameter],
    /// Which pipelines it can be named in.
    pub scope: Scope,
    /// A required pass always runs. Any other is an optimization, which is skipped at -O0, on
    /// `optnone` functions and by `-opt-bisect-limit`.
    pub required: bool,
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
    (
        name: $name:expr,
        summary: $summary:expr,
        parameters: $parameters:expr,
        scope: $scope:ident,
        required: $required:expr,
        $run:ident,
    ) => {
        pub static PASS: $crate::framework::registry::Pass = $crate::framework::registry::Pass {
            name: $name,
            summary: $summary,
            parameters: $parameters,
            scope: $crate::framework::registry::Scope::$scope,
            required: $required,
            run: $run,
        };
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
