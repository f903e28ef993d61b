//! Checks the rules of docs/internals/architecture.md that Rust's privacy cannot express.

use std::fs;
use std::path::{Path, PathBuf};

/// Each line of code under `folder`, with its file.
fn lines_under(folder: &Path) -> Vec<(PathBuf, String)> {
    let lines_of = |path: PathBuf| {
        if path.is_dir() {
            return lines_under(&path);
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        code.map(|line| (path.clone(), line.to_owned())).collect()
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| lines_of(entry.unwrap().path())).collect()
}

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn only_backend_tests_the_version() {
    let (inside, outside): (Vec<_>, Vec<_>) = lines_under(&source())
        .into_iter()
        // The C API and a message may show the version.
        .filter(|(path, line)| !path.ends_with("exports.rs") && !line.starts_with("use "))
        .filter(|(_, line)| line.replace("{LLVM_MAJOR}", "").contains("LLVM_MAJOR"))
        .partition(|(path, _)| path.starts_with(source().join("target")));
    assert!(!inside.is_empty() && outside.is_empty(), "{outside:#?}");
}
