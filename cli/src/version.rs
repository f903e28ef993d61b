//! The text of `-V` and `--version`.

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::plugin::host_version;

/// Scripts read this line, so its form stays.
pub fn short() -> String {
    format!("{} (LLVM {LLVM_MAJOR})", env!("CARGO_PKG_VERSION"))
}

pub fn long() -> String {
    let origin =
        if cfg!(feature = "self-contained") { "linked in, with lld" } else { "from libLLVM" };
    format!("{}\nLLVM {}, {origin}", short(), llvm())
}

/// The full version of the LLVM in this process.
pub fn llvm() -> String {
    let [major, minor, patch] = host_version();
    format!("{major}.{minor}.{patch}")
}
