//! No routine is left untested. The math and complex tests go through the catalogues, and a routine
//! of theirs that is in no row is dead code, which the compiler reports.

use std::fs;
use std::path::{Path, PathBuf};

use crate::catalogue;
use crate::support::reference::Reference;

#[test]
fn every_math_routine_has_a_reference() {
    for (routine, format) in catalogue::routines() {
        let function = routine.function;
        assert!(Reference::find(function, format).is_some(), "{function:?} has no reference");
    }
}

/// The Rust files at or below `path`.
fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().is_some_and(|end| end == "rs").then_some(path).into_iter().collect()
        }
    }
}

#[test]
fn every_routine_outside_the_catalogues_is_called_by_a_test() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &PathBuf| fs::read_to_string(path).unwrap();
    let tests: String = sources(root.join("tests")).iter().map(read).collect();
    let is_exempt = |path: &PathBuf| {
        let folders = ["complex", "host", "math", "numbers"];
        folders.iter().any(|folder| path.starts_with(root.join("src").join(folder)))
    };
    let mut calls = Vec::new();
    for path in sources(root.join("src")).iter().filter(|path| !is_exempt(path)) {
        let file = path.with_extension("");
        let module = if file.ends_with("mod") { file.parent().unwrap() } else { &file };
        let module = module.file_name().unwrap().display();
        for signature in read(path).lines().filter_map(|line| line.strip_prefix("pub fn ")) {
            calls.push(format!("{module}::{}(", signature.split(['<', '(']).next().unwrap()));
        }
    }
    assert!(!calls.is_empty());
    calls.retain(|call| !tests.contains(call));
    assert!(calls.is_empty(), "no test has {calls:?}");
}
