//! What a pass knows about its place in the pipeline.

use std::sync::Arc;

use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::Machine;

/// What happens to the IR once a pass has reported an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnError {
    /// Erase it. clang, llc and lld still run the back end, which would crash on it.
    DiscardIr,
    /// Leave it. The caller sees the error before anything else runs.
    KeepIr,
}

/// Where a pass stands in the pipeline. The passes that it runs as steps inherit this.
#[derive(Clone)]
pub struct Placement {
    /// That of the standard pipeline, or just before code generation that of the target machine.
    /// A pass that the user names runs at -O2.
    pub level: OptLevel,
    pub on_error: OnError,
    /// Whether the plugin added the pass to a standard pipeline. If not, the user named it.
    pub is_inserted: bool,
    /// Set where another run in the same compile gives the same warnings.
    pub suppresses_warnings: bool,
    /// Whether the host has said that an LTO link follows.
    pub precedes_link: bool,
    /// Set if the host has said that the back end runs next.
    pub code_generator: Option<Arc<CodeGenerator>>,
}

/// The target machine that compiles the module once the passes have run.
pub struct CodeGenerator {
    pub cpu: String,
    pub features: String,
    /// Whether the host will raise the PTX version to what the module needs.
    pub chooses_ptx_version: bool,
    /// Whether it will reduce the debug information to line numbers.
    pub drops_debug_sections: bool,
}

impl CodeGenerator {
    pub fn of(machine: Machine) -> Self {
        Self {
            cpu: machine.cpu(),
            features: machine.features(),
            chooses_ptx_version: false,
            drops_debug_sections: false,
        }
    }
}
