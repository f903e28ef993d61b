//! Chooses the LLVM to build against and compiles the C++ shim with its headers.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SUPPORTED: RangeInclusive<u32> = 18..=22;

struct Llvm {
    config: OsString,
    major: u32,
}

fn ask(config: &OsStr, question: &[&str]) -> Option<String> {
    let output = Command::new(config).args(question).output().ok()?;
    let answer = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| answer.trim().to_owned())
}

impl Llvm {
    fn probe(config: OsString) -> Option<Self> {
        let version = ask(&config, &["--version"])?;
        let major = version.split('.').next()?.parse().ok()?;
        Some(Self { config, major })
    }

    fn choose() -> Result<Self, String> {
        let (oldest, newest) = SUPPORTED.into_inner();
        let needs = format!("gpupasses needs LLVM {oldest} to {newest}");
        let Some(config) = env::var_os("LLVM_CONFIG").filter(|value| !value.is_empty()) else {
            return SUPPORTED
                .map(|major| format!("llvm-config-{major}"))
                .chain(["llvm-config".to_owned()])
                .filter_map(|name| Self::probe(name.into()))
                .filter(|llvm| SUPPORTED.contains(&llvm.major))
                .max_by_key(|llvm| llvm.major)
                .ok_or(format!(
                    "{needs}, and PATH has no such llvm-config: set LLVM_CONFIG, or run scripts/setup"
                ));
        };
        let chosen = format!("LLVM_CONFIG={}", config.display());
        match Self::probe(config) {
            Some(llvm) if SUPPORTED.contains(&llvm.major) => Ok(llvm),
            Some(llvm) => Err(format!("{needs}, but {chosen} is LLVM {}", llvm.major)),
            None => Err(format!("{needs}, but {chosen} is no working llvm-config")),
        }
    }

    fn ask(&self, question: &[&str]) -> Result<String, String> {
        ask(&self.config, question)
            .ok_or_else(|| format!("`{} {}` failed", self.config.display(), question.join(" ")))
    }
}

fn write_generated(name: &str, text: &str) -> Result<PathBuf, String> {
    let path = Path::new(&env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?).join(name);
    fs::write(&path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path)
}

/// One file that includes all of the shim. Parsing LLVM's headers is most of a source's cost.
fn write_unity_source() -> Result<PathBuf, String> {
    let mut includes: Vec<_> = fs::read_dir("shim")
        .map_err(|error| format!("cannot list shim/: {error}"))?
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|ending| ending == "cpp"))
        .map(|path| format!("#include \"{}\"\n", path.display()))
        .collect();
    includes.sort();
    write_generated("unity.cpp", &includes.concat())
}

fn compile_shim(llvm: &Llvm) -> Result<(), String> {
    let headers = llvm.ask(&["--includedir"])?;
    if !Path::new(&headers).join("llvm/IR/Module.h").exists() {
        let major = llvm.major;
        return Err(format!(
            "LLVM {major} has no headers in {headers}: install llvm-{major}-dev (Debian) or llvmdev (conda-forge)"
        ));
    }
    let llvm_flags = llvm.ask(&["--cxxflags"])?;
    let mut build = cc::Build::new();
    for define in llvm_flags.split(' ').filter(|flag| flag.starts_with("-D")) {
        build.flag(define);
    }
    build
        .cpp(true)
        .std("c++17")
        .debug(false)
        .flags(["-isystem", &headers])
        // rustc's LLVM has no type information to refer to.
        .flags(["-fno-rtti", "-fno-exceptions", "-fvisibility-inlines-hidden"])
        .define("NDEBUG", None)
        // That check would fail in `dlopen`, before the plugin can name the mismatch.
        .define("LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING", "1")
        .include(".")
        .file(write_unity_source()?)
        .try_compile("gpupasses_shim")
        .map_err(|error| error.to_string())
}

fn build() -> Result<(), String> {
    println!("cargo::rerun-if-env-changed=LLVM_CONFIG");
    println!("cargo::rerun-if-changed=shim");
    let llvm = Llvm::choose()?;
    compile_shim(&llvm)?;

    let libdir = llvm.ask(&["--libdir"])?;
    let library = llvm.ask(&["--link-shared", "--libs"])?;
    println!("cargo::rustc-link-search=native={libdir}");
    println!("cargo::metadata=libdir={libdir}");
    println!("cargo::metadata=llvm_config={}", llvm.config.display());

    let generated = format!(
        "/// The major version of the LLVM this crate was built against.
         pub const LLVM_MAJOR: u32 = {};
         /// Where that LLVM's programs were.
         pub const LLVM_BINDIR: &str = {:?};
         /// Links libLLVM into an executable. A plugin must use its host's instead.
         #[macro_export]
         macro_rules! link_llvm {{ () => {{ #[link(name = {:?})] unsafe extern \"C\" {{}} }}; }}",
        llvm.major,
        llvm.ask(&["--bindir"])?,
        library.trim_start_matches("-l"),
    );
    write_generated("llvm.rs", &generated)?;
    Ok(())
}

fn main() {
    if let Err(message) = build() {
        println!("cargo::error={message}");
    }
}
