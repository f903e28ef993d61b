//! The catalogues agree with themselves, and with what NVIDIA states.

use std::collections::HashSet;

use gpupasses_routines::complex;
use gpupasses_routines::host::Host;
use gpupasses_routines::math::{Conditions, Form, Function, Part, Routine};
use gpupasses_routines::numbers::Format;

use crate::support::samples::combinations;

/// Each routine with each of its formats.
pub fn routines() -> impl Iterator<Item = (Routine, Format)> {
    let all = Function::ALL.iter().flat_map(|function| function.routines());
    all.flat_map(|routine| routine.formats.iter().map(move |&format| (routine, format)))
}

#[track_caller]
fn assert_unique(names: impl Iterator<Item = String>) {
    let mut seen = HashSet::new();
    let repeated: Vec<_> = names.filter(|name| !seen.insert(name.clone())).collect();
    assert!(repeated.is_empty(), "{repeated:?} have two meanings");
}

fn complex_names() -> impl Iterator<Item = (String, &'static str, Format)> {
    complex::catalogue::<&Host>().flat_map(|row| {
        let name = |(suffix, format)| (format!("{}{suffix}", row.stem), row.stem, format);
        row.family.suffixes().map(name)
    })
}

#[test]
fn names_are_unique() {
    let rows = || Function::ALL.iter().map(|function| function.row());
    assert_unique(rows().map(|row| row.name.to_owned()));
    assert_unique(rows().filter_map(|row| row.llvm_name()).map(str::to_owned));
    let real_names = rows().flat_map(|row| row.c_names()).map(|(name, _)| name);
    assert_unique(real_names.chain(complex_names().map(|(name, ..)| name)));
}

#[test]
fn complex_functions_are_found_by_name() {
    let find = |name: &str| complex::named::<&Host>(name).map(|(row, format)| (row.stem, format));
    for (name, stem, format) in complex_names() {
        assert_eq!(find(&name), Some((stem, format)));
    }
    assert_eq!([find("__mul"), find("cexp2"), find("sin")], [None; 3]);
}

/// NVIDIA measures from the correctly rounded result, and the catalogue from the exact value.
#[test]
fn error_bounds_are_within_nvidias() {
    for (routine, format) in routines().filter(|(routine, _)| !routine.needs_afn) {
        let nvidia = routine.function.row().nvidia_bounds[usize::from(format == Format::Double)];
        let is_stated_elsewhere = routine.error_bound.is_infinite();
        assert!(routine.error_bound >= 0.5, "{routine:?} is better than correctly rounded");
        assert!(
            routine.error_bound <= nvidia + 0.5 || is_stated_elsewhere,
            "{routine:?} exceeds NVIDIA's bound on {format:?}"
        );
    }
}

#[test]
fn ordinary_ranges_are_finite_in_every_format() {
    for function in Function::ALL {
        for (_, (low, high)) in function.row().ordinary_ranges() {
            assert!(-65504.0 <= low && low < high && high <= 65504.0, "{function:?}");
        }
    }
}

#[test]
fn no_routine_is_hidden_by_an_earlier_one() {
    let settings = combinations(&vec![vec![false, true]; 2]);
    for (routine, format) in routines() {
        let is_chosen = settings.iter().any(|setting| {
            let conditions =
                Conditions { format, afn: setting[0], has_instruction: &|_, _| setting[1] };
            routine.function.routine(routine.tier, conditions) == Some(routine)
        });
        assert!(is_chosen, "{routine:?} is never chosen for {format:?}");
    }
}

#[test]
fn a_shared_routine_takes_the_same_operands() {
    for (routine, format) in routines() {
        let Form::ResultOf(whole, result) = routine.form else { continue };
        let (own, shared) = (routine.function.row().signature, whole.row().signature);
        assert_eq!((own.operands, shared.results[result]), (shared.operands, Part::Real));
        let serves = |other: Routine| other.tier == routine.tier && other.formats.contains(&format);
        assert!(whole.routines().any(serves), "{whole:?} has no routine for {format:?}");
    }
}
