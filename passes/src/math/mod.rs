//! The passes for floating-point operations that a back end lacks or computes wrongly.

pub mod amdgpu_avoid_true16;
pub mod amdgpu_fix_constant_lanes;
pub mod amdgpu_fix_narrowed_products;
pub mod amdgpu_fix_narrowed_signs;
pub mod drop_predicates;
pub mod expand_reductions;
pub mod expand_rounded_truncs;
pub mod expand_vector_intrinsics;
pub mod fix_double_rounding;
pub mod fix_sign_operations;
pub mod lower_libm;
pub mod lower_math;
pub mod lower_vendor_calls;
pub mod nvptx_expand_powi;
pub mod nvptx_fix_flushing;
pub mod nvptx_fix_narrowing_stores;
pub mod promote_bfloat;
pub mod relax_strict_fp;
