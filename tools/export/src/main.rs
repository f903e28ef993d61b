//! Hands what the `routines` crate knows to the parts of the project that are not written in Rust.

mod cuda;
mod json;

use std::process::ExitCode;

use gpupasses_routines::math::Tier;

const USAGE: &str = "\
Usage: gpupasses-export COMMAND

  catalogue   Print the catalogue as JSON, which tools/catalogue.py reads
  cuda        Print the tuned routines as CUDA C, which tools/tune_sixteen_bit.py runs
  portable    Print the portable routines as C, which gpu-tests compares a GPU with";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["catalogue"] => println!("{:#}", json::catalogue()),
        ["cuda"] => print!("{}", cuda::routines(Tier::Tuned)),
        ["portable"] => print!("{}", cuda::routines(Tier::Portable)),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
