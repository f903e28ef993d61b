//! Passes that supply the arithmetic and the C functions that a CPU's runtime would.

pub mod check_sizes;
mod expand_reductions;
mod expand_wide_int;
pub mod lower_libm;
mod relax_strict_fp;
mod runtime;
mod supply_runtime;
mod support;
mod wide_int;

use crate::registry::Pass;

pub static STEPS: &[&Pass] = &[
    &relax_strict_fp::PASS,
    &supply_runtime::PASS,
    &lower_libm::PASS,
    &expand_reductions::PASS,
    &expand_wide_int::PASS,
];
