//! `gpupasses flags`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use gpupasses::tooling::Gpu;
use gpupasses_bridge::process;

use crate::arch::Arch;
use crate::host_headers::HostHeaders;
use crate::install;
use crate::write::standard_output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The GPU: sm_90, sm_90a, gfx90a, gfx90a:xnack+, ...
    #[arg(long)]
    arch: Arch,

    /// The language, which decides the compiler
    #[arg(long, ignore_case = true)]
    lang: Language,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Language {
    /// For clang
    C,
    /// For clang++
    #[value(name = "c++", aliases = ["cpp", "cxx"])]
    Cxx,
    /// For RUSTFLAGS
    Rust,
}

const INCOMPLETE_INSTALL: &str = "scripts/install puts it beside this command";

pub fn run(arguments: &Arguments) -> Result<()> {
    process::start_back_ends();
    let (arch, ptx) = (&arguments.arch, arguments.arch.default_ptx_version()?);
    let plugin = install::plugin()
        .with_context(|| format!("cannot find {}; {INCOMPLETE_INSTALL}", install::PLUGIN))?;
    let flags = match arguments.lang {
        Language::Rust => for_rustc(arch, ptx, &plugin)?,
        language => for_clang(arch, ptx, &plugin, language == Language::Cxx)?,
    };
    Ok(writeln!(standard_output()?, "{}", flags.join(" "))?)
}

/// `path` as a shell, make and clang's response files read it. An ordinary one stays as it is.
fn escaped(path: &Path) -> String {
    let mut text = String::new();
    for character in path.to_string_lossy().chars() {
        if character.is_whitespace() || "\\'\"`$&;|<>()*?[]#".contains(character) {
            text.push('\\');
        }
        text.push(character);
    }
    text
}

fn for_clang(arch: &Arch, ptx: Option<u32>, plugin: &Path, is_cxx: bool) -> Result<Vec<String>> {
    let mut flags = vec![format!("--target={}", arch.gpu.default_triple())];
    match arch.gpu {
        // Libraries take that macro to mean that CUDA's headers and keywords are there.
        Gpu::Nvptx => flags.extend([format!("-march={}", arch.cpu), "-U__CUDA_ARCH__".into()]),
        // The plugin links what is needed of ROCm's libraries.
        Gpu::Amdgpu => flags.extend([format!("-mcpu={}", arch.target_id()), "-nogpulib".into()]),
    }
    flags.extend(ptx.map(|version| format!("--cuda-feature=+ptx{version}")));
    flags.push(format!("-fpass-plugin={}", escaped(plugin)));
    if arch.gpu == Gpu::Amdgpu {
        // Under -flto, printing and the heap are supplied at the link.
        let load = format!("--load-pass-plugin={}", escaped(plugin));
        let words = ["--start-no-unused-arguments", "-Xlinker", &load, "--end-no-unused-arguments"];
        flags.extend(words.map(String::from));
    }
    if is_cxx {
        // libstdc++ needs the macro. With the flag, `try` compiles to its block alone.
        flags.extend(["-D_GNU_SOURCE".into(), "-fignore-exceptions".into()]);
    }
    let shims = install::shims()
        .with_context(|| format!("cannot find the folder of shims; {INCOMPLETE_INSTALL}"))?;
    let HostHeaders { before, after } = HostHeaders::find(is_cxx)?;
    flags.push("-nostdlibinc".into());
    flags
        .extend([shims].iter().chain(&before).map(|folder| format!("-isystem{}", escaped(folder))));
    flags.extend(after.iter().map(|folder| format!("-idirafter{}", escaped(folder))));
    Ok(flags)
}

fn for_rustc(arch: &Arch, ptx: Option<u32>, plugin: &Path) -> Result<Vec<String>> {
    let plugin = plugin.to_string_lossy();
    ensure!(
        !plugin.contains(char::is_whitespace),
        "rustc cannot load {plugin}, since it splits the path at spaces; install gpupasses elsewhere"
    );
    let mut flags = vec![format!("-Ctarget-cpu={}", arch.cpu)];
    let ptx = ptx.map(|version| format!("+ptx{version}"));
    let features: Vec<_> = arch.features.iter().cloned().chain(ptx).collect();
    if !features.is_empty() {
        flags.push(format!("-Ctarget-feature={}", features.join(",")));
    }
    flags.push(format!("-Zllvm-plugins={plugin}"));
    let always = [
        // It would copy barriers into the arms of a branch before the plugin runs.
        "-Zmir-enable-passes=-JumpThreading",
        // The kernel and its dependencies become one module.
        "-Clto=fat",
        "-Cembed-bitcode=yes",
        // A panic traps, and the crate needs no handler.
        "-Zunstable-options",
        "-Cpanic=immediate-abort",
    ];
    flags.extend(always.map(String::from));
    if arch.gpu == Gpu::Amdgpu {
        flags.push("-Clink-arg=--no-undefined".into());
    }
    Ok(flags)
}
