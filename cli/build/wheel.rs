//! Lays out the files that the wheel installs beside `bin/gpupasses`. maturin itself packs only the
//! command and the Python package; `pyproject.toml` adds these.
//!
//! Nothing goes into `lib`, since `pip install --target` drops that folder.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::{Context, Result};

use crate::{static_llvm, variable};

const PLUGIN_FOLDER: &str = "libexec/gpupasses";

/// Copies a folder of text files. A template, `NAME.in`, becomes `NAME` with its values filled in.
fn copy_folder(from: &Path, to: &Path, version: &str) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            copy_folder(&source, &target, version)?;
        } else if source.extension().is_some_and(|extension| extension == "in") {
            let text = fs::read_to_string(source)?
                .replace("@VERSION@", version)
                .replace("@PLUGIN_FOLDER@", PLUGIN_FOLDER)
                .replace("@LLVM_MAJOR@", &static_llvm::MAJOR.to_string());
            fs::write(target.with_extension(""), text)?;
        } else {
            fs::copy(source, target)?;
        }
    }
    Ok(())
}

pub fn lay_out(out_dir: &Path) -> Result<()> {
    let version = variable("CARGO_PKG_VERSION")?;
    // An installer unpacks this folder into the environment's prefix.
    let prefix = out_dir.join(format!("gpupasses-{version}.data/data"));
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    let folders = [
        ("../include", "include"),
        ("../cmake", "share/cmake/gpupasses"),
        ("../pkgconfig", "share/pkgconfig"),
    ];
    for (source, target) in folders {
        println!("cargo::rerun-if-changed={source}");
        copy_folder(source.as_ref(), &prefix.join(target), &version)?;
    }
    // cargo builds the plugin along with the library that the command uses, but after this script
    // has run. maturin follows the link once the build is over.
    let profile = out_dir.ancestors().nth(3).context("OUT_DIR is not PROFILE/build/CRATE/out")?;
    let folder = prefix.join(PLUGIN_FOLDER);
    fs::create_dir_all(&folder)?;
    Ok(symlink(profile.join("deps/libgpupasses.so"), folder.join("libgpupasses.so"))?)
}
