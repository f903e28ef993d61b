//! `gpupasses doctor`.

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use gpupasses::tooling::{Library, LibraryError, probe_library};
use gpupasses_bridge::plugin::host_version;
use wait_timeout::ChildExt;

use crate::assemble::Assembler;
use crate::install;
use crate::write::standard_output;

/// A child process that takes longer is taken to hang.
const TIMEOUT: Duration = Duration::from_secs(5);

const OK: &str = "ok";
/// Not installed. That is not an error, since not everyone needs it.
const MISSING: &str = "missing";
/// Installed, but unusable.
const FAILED: &str = "failed";

struct Finding {
    name: &'static str,
    status: &'static str,
    detail: String,
}

pub fn run() -> Result<()> {
    let findings: Vec<Finding> = thread::scope(|scope| {
        let libraries = Library::ALL.map(|library| scope.spawn(move || check_library(library)));
        let assemblers = [Assembler::Ptxas, Assembler::Lld]
            .map(|assembler| scope.spawn(move || check_assembler(assembler)));
        let checked = libraries.into_iter().chain(assemblers).filter_map(|check| check.join().ok());
        [check_llvm(), check_plugin()].into_iter().chain(checked).collect()
    });
    let mut out = standard_output()?;
    for Finding { name, status, detail } in &findings {
        writeln!(out, "{status:8}{name:17}{detail}")?;
    }
    let broken: Vec<_> = findings
        .iter()
        .filter(|finding| finding.status == FAILED)
        .map(|finding| finding.name)
        .collect();
    ensure!(broken.is_empty(), "cannot use {}", broken.join(", "));
    Ok(())
}

fn check_llvm() -> Finding {
    let [major, minor, patch] = host_version();
    let mappings = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let path = mappings
        .lines()
        .filter(|line| line.contains("/libLLVM"))
        .find_map(|line| Some(&line[line.find('/')?..]));
    Finding {
        name: "LLVM",
        status: OK,
        detail: format!("{} ({major}.{minor}.{patch})", path.unwrap_or("linked in")),
    }
}

fn check_plugin() -> Finding {
    let name = install::PLUGIN;
    match install::plugin() {
        Some(path) => Finding {
            name,
            status: OK,
            detail: format!("{} ({})", path.display(), env!("CARGO_PKG_VERSION")),
        },
        None => Finding {
            name,
            status: MISSING,
            detail: "only other tools need it; scripts/install puts it beside this command".into(),
        },
    }
}

/// What a short-lived child printed, if it succeeded.
fn output_of(command: &mut Command) -> Result<String> {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    if child.wait_timeout(TIMEOUT)?.is_none() {
        child.kill()?;
        child.wait()?;
        bail!("no answer in {} seconds", TIMEOUT.as_secs());
    }
    let Output { status, stdout, stderr } = child.wait_with_output()?;
    let messages = String::from_utf8_lossy(&stderr);
    ensure!(
        status.success(),
        "{}",
        messages.lines().next().map_or(status.to_string(), str::to_owned)
    );
    Ok(String::from_utf8_lossy(&stdout).into_owned())
}

fn check_library(library: Library) -> Finding {
    let name = library.file_name();
    let answer = env::current_exe()
        .map_err(Into::into)
        .and_then(|program| output_of(Command::new(program).args(["probe", name])));
    let (status, detail) = match &answer {
        Ok(line) => {
            let (status, detail) = line.trim_end().split_once(' ').unwrap_or_default();
            (
                [OK, MISSING].into_iter().find(|&known| known == status).unwrap_or(FAILED),
                detail.to_owned(),
            )
        }
        Err(error) => (FAILED, format!("reading it broke off ({error}); {}", library.advice())),
    };
    Finding { name, status, detail }
}

/// What [`check_library`] runs in the child process: prints a status and the detail, on one line.
pub fn probe(file_name: &str) -> Result<()> {
    let library = Library::ALL
        .into_iter()
        .find(|library| library.file_name() == file_name)
        .context("no such library")?;
    let line = match probe_library(library) {
        Ok((path, producer)) => format!("{OK} {} (written by {producer})", path.display()),
        Err(LibraryError::NotFound { tried, .. }) => {
            match tried.into_iter().find_map(|(path, reason)| Some((path, reason?))) {
                Some((path, reason)) => {
                    format!("{FAILED} {}: {reason}; {}", path.display(), library.advice())
                }
                None => format!("{MISSING} {}", library.advice()),
            }
        }
        Err(error) => format!("{FAILED} {error}"),
    };
    Ok(writeln!(standard_output()?, "{line}")?)
}

fn check_assembler(assembler: Assembler) -> Finding {
    let name = assembler.name();
    let path = match assembler.find() {
        Ok(path) => path,
        Err(advice) => return Finding { name, status: MISSING, detail: advice.to_string() },
    };
    match output_of(Command::new(&path).arg("--version")) {
        Ok(banner) => {
            let is_version = |word: &&str| {
                word.contains('.') && word.starts_with(|first: char| first.is_ascii_digit())
            };
            let words = banner.split_whitespace().map(|word| word.trim_matches([',', 'V']));
            // ptxas names its release, and then the longer full version.
            let version =
                words.filter(is_version).max_by_key(|word| word.len()).unwrap_or("version unknown");
            Finding { name, status: OK, detail: format!("{} ({version})", path.display()) }
        }
        Err(error) => Finding {
            name,
            status: FAILED,
            detail: format!("{} does not run ({error}); reinstall it", path.display()),
        },
    }
}
