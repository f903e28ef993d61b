//! The passes for integer operations that a back end lacks or computes wrongly.

pub mod amdgpu_fix_leading_zeros;
pub mod amdgpu_fix_short_division;
pub mod expand_wide_int;
pub mod fix_bool_conversions;
pub mod nvptx_expand_bool_compares;
pub mod nvptx_fix_widened_shifts;
pub mod nvptx_split_packed_adds;
