//! Links LLVM's two GPU back ends and lld into the command, from their static libraries.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::variable;

/// The one version with which the self-contained command is tested.
pub const MAJOR: u32 = 22;
const BACK_ENDS: [&str; 2] = ["AMDGPU", "NVPTX"];
/// What the command and lld use of LLVM, apart from the back ends.
const COMPONENTS: [&str; 6] = ["irreader", "linker", "lto", "option", "passes", "dtlto"];

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

fn llvm_config(question: &[&str]) -> Result<String> {
    output_of(Command::new(variable("DEP_GPUPASSES_SHIM_LLVM_CONFIG")?).args(question))
}

fn require(file: PathBuf, debian_package: &str) -> Result<PathBuf> {
    ensure!(
        file.is_file(),
        "the self-contained command and the wheel are built from static libraries, and {} is missing: \
         install {debian_package} (Debian, Ubuntu), or set LLVM_CONFIG to an LLVM {MAJOR} that has them",
        file.display()
    );
    Ok(file)
}

fn llvm_archives(libdir: &Path) -> Result<Vec<PathBuf>> {
    let question = [&["--link-static", "--libnames"][..], &COMPONENTS].concat();
    let package = format!("llvm-{MAJOR}-dev");
    // Without this one, llvm-config would fail and not say why.
    require(libdir.join("libLLVMCore.a"), &package)?;
    let back_ends = BACK_ENDS.map(str::to_lowercase);
    let names = llvm_config(&[&question[..], &back_ends.each_ref().map(String::as_str)].concat())?;
    // The shim stands in for Polly, which Debian packages apart.
    let needed = names.split_whitespace().filter(|name| !name.contains("Polly"));
    needed.map(|name| require(libdir.join(name), &package)).collect()
}

fn lld_archives(libdir: &Path) -> Result<Vec<PathBuf>> {
    let package = format!("liblld-{MAJOR}-dev");
    ["liblldELF.a", "liblldCommon.a"]
        .iter()
        .map(|name| require(libdir.join(name), &package))
        .collect()
}

/// zlib and Zstandard, if this LLVM uses them. They lie beside it, or on the compiler's search path.
fn compression_archives(libdir: &Path) -> Result<Vec<PathBuf>> {
    let used = llvm_config(&["--link-static", "--system-libs"])?;
    let mut archives = Vec::new();
    for (library, package) in [("z", "zlib1g-dev"), ("zstd", "libzstd-dev")] {
        if used.split_whitespace().any(|flag| flag == format!("-l{library}")) {
            let mut compiler = cc::Build::new().try_get_compiler()?.to_command();
            let question = format!("-print-file-name=lib{library}.a");
            let path = output_of(compiler.arg("-B").arg(libdir).arg(question))?;
            archives.push(require(path.into(), package)?);
        }
    }
    Ok(archives)
}

fn compile_shim(out_dir: &Path) -> Result<()> {
    let targets = llvm_config(&["--targets-built"])?;
    let others = targets.split_whitespace().filter(|target| !BACK_ENDS.contains(target));
    let rows: String = others.map(|target| format!("OMITTED_TARGET({target})\n")).collect();
    fs::write(out_dir.join("omitted_targets.def"), rows)?;
    println!("cargo::rerun-if-changed=shim");
    Ok(cc::Build::new()
        .cpp(true)
        .std("c++17")
        .debug(false)
        .flags(["-isystem", &llvm_config(&["--includedir"])?, "-fno-rtti", "-fno-exceptions"])
        .define("NDEBUG", None)
        .include(out_dir)
        .file("shim/lld.cpp")
        .try_compile("gpupasses_lld")?)
}

pub fn link(libdir: &Path, out_dir: &Path) -> Result<()> {
    let version = llvm_config(&["--version"])?;
    ensure!(
        version.starts_with(&format!("{MAJOR}.")),
        "the self-contained command and the wheel need LLVM {MAJOR}, not {version}: \
         install llvm-{MAJOR}-dev and liblld-{MAJOR}-dev (Debian, Ubuntu), or set LLVM_CONFIG"
    );
    let archives = [lld_archives(libdir)?, llvm_archives(libdir)?, compression_archives(libdir)?];
    compile_shim(out_dir)?;

    // Arguments come last on the linker's command line, after the bridge's shim that needs them.
    // GNU ld then wants the system's libraries once more.
    let archives = archives.iter().flatten().map(|archive| archive.display().to_string());
    for argument in archives.chain(["-lstdc++", "-lm", "-lgcc", "-lc"].map(String::from)) {
        println!("cargo::rustc-link-arg={argument}");
    }
    Ok(())
}
