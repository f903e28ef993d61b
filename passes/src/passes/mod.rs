//! The passes, one file each.

pub mod arithmetic;
pub mod clean_up;
pub mod expand_powi;
pub mod fix_ballot;
pub mod fold_wavesize;
pub mod legalize;
pub mod link_libs;
pub mod lower_early;
pub mod lower_math;
pub mod mark_library_math;
pub mod prepare;
pub mod price_loops;
pub mod promote_bfloat;
pub mod repairs;
pub mod verify;
