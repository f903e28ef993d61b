//! The test of a number's class agrees with Rust's, for every set of classes.

use std::num::FpCategory;

use gpupasses_routines::classes;
use gpupasses_routines::host::Host;
use gpupasses_routines::numbers::{Format, Int};

/// The bit that `llvm.is.fpclass` has for the class of `x`.
fn class_of(x: f32) -> u32 {
    let rank = match x.classify() {
        FpCategory::Nan => return x.to_bits() >> 22 & 1,
        FpCategory::Zero => 0,
        FpCategory::Subnormal => 1,
        FpCategory::Normal => 2,
        FpCategory::Infinite => 3,
    };
    if x.is_sign_negative() { 5 - rank } else { 6 + rank }
}

/// A `bfloat` is the upper half of a `float` of the same class.
#[test]
fn both_ends_of_every_class() {
    let host: Host = Host::default();
    let ends = [0, 1, 0x7f, 0x80, 0x7f7f, 0x7f80, 0x7f81, 0x7fbf, 0x7fc0, 0x7fff_u32];
    for bits in ends.into_iter().flat_map(|bits| [bits, bits | 0x8000]) {
        let x = Int::<&Host>::constant(&host, 16, bits.into()).as_float(Format::BFloat);
        let class = class_of(f32::from_bits(bits << 16));
        for mask in 0..1 << 10 {
            let found = classes::is_in_classes(x, mask).select(x.like(1.0), x.like(0.0));
            let expected = f64::from(mask >> class & 1);
            assert_eq!(found.value.to_f64(), expected, "{bits:#x} in {mask:#b}");
        }
    }
}
