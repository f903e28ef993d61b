//! The `gpupasses` command.

#![deny(unsafe_code)]

mod arch;
mod archive;
mod assemble;
mod compile;
mod completions;
mod doctor;
mod flags;
mod host_headers;
mod input;
mod install;
mod keep;
mod link;
#[cfg(feature = "self-contained")]
mod linked_lld;
mod list;
mod output;
mod ptx_version;
mod retarget;
mod version;
mod write;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[cfg(not(feature = "self-contained"))]
gpupasses_bridge::link_llvm!();

/// Compiles LLVM IR for NVIDIA and AMD GPUs.
#[derive(Parser)]
#[command(name = "gpupasses", version = version::short(), long_version = version::long())]
struct Arguments<C: Subcommand> {
    #[command(subcommand)]
    command: C,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Public(PublicCommand),
    /// Read one library, in a process that may crash
    #[command(hide = true)]
    Probe(doctor::ProbeArguments),
    /// Run the lld that is linked in, in a process that may crash
    #[cfg(feature = "self-contained")]
    #[command(hide = true, name = assemble::LLD_SUBCOMMAND, disable_help_flag = true)]
    Lld(linked_lld::Arguments),
}

// Apart from the hidden ones, which clap would put into the completions too.
#[derive(Subcommand)]
enum PublicCommand {
    /// Link, optimize, legalize and compile modules
    Compile(compile::Arguments),
    /// Print the flags that make clang or rustc compile for a GPU through the plugin
    Flags(flags::Arguments),
    /// Show the LLVM, libraries and assemblers found, and how to get those missing
    Doctor(doctor::Arguments),
    /// Print the passes and their parameters
    List,
    /// Print the script that completes this command in a shell
    Completions(completions::Arguments),
}

impl PublicCommand {
    fn run(&self) -> anyhow::Result<()> {
        match self {
            Self::Compile(arguments) => compile::run(arguments),
            Self::Flags(arguments) => flags::run(arguments),
            Self::Doctor(arguments) => doctor::run(arguments),
            Self::List => list::run(),
            Self::Completions(arguments) => {
                completions::run(arguments, Arguments::<Self>::command())
            }
        }
    }
}

fn run() -> anyhow::Result<()> {
    let arguments = match Arguments::<Command>::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) if usage.use_stderr() => usage.exit(),
        // `exit` would ignore a failure to print the help or the version.
        Err(help) => return Ok(help.print()?),
    };
    match arguments.command {
        Command::Public(command) => command.run(),
        Command::Probe(arguments) => doctor::probe(&arguments),
        #[cfg(feature = "self-contained")]
        Command::Lld(arguments) => linked_lld::run(&arguments),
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
