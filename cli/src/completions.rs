//! `gpupasses completions`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::write::standard_output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut command: clap::Command) -> Result<()> {
    // clap would panic if a write failed.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "gpupasses", &mut script);
    Ok(standard_output()?.write_all(&script)?)
}
