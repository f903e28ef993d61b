//! Passes that supply the arithmetic and the C functions that a CPU's runtime would.

use crate::registry::Pass;

pub static STEPS: &[&Pass] = &[];
