//! Keeps panics on the Rust side. One that reached C or C++ would abort the host.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// A caught panic, which is always a bug of ours.
#[derive(Debug, thiserror::Error)]
#[error("internal error: {0}; please report it")]
pub struct Panic(String);

/// Runs `work`. Every function that C or C++ calls does its work inside this.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        Panic(formatted.or(payload.downcast_ref().copied()).unwrap_or("a panic").to_owned())
    })
}
