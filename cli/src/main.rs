//! The `gpupasses` command.

#![forbid(unsafe_code)]

mod arch;
mod archive;
mod assemble;
mod compile;
mod doctor;
mod flags;
mod host_headers;
mod input;
mod install;
mod keep;
mod link;
mod list;
mod output;
mod ptx_version;
mod retarget;
mod write;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

gpupasses_bridge::link_llvm!();

/// Compiles LLVM IR for NVIDIA and AMD GPUs.
#[derive(Parser)]
#[command(name = "gpupasses", version = version())]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Link, optimize, legalize and compile modules
    Compile(compile::Arguments),
    /// Print the flags that make clang or rustc compile for a GPU through the plugin
    Flags(flags::Arguments),
    /// Show the LLVM, libraries and assemblers found, and how to get those missing
    Doctor,
    /// Print the passes and their parameters
    List,
    /// Read one library, in a process that may crash
    #[command(hide = true)]
    Probe { file_name: String },
}

fn version() -> String {
    format!("{} (LLVM {})", env!("CARGO_PKG_VERSION"), gpupasses_bridge::LLVM_MAJOR)
}

fn run() -> anyhow::Result<()> {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) if usage.use_stderr() => usage.exit(),
        // `exit` would ignore a failure to print the help or the version.
        Err(help) => return Ok(help.print()?),
    };
    match arguments.command {
        Command::Compile(arguments) => compile::run(&arguments),
        Command::Flags(arguments) => flags::run(&arguments),
        Command::Doctor => doctor::run(),
        Command::List => list::run(),
        Command::Probe { file_name } => doctor::probe(&file_name),
    }
}

fn main() -> ExitCode {
    gpupasses_bridge::process::exit_on_fatal_error();
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // A reader such as `head` closed the pipe on purpose, so print nothing.
            if error
                .downcast_ref::<io::Error>()
                .is_none_or(|error| error.kind() != ErrorKind::BrokenPipe)
            {
                eprintln!("error: {error:#}");
            }
            ExitCode::FAILURE
        }
    }
}
