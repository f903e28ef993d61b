//! Runs every routine on the host and compares it with an independent reference. The references
//! need glibc 2.35 or later and libgcc, on x86-64 or AArch64.

mod support;

mod catalogue;
mod classes;
mod complex;
mod constant_power;
mod conversion;
mod coverage;
mod division;
mod host;
mod integer;
mod math;
