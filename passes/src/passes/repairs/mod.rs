//! Passes that rewrite data, symbols and instructions that a back end mishandles.

pub mod fix_allocas;
pub mod spaces;

use crate::registry::Pass;

pub static STEPS: &[&Pass] = &[&fix_allocas::PASS];
