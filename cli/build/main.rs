//! Tells the linker how the command gets LLVM, and lays out the wheel.

mod static_llvm;
mod wheel;

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

fn variable(name: &str) -> Result<String> {
    env::var(name).with_context(|| format!("cargo has not set {name}"))
}

fn build() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    let out_dir = PathBuf::from(variable("OUT_DIR")?);
    let libdir = variable("DEP_GPUPASSES_SHIM_LIBDIR")?;
    if cfg!(feature = "self-contained") {
        static_llvm::link(libdir.as_ref(), &out_dir)?;
    } else {
        // libLLVM is looked for beside the install, then where it was at build time.
        println!("cargo::rustc-link-arg=-Wl,-rpath,$ORIGIN/../lib:{libdir}");
    }
    if cfg!(feature = "wheel") {
        wheel::lay_out(&out_dir).context("cannot lay out the wheel")?;
    }
    Ok(())
}

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={error:#}");
    }
}
