//! The passes for global variables, aliases, names and visibility.

pub mod amdgpu_fix_globals;
pub mod amdgpu_fix_structors;
pub mod amdgpu_fix_visibility;
pub mod nvptx_avoid_shadowing;
pub mod nvptx_fix_globals;
pub mod nvptx_fix_names;
pub mod nvptx_fold_offsets;
pub mod resolve_aliases;
