//! `ctype.h` in the C locale: its functions, and the tables that glibc's macros read instead.

use gpupasses_bridge::ir::{Value, Variable};

use super::frame::Frame;
use crate::emit::{Bool, Int, supplied};
use crate::target::spaces::GLOBAL;

/// Inclusive ranges of characters.
type Ranges = &'static [(u8, u8)];

const DIGITS: (u8, u8) = (b'0', b'9');
const UPPER: (u8, u8) = (b'A', b'Z');
const LOWER: (u8, u8) = (b'a', b'z');
const CASE_BIT: i32 = 0x20;

/// Each class's function, its bit in glibc's table, and its members.
const CLASSES: [(&str, u16, Ranges); 13] = [
    ("isalnum", 0x8, &[DIGITS, UPPER, LOWER]),
    ("isalpha", 0x400, &[UPPER, LOWER]),
    ("isascii", 0, &[(0, 0x7f)]),
    ("isblank", 0x1, &[(b'\t', b'\t'), (b' ', b' ')]),
    ("iscntrl", 0x2, &[(0, 0x1f), (0x7f, 0x7f)]),
    ("isdigit", 0x800, &[DIGITS]),
    ("isgraph", 0x8000, &[(b'!', b'~')]),
    ("islower", 0x200, &[LOWER]),
    ("isprint", 0x4000, &[(b' ', b'~')]),
    ("ispunct", 0x4, &[(b'!', b'/'), (b':', b'@'), (b'[', b'`'), (b'{', b'~')]),
    ("isspace", 0x2000, &[(b'\t', b'\r'), (b' ', b' ')]),
    ("isupper", 0x100, &[UPPER]),
    ("isxdigit", 0x1000, &[DIGITS, (b'A', b'F'), (b'a', b'f')]),
];

/// Whether `character` is in the class that the function `name` tests.
pub fn is_in_class<'c>(name: &str, character: Int<'c>) -> Bool<'c> {
    let (.., ranges) = CLASSES.iter().find(|class| class.0 == name).expect("a class of ctype.h");
    let is_in =
        |&(first, last): &(u8, u8)| (character - u32::from(first)).ule(u32::from(last - first));
    ranges.iter().map(is_in).reduce(|any, test| any | test).expect("a class has members")
}

pub fn to_lower(character: Int<'_>) -> Int<'_> {
    is_in_class("isupper", character).select(character ^ CASE_BIT, character)
}

pub fn classify<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    Some(is_in_class(frame.name, frame.int(0)).to_int(32).value)
}

pub fn tolower<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    Some(to_lower(frame.int(0)).value)
}

pub fn toupper<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let character = frame.int(0);
    Some(is_in_class("islower", character).select(character ^ CASE_BIT, character).value)
}

pub fn toascii<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    Some((frame.int(0) & 0x7f).value)
}

/// The address of a pointer to entry 0 of a table that a signed or an unsigned `char` may index.
fn table<'c>(
    frame: Frame<'_, 'c>,
    bits: u32,
    at_eof: i128,
    entry: impl Fn(u8) -> i128,
) -> Option<Value<'c>> {
    let (ty, name) = (frame.int_type(bits), frame.name.trim_start_matches('_'));
    let entries: Vec<_> = (-128..256)
        .map(|index: i32| ty.const_int(if index == -1 { at_eof } else { entry(index as u8) }))
        .collect();
    let constant = |name: &str, contents| {
        let variable =
            supplied::variable(frame.cx.module, name, GLOBAL, contents, Variable::define_constant);
        frame.generic(variable.value())
    };
    let table = frame.at(constant(&format!("{name}_table"), ty.const_array(&entries)));
    Some(constant(name, table.skip(128 * bits / 8).start))
}

pub fn class_table<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    table(frame, 16, 0, |character| {
        let has =
            |ranges: Ranges| ranges.iter().any(|range| (range.0..=range.1).contains(&character));
        CLASSES.iter().filter(|class| has(class.2)).map(|class| i128::from(class.1)).sum()
    })
}

pub fn lower_table<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    table(frame, 32, -1, |character| character.to_ascii_lowercase().into())
}

pub fn upper_table<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    table(frame, 32, -1, |character| character.to_ascii_uppercase().into())
}
