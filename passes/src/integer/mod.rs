//! The passes for very wide integers and for `i1`.

pub mod expand_wide_int;
pub mod fix_bool_conversions;
pub mod nvptx_expand_bool_compares;
