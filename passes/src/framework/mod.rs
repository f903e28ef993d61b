//! What every pass is built on: its registration, its parameters, its context and its reports.

pub mod context;
pub mod demangle;
pub mod invocation;
pub mod logging;
pub mod options;
pub mod placement;
pub mod registry;
pub mod report;
#[cfg(test)]
mod tests;
