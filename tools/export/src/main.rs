//! Hands what the `routines` crate knows to the parts of the project that are not written in Rust.

mod json;

use std::process::ExitCode;

const USAGE: &str = "\
Usage: gpupasses-export COMMAND

  catalogue   Print the catalogue as JSON, which tools/catalogue.py reads";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["catalogue"] => println!("{:#}", json::catalogue()),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
