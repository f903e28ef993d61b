//! The programs that turn the back end's output into a loadable binary.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use gpupasses::tooling::Environment;
use gpupasses_bridge::{LLVM_BINDIR, LLVM_MAJOR};

/// With this first argument, a self-contained command is lld.
pub const LLD_SUBCOMMAND: &str = "ld.lld";

#[derive(Clone, Copy)]
pub enum Assembler {
    Ptxas,
    Lld,
}

impl Assembler {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ptxas => "ptxas",
            Self::Lld => "ld.lld",
        }
    }

    pub fn is_linked_in(self) -> bool {
        cfg!(feature = "self-contained") && matches!(self, Self::Lld)
    }

    pub fn find(self) -> Result<PathBuf> {
        if self.is_linked_in() {
            return env::current_exe().context("cannot find this command's own file");
        }
        let environment = Environment::of_process();
        let mut candidates = Vec::new();
        if let Self::Lld = self {
            // A plain `ld.lld` may be too old for this LLVM's code objects.
            candidates.push(Path::new(LLVM_BINDIR).join(self.name()));
            candidates.extend(environment.program_candidates(&format!("ld.lld-{LLVM_MAJOR}")));
        }
        candidates.extend(environment.program_candidates(self.name()));
        candidates.into_iter().find(|path| path.is_file()).ok_or_else(|| match self {
            Self::Ptxas => anyhow!("no ptxas is on PATH or in a CUDA install; install the CUDA toolkit, or run `pip install nvidia-cuda-nvcc`"),
            Self::Lld => anyhow!("no ld.lld is on PATH; install lld-{LLVM_MAJOR} (Debian) or lld (conda-forge)"),
        })
    }

    /// The command line that starts it from `program`, which [`Self::find`] gave.
    pub fn command(self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.args(self.is_linked_in().then_some(LLD_SUBCOMMAND));
        command
    }

    /// Runs it on `input`, and passes on its warnings.
    pub fn run(self, options: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let program = std::path::absolute(self.find()?)?;
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        fs::write(scratch.path().join("module"), input).context("cannot write a temporary file")?;
        let finished = (self.command(&program).args(options).args(["module", "-o", "binary"]))
            .current_dir(&scratch)
            // Its own temporary files go with the folder, even if it crashes.
            .env("TMPDIR", ".")
            .output()
            .with_context(|| format!("cannot run {}", program.display()))?;
        let messages = String::from_utf8_lossy(&finished.stderr);
        let name = if self.is_linked_in() { Path::new(self.name()) } else { &program }.display();
        let status = finished.status;
        let cause = if status.code().is_some() { String::new() } else { format!(" with {status}") };
        ensure!(status.success(), "{name} failed{cause}:\n{}", messages.trim_end());
        eprint!("{messages}");
        fs::read(scratch.path().join("binary")).with_context(|| format!("{name} wrote nothing"))
    }
}
