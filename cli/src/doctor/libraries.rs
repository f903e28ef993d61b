//! Checks a vendor's library. A child process reads it, since a damaged file can crash LLVM.

use std::env;
use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, bail};
use gpupasses::tooling::{self, Library, LibraryError};

use super::{FAILED, Finding, MISSING, OK, child};
use crate::write::standard_output;

/// What a module that needs the library gets.
pub enum Outcome {
    Found {
        path: String,
    },
    /// The search has passed over every file, so a portable routine may stand in.
    NotFound,
    /// An error, since the file that was chosen is unusable.
    Unusable,
}

pub struct CheckedLibrary {
    pub finding: Finding,
    pub outcome: Outcome,
}

#[derive(clap::Args)]
pub struct ProbeArguments {
    file_name: String,
    parameters: String,
}

/// Separates the fields of the child's answer, since no path holds it.
const SEPARATOR: &str = "\0";

/// What [`check`] runs in the child process.
pub fn probe(arguments: &ProbeArguments) -> Result<()> {
    let library = Library::ALL
        .into_iter()
        .find(|library| library.file_name() == arguments.file_name)
        .context("no such library")?;
    let options = tooling::parse_options(&arguments.parameters)?;
    let fields = match tooling::probe_library(library, &options) {
        Ok((path, producer)) => vec!["found".into(), path.display().to_string(), producer],
        Err(LibraryError::NotFound { tried, .. }) => {
            match tried.into_iter().find_map(|(path, reason)| Some((path, reason?))) {
                Some((path, reason)) => {
                    vec!["passed over".into(), path.display().to_string(), reason]
                }
                None => vec!["absent".into()],
            }
        }
        Err(error) => vec!["unusable".into(), error.to_string()],
    };
    Ok(write!(standard_output()?, "{}", fields.join(SEPARATOR))?)
}

fn ask_child(library: Library, parameters: &str) -> Result<(&'static str, String, Outcome)> {
    let arguments = ["probe", "--", library.file_name(), parameters];
    let answer = child::output_of(Command::new(env::current_exe()?).args(arguments))?;
    let advice = library.advice();
    Ok(match answer.split(SEPARATOR).collect::<Vec<_>>()[..] {
        ["found", path, producer] => {
            (OK, format!("{path} (written by {producer})"), Outcome::Found { path: path.into() })
        }
        ["passed over", path, reason] => {
            (FAILED, format!("{path}: {reason}; {advice}"), Outcome::NotFound)
        }
        ["absent"] => (MISSING, advice.into(), Outcome::NotFound),
        ["unusable", error] => (FAILED, error.into(), Outcome::Unusable),
        _ => bail!("it answered {answer:?}"),
    })
}

pub fn check(library: Library, parameters: &str) -> CheckedLibrary {
    let (status, detail, outcome) = ask_child(library, parameters).unwrap_or_else(|error| {
        (FAILED, format!("reading it broke off ({error}); {}", library.advice()), Outcome::Unusable)
    });
    CheckedLibrary { finding: Finding { name: library.file_name(), status, detail }, outcome }
}
