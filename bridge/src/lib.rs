//! The wrappers over LLVM that gpupasses is written on. All `unsafe` code and every
//! difference between the interfaces of LLVM's versions stays here.
//!
//! A misuse of these wrappers panics, and the pass boundary turns the panic into a diagnostic.
//!
//! # Handles
//!
//! [`ir::Value`], [`ir::Type`] and their kin are copyable handles. Their Rust type says which
//! LLVM class they point to, their lifetime keeps them from outliving their module or context,
//! and they cannot leave their thread.
//!
//! A value or a block can also be erased while a handle to it exists. So such a handle holds the
//! time at which it was made, by a clock that advances at each erasure, and each thread logs when
//! it last erased a value at each address. Using a handle that is older than the erasure at its
//! address panics, even if a new value lies there by now. If the clock has not moved, the check
//! is one comparison. Erasures reach the log in three ways:
//!
//! - A method that erases instructions, blocks or globals logs them. If one of LLVM's utilities
//!   does the erasing, the method first puts an `llvm::CallbackVH` on each value that is at risk.
//! - LLVM erases a constant expression, a constant aggregate or a metadata operand whenever one
//!   of its parts is replaced. These get a `CallbackVH` as soon as they get a handle.
//! - A pipeline or a back end may erase anything. Running one, and the end of a pass that is not
//!   a step of another, invalidate all of the thread's handles to values and empty the log.
//!
//! Comparing and hashing use the address alone and never panic, so a set may hold erased values.
//! Such an entry equals a new value at the same address.
//!
//! # Operands
//!
//! A release build of LLVM asserts nothing, so each method checks what LLVM requires: types,
//! counts and indices, that operands belong to the same function, module and context, and that
//! what is erased is unused.
//!
//! # What is not checked
//!
//! A pass builds IR in steps, so rules about a whole function are left to the verifier: that
//! definitions dominate their uses, that phis come first, and each intrinsic's own rules. LLVM's
//! analyses and passes may crash on IR that breaks them. Only [`machine::Machine::emit`] runs
//! the verifier first; the methods that rewrite a body check just its terminators and phis. LLVM
//! also ends the process on a fatal error in a back end, and may on corrupt bitcode.

#[macro_use]
mod ffi;

pub mod analysis;
pub mod command_line;
pub mod diagnostics;
mod files;
pub mod host;
pub mod ir;
pub mod level;
pub mod library;
pub mod loop_transforms;
pub mod machine;
pub mod panic;
pub mod pipeline;
pub mod plugin;
pub mod process;
pub mod target;

include!(concat!(env!("OUT_DIR"), "/llvm.rs"));
