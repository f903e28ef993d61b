//! The passes, one module each. All that one knows of another is its `PASS`, to run it.

// Those that the plugin inserts into a standard pipeline.
pub mod legalize;
pub mod lower_early;
pub mod prepare;
pub mod price_loops;

mod align_dynamic_allocas;
mod check_sizes;
mod clean_up;
mod drop_host_attributes;
mod drop_predicates;
mod expand_bool_compares;
mod expand_orderings;
mod expand_powi;
mod expand_reductions;
mod expand_rounded_truncs;
mod expand_wide_int;
mod fix_allocas;
mod fix_ballot;
mod fix_bool_conversions;
mod fix_conventions;
mod fix_empty_asm;
mod fix_globals;
mod fix_large_copies;
mod fix_memmove;
mod fix_names;
mod fix_odd_stores;
mod fix_signatures;
mod fix_sync_scopes;
mod fix_vector_atomics;
mod fix_visibility;
mod fold_wavesize;
mod link_libs;
mod lower_libm;
mod lower_math;
mod lower_stack_atomics;
mod mark_library_math;
mod promote_bfloat;
mod relax_strict_fp;
mod resolve_aliases;
mod split_pointer_casts;
mod supply_runtime;
mod verify;
