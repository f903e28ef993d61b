//! `gpupasses doctor`.

mod child;
mod libraries;
mod math_sources;

use std::io::Write;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use gpupasses::tooling::{self, Library};

pub use self::libraries::{ProbeArguments, probe};
use crate::assemble::Assembler;
use crate::write::standard_output;
use crate::{install, version};

#[derive(clap::Args)]
pub struct Arguments {
    /// Parameters that name libraries, such as 'rocm=DIR' [default: GPUPASSES_OPTIONS]
    #[arg(long, value_name = "PARAMETERS")]
    options: Option<String>,
}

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

pub fn run(arguments: &Arguments) -> Result<()> {
    let (parameters, source) = match &arguments.options {
        Some(given) => (given.clone(), "--options"),
        None => (env::var("GPUPASSES_OPTIONS").unwrap_or_default(), "GPUPASSES_OPTIONS"),
    };
    let options = tooling::parse_options(&parameters).context(source)?;
    let (libraries, assemblers) = thread::scope(|scope| {
        let parameters = &parameters;
        let libraries =
            Library::ALL.map(|library| scope.spawn(move || libraries::check(library, parameters)));
        let assemblers = [Assembler::Ptxas, Assembler::Lld]
            .map(|assembler| scope.spawn(move || check_assembler(assembler)));
        (libraries.map(finish), assemblers.map(finish))
    });
    let [libdevice, ocml, _] = &libraries;
    let math_sources = math_sources::table(&libdevice.outcome, &ocml.outcome, &options);

    let mut findings = vec![check_llvm(), check_plugin()];
    findings.extend(libraries.map(|library| library.finding));
    findings.extend(assemblers);
    let mut out = standard_output()?;
    for Finding { name, status, detail } in &findings {
        writeln!(out, "{status:8}{name:17}{detail}")?;
    }
    write!(out, "\n{math_sources}")?;
    let broken: Vec<_> = findings
        .iter()
        .filter(|finding| finding.status == FAILED)
        .map(|finding| finding.name)
        .collect();
    ensure!(broken.is_empty(), "cannot use {}", broken.join(", "));
    Ok(())
}

fn finish<T>(check: thread::ScopedJoinHandle<T>) -> T {
    check.join().expect("a check has panicked")
}

fn check_llvm() -> Finding {
    let mappings = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let path = mappings
        .lines()
        .filter(|line| line.contains("/libLLVM"))
        .find_map(|line| Some(&line[line.find('/')?..]));
    Finding {
        name: "LLVM",
        status: OK,
        detail: format!("{} ({})", path.unwrap_or("linked in"), version::llvm()),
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

fn check_assembler(assembler: Assembler) -> Finding {
    let name = assembler.name();
    let path = match assembler.find() {
        Ok(path) => path,
        Err(advice) => return Finding { name, status: MISSING, detail: advice.to_string() },
    };
    match child::output_of(assembler.command(&path).arg("--version")) {
        Ok(banner) => {
            let is_version = |word: &&str| {
                word.contains('.') && word.starts_with(|first: char| first.is_ascii_digit())
            };
            let words = banner.split_whitespace().map(|word| word.trim_matches([',', 'V']));
            // ptxas names its release, and then the longer full version.
            let version =
                words.filter(is_version).max_by_key(|word| word.len()).unwrap_or("version unknown");
            let place =
                if assembler.is_linked_in() { "linked in".into() } else { path.to_string_lossy() };
            Finding { name, status: OK, detail: format!("{place} ({version})") }
        }
        Err(error) => Finding {
            name,
            status: FAILED,
            detail: format!("{} does not run ({error}); reinstall it", path.display()),
        },
    }
}
