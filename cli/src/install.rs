//! Finds the files that are installed with the command.

use std::env;
use std::path::{Path, PathBuf};

pub const PLUGIN: &str = "libgpupasses.so";
const PLUGIN_FOLDER: &str = if cfg!(feature = "wheel") { "../libexec/gpupasses" } else { "../lib" };
const SHIMS: &str = "include/gpupasses/shims";

/// The first of `places`, which are relative to the command's folder, that exists.
fn first_existing(places: [PathBuf; 2]) -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let folder = program.parent()?;
    places.into_iter().find_map(|place| folder.join(place).canonicalize().ok())
}

pub fn plugin() -> Option<PathBuf> {
    first_existing([PLUGIN.into(), Path::new(PLUGIN_FOLDER).join(PLUGIN)])
}

/// The headers that adapt the host's. A command in its build folder takes those of the source.
pub fn shims() -> Option<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    first_existing([Path::new("..").join(SHIMS), source.join(SHIMS)])
}
