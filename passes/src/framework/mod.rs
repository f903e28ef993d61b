//! What every pass is built on: its registration, its parameters, its context and its reports.

pub mod context;
pub mod invocation;
pub mod options;
pub mod placement;
pub mod registry;
pub mod report;
