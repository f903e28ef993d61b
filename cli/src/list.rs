//! `gpupasses list`.

use std::io::{Write, stdout};

use anyhow::Result;
use gpupasses::tooling::passes;

pub fn run() -> Result<()> {
    let mut out = stdout().lock();
    let width = passes().iter().map(|pass| pass.name().len()).max().unwrap_or_default();
    for pass in passes() {
        writeln!(out, "{:width$}  {}", pass.name(), pass.summary)?;
        for parameter in pass.parameters {
            writeln!(out, "{:width$}  {}", format!("    {}", parameter.syntax), parameter.summary)?;
        }
    }
    Ok(())
}
