//! `gpupasses list`.

use std::io::Write;

use anyhow::Result;
use gpupasses::tooling::passes;

use crate::write::standard_output;

pub fn run() -> Result<()> {
    let mut out = standard_output()?;
    let width = passes().iter().map(|pass| pass.name().len()).max().unwrap_or_default();
    for pass in passes() {
        writeln!(out, "{:width$}  {}", pass.name(), pass.summary)?;
        for parameter in pass.parameters {
            writeln!(out, "{:width$}  {}", format!("    {}", parameter.syntax), parameter.summary)?;
        }
    }
    Ok(())
}
