//! Asks the host's compiler where the C and C++ libraries have their headers.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

/// The search path, without the compiler's own headers such as `stddef.h`. clang brings its own.
pub struct HostHeaders {
    /// The folders that are searched before the compiler's: those of the C++ library.
    pub before: Vec<PathBuf>,
    /// Those that are searched after it: the C library's.
    pub after: Vec<PathBuf>,
}

impl HostHeaders {
    pub fn find(is_cxx: bool) -> Result<Self> {
        let (variable, default, language) =
            if is_cxx { ("CXX", "c++", "c++") } else { ("CC", "cc", "c") };
        let compiler = env::var(variable).ok().filter(|given| !given.trim().is_empty());
        let compiler = compiler.as_deref().unwrap_or(default);
        Self::ask(compiler, language).with_context(|| {
            format!(
                "cannot get the host's headers from `{compiler}`; install it, or set {variable}"
            )
        })
    }

    fn ask(compiler: &str, language: &str) -> Result<Self> {
        let own = run(compiler, &["-print-file-name=include"])?.stdout;
        let own = Path::new(String::from_utf8_lossy(&own).trim_end()).canonicalize()?;
        let log = run(compiler, &["-E", "-v", "-x", language, "-"])?.stderr;
        let folders: Vec<_> = (String::from_utf8_lossy(&log).lines())
            .skip_while(|line| !line.starts_with("#include <...>"))
            .skip(1)
            .map_while(|line| line.strip_prefix(' '))
            .filter_map(|folder| Path::new(folder).canonicalize().ok())
            .filter(|folder| *folder != own.with_file_name("include-fixed"))
            .collect();
        let middle = folders.iter().position(|folder| *folder == own);
        let middle = middle.context("it lists no search path")?;
        Ok(Self { before: folders[..middle].to_vec(), after: folders[middle + 1..].to_vec() })
    }
}

/// `compiler` may have several words, as in make.
fn run(compiler: &str, arguments: &[&str]) -> Result<Output> {
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    let output =
        command.args(words).args(arguments).env("LC_ALL", "C").stdin(Stdio::null()).output()?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", messages.lines().last().unwrap_or("it failed"));
    Ok(output)
}
