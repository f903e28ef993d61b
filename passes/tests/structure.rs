//! Checks the rules of docs/internals/architecture.md that Rust's privacy cannot express.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A source file, without its comments and unit tests.
struct Source {
    /// Relative to the crate's `src`.
    path: PathBuf,
    code: String,
}

impl Source {
    fn top_module(&self) -> &str {
        self.path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
    }

    /// The top-level modules that it names in a `crate::` path.
    fn imports(&self) -> BTreeSet<&str> {
        self.code.split("crate::").skip(1).flat_map(first_segments).collect()
    }

    fn registered_pass(&self) -> Option<&str> {
        self.code.split_once("\nregister! {\n    name: c\"")?.1.split('"').next()
    }

    /// `a/b` for both `a/b.rs` and `a/b/mod.rs`.
    fn module_path(&self) -> PathBuf {
        let path = self.path.with_extension("");
        if path.ends_with("mod") { path.parent().unwrap().into() } else { path }
    }
}

/// `a` for `a::b`, and `a` and `c` for `{a::{x, y}, c}`.
fn first_segments(path: &str) -> Vec<&str> {
    fn identifier(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    if !path.starts_with('{') {
        return vec![identifier(path)];
    }
    let (mut segments, mut depth) = (Vec::new(), 0);
    for (at, character) in path.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (0, _) => break,
            (1, '{' | ',') => segments.push(identifier(&path[at + 1..])),
            _ => {}
        }
    }
    segments
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn sources(crate_folder: &str) -> Vec<Source> {
    let root = repository().join(crate_folder).join("src");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<_> =
            product.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        Source { path: path.strip_prefix(&root).unwrap().into(), code: lines.join("\n") }
    };
    files_under(root.clone())
        .into_iter()
        .filter(|path| !path.ends_with("tests.rs"))
        .map(read)
        .collect()
}

/// The paragraphs of `mod` declarations in `lib.rs`, lowest layer first.
fn layers(sources: &[Source]) -> Vec<Vec<&str>> {
    let root = sources.iter().find(|source| source.top_module() == "lib").unwrap();
    let declared =
        |line| str::trim_start_matches(line, "pub ").strip_prefix("mod ")?.strip_suffix(';');
    let paragraphs =
        root.code.split("\n\n").map(|text| text.lines().filter_map(declared).collect());
    paragraphs.filter(|modules: &Vec<_>| !modules.is_empty()).collect()
}

/// This rules out cycles, and keeps one group of passes from using another.
#[test]
fn a_module_uses_only_lower_layers() {
    for crate_folder in ["passes", "routines"] {
        let sources = sources(crate_folder);
        let layers = layers(&sources);
        let layer = |module| layers.iter().position(|layer| layer.contains(&module));
        let mut checked = 0;
        for source in sources.iter().filter(|source| source.top_module() != "lib") {
            let own = source.top_module();
            for import in source.imports().into_iter().filter(|&name| name != own) {
                // Any other name is a macro or an item of the crate's root.
                if let Some(imported) = layer(import) {
                    assert!(Some(imported) < layer(own), "{:?} uses {import}", source.path);
                    checked += 1;
                }
            }
            let depth = source.module_path().iter().count();
            assert!(
                !source.code.contains(&"super::".repeat(depth)),
                "{:?} hides an import",
                source.path
            );
        }
        assert!(checked > 0, "found no import in {crate_folder}");
    }
}

#[test]
fn a_pass_is_named_like_its_file_and_its_tests() {
    let sources = sources("passes");
    let mut checked = 0;
    for (source, pass) in sources.iter().filter_map(|s| Some((s, s.registered_pass()?))) {
        let group = source.top_module();
        // `verify::verify` would say less.
        let short = pass.strip_prefix("gpu-").filter(|&short| short != group).unwrap_or(pass);
        assert_eq!(source.module_path(), Path::new(group).join(short.replace('-', "_")));

        // The passes that only order others are tested together.
        let tests = repository().join("lit-tests").join(group).join(pass);
        assert!(group == "pipeline" || tests.is_dir(), "there is no {tests:?}");
        checked += 1;
    }
    assert_eq!(checked, gpupasses::tooling::passes().len());
}

#[test]
fn a_pass_exports_only_what_it_registers() {
    // A pipeline also shows the plugin its stages.
    let is_single_pass =
        |source: &&Source| source.registered_pass().is_some() && source.top_module() != "pipeline";
    for source in sources("passes").iter().filter(is_single_pass) {
        let export = source.code.lines().find(|line| line.starts_with("pub"));
        assert_eq!(export, None, "in {:?}", source.path);
    }
}

#[test]
fn only_target_tests_the_version_of_llvm() {
    let tests_version = |source: &&Source| {
        let mut lines = source.code.lines().filter(|line| !line.starts_with("use "));
        // A message, and the C API, may show the version.
        lines.any(|line| line.replace("{LLVM_MAJOR}", "").contains("LLVM_MAJOR"))
            && !source.path.ends_with("exports.rs")
    };
    let sources = sources("passes");
    let modules: BTreeSet<_> =
        sources.iter().filter(tests_version).map(Source::top_module).collect();
    assert_eq!(modules, BTreeSet::from(["target"]));
}

#[test]
fn no_routine_spells_an_instruction_of_ptx() {
    // That file declares the primitives, and says which instruction each is.
    for source in sources("routines").iter().filter(|source| !source.path.ends_with("hardware.rs"))
    {
        let mention =
            source.code.lines().find(|line| line.contains(".approx.") || line.contains("nvvm"));
        assert_eq!(mention, None, "in {:?}", source.path);
    }
}

gpupasses_bridge::link_llvm!();
