//! The catalogue as JSON. `tools/catalogue.py` describes each field.
//!
//! A format is its suffix, such as `f32`, and any other enumerator is its Rust name. JSON has no
//! infinity, so an infinite bound becomes `null`.

use std::fmt::Debug;

use gpupasses_routines::complex;
use gpupasses_routines::host::Host;
use gpupasses_routines::math::{Form, Function, Routine};
use gpupasses_routines::numbers::{Approximation, Format};
use serde_json::{Map, Value, json};

pub fn catalogue() -> Value {
    let approximations = Approximation::ALL.into_iter().flat_map(|instruction| {
        instruction.formats().iter().map(move |&format| approximation(instruction, format))
    });
    json!({
        "functions": Function::ALL.iter().copied().map(function).collect::<Value>(),
        "complex_functions": complex::catalogue().map(complex_function).collect::<Value>(),
        "approximations": approximations.collect::<Value>(),
    })
}

fn name_of(enumerator: impl Debug) -> String {
    format!("{enumerator:?}")
}

fn formats_by_name(names: impl Iterator<Item = (String, Format)>) -> Map<String, Value> {
    names.map(|(name, format)| (name, format.suffix().into())).collect()
}

fn function(function: Function) -> Value {
    let row = function.row();
    json!({
        "name": row.name,
        "c_names": formats_by_name(row.c_names()),
        "intrinsic": row.intrinsic,
        "instruction": row.instruction,
        "operands": row.signature.operands.iter().map(name_of).collect::<Value>(),
        "results": row.signature.results.iter().map(name_of).collect::<Value>(),
        "stores_all": row.signature.stores_all,
        "libraries": name_of(row.libraries),
        "has_fast_form": row.has_fast_form,
        "nvidia_bounds": { "f32": row.nvidia_bounds[0], "f64": row.nvidia_bounds[1] },
        "is_absolute_near_zeros": row.is_absolute_near_zeros,
        "ranges": row.ordinary_ranges().map(|(_, range)| range).collect::<Vec<_>>(),
        "routines": function.routines().map(routine).collect::<Value>(),
    })
}

fn routine(routine: Routine) -> Value {
    json!({
        "tier": name_of(routine.tier),
        "formats": routine.formats.iter().map(|format| format.suffix()).collect::<Value>(),
        "on_vectors": routine.form == Form::InlineOnVectors,
        "needs_afn": routine.needs_afn,
        "needs_instruction": routine.needs_instruction.map(name_of),
        "error_bound": routine.error_bound,
    })
}

fn complex_function(row: complex::Row<&Host>) -> Value {
    let names = row.family.suffixes().map(|(end, format)| (format!("{}{end}", row.stem), format));
    json!({
        "name": row.stem,
        "c_names": formats_by_name(names.into_iter()),
        "family": name_of(row.family),
        "operand_count": if matches!(row.body, complex::Body::Binary(_)) { 2 } else { 1 },
        "returns_real": matches!(row.body, complex::Body::ToReal(_)),
    })
}

fn approximation(instruction: Approximation, format: Format) -> Value {
    let error = instruction.error(format);
    json!({
        "name": name_of(instruction),
        "format": format.suffix(),
        "ptx_mnemonic": instruction.ptx_mnemonic(format),
        "relative_error": error.relative,
        "absolute_error": error.absolute,
    })
}
