//! Our own routines, which take precedence over the back end and the vendor libraries.

use super::lower::Lowering;
use super::powi;
use super::row::Expansion;
use super::table::Op;

/// The routine for an operation, if there is one for its type, flags and target.
pub fn routine(lowering: &Lowering) -> Option<Expansion> {
    match lowering.operation.op {
        Op::Powi => Some(powi::expand),
        _ => None,
    }
}
