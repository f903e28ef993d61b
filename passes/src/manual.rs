//! Checks that the manual's tables of passes and parameters agree with the source.

use std::fs;

use crate::framework::registry::{Pass, Scope, passes};
use crate::pipeline::{legalize, optimize};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

fn page(name: &str) -> String {
    fs::read_to_string(format!("{DOCS}/{name}")).unwrap()
}

/// Asserts that the lines of `page` which `is_row` picks start as `expected` does, in order.
fn assert_table(page: &str, is_row: impl Fn(&str) -> bool, expected: Vec<String>) {
    let rows: Vec<_> = page.lines().filter(|line| is_row(line)).collect();
    let agrees = rows.len() == expected.len()
        && rows.iter().zip(&expected).all(|(row, start)| row.starts_with(start));
    assert!(agrees, "the table's rows should start:\n{}", expected.join("\n"));
}

#[test]
fn every_pass_has_its_row_and_its_section() {
    let pages: Vec<_> = fs::read_dir(format!("{DOCS}/passes"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .map(|name| (page(&format!("passes/{name}")), name))
        .collect();
    let row = |pass: &&Pass| {
        let name = pass.name();
        let heading = format!("## `{name}`\n");
        let (_, file) = pages
            .iter()
            .find(|(text, _)| text.contains(&heading))
            .unwrap_or_else(|| panic!("no {heading}"));
        let keys = pass.parameters.iter().map(|parameter| format!("`{}`", parameter.key()));
        let level = if pass.scope == Scope::Function { "function" } else { "module" };
        format!(
            "| [`{name}`]({file}#{name}) | {} | {level} | {} |",
            pass.summary,
            keys.collect::<Vec<_>>().join(", ")
        )
    };
    let index = page("passes/README.md");
    assert_table(&index, |line| line.starts_with("| [`"), passes().iter().map(row).collect());
}

#[test]
fn the_steps_of_legalize_are_listed_in_order() {
    let source = include_str!("pipeline/legalize.rs");
    let page = page("passes/pipeline.md");
    // Linking has conditions, so it is in no static list.
    let (table, _) = page.split_once("## `gpu-optimize`").unwrap();
    let rows = table.lines().filter(|line| line.starts_with('|') && !line.starts_with("| Link"));
    let listed: Vec<_> = rows
        .flat_map(|row| row.rsplit(" | ").next().unwrap().split('`').skip(1).step_by(2))
        .map(|name| name.trim_start_matches("gpu-").replace('-', "_"))
        .collect();
    let steps =
        source.lines().filter_map(|line| line.strip_suffix("::PASS,")?.rsplit([':', '&']).next());
    assert_eq!(listed, steps.chain(["verify"]).collect::<Vec<_>>());
}

#[test]
fn the_speed_passes_are_listed_in_order() {
    let page = page("passes/pipeline.md");
    let stages = [
        ("Before inlining", optimize::BEFORE_INLINING),
        ("Before lowering", optimize::BEFORE_LOWERING),
        ("After lowering", optimize::AFTER_LOWERING),
        ("Last", optimize::LAST),
    ];
    for (stage, passes) in stages {
        let names: Vec<_> = passes.iter().map(|pass| format!(" `{}`", pass.name())).collect();
        let row = format!("| {stage} |{} |", names.join(","));
        assert!(page.contains(&row), "no {row}");
    }
}

#[test]
fn every_parameter_has_its_row() {
    let page = page("guide/configuration.md");
    for parameter in legalize::PASS.parameters {
        let row = format!("| `{}` | {} |", parameter.syntax.replace('|', "\\|"), parameter.summary);
        assert!(page.contains(&row), "no {row}");
    }
    let forwarded = |key| legalize::PASS.parameters.iter().any(|parameter| parameter.key() == key);
    assert!(
        passes()
            .iter()
            .flat_map(|pass| pass.parameters)
            .all(|parameter| forwarded(parameter.key()))
    );
}
