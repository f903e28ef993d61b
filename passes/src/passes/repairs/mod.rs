//! Passes that rewrite data, symbols and instructions that a back end mishandles.

use crate::registry::Pass;

pub static STEPS: &[&Pass] = &[];
