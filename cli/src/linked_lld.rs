//! The lld of the self-contained command. lld keeps global state and may end the process, so
//! [`crate::assemble`] runs it in a child: the command itself, with a hidden subcommand.

#![allow(unsafe_code)]

use std::ffi::{CString, OsString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::process;

use anyhow::Result;

use crate::assemble::Assembler;

unsafe extern "C" {
    fn gp_run_lld(arguments: *const *const c_char, count: usize) -> c_int;
}

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut words = vec![CString::new(Assembler::Lld.name())?];
    for word in &arguments.words {
        words.push(CString::new(word.as_bytes())?);
    }
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).collect();
    // SAFETY: each pointer is to a terminated string in `words`, and lld runs once in a process.
    process::exit(unsafe { gp_run_lld(pointers.as_ptr(), pointers.len()) })
}
