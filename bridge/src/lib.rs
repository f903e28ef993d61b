//! The wrappers over LLVM that gpupasses is written on. All `unsafe` code and every
//! difference between the interfaces of LLVM's versions stays here.
//!
//! # Handles
//!
//! [`ir::Value`], [`ir::Type`] and their kin are copyable handles that cannot outlive their
//! context, and a handle's Rust type says which LLVM class it points to. Two of LLVM's own
//! rules are left to the caller, as they are in C++: a handle is not used once its value has
//! been erased, and operands have the types that their instruction asks for. Each method
//! that erases anything says so.

#[macro_use]
mod ffi;

pub mod diagnostics;
mod files;
pub mod host;
pub mod ir;
pub mod library;
pub mod machine;
pub mod plugin;
pub mod process;
pub mod target;

include!(concat!(env!("OUT_DIR"), "/llvm.rs"));
