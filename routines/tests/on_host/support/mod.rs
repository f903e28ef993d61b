//! References and operands that the tests share.

mod beyond_libm;
pub mod c_library;
pub mod exact;
pub mod hard_angles;
pub mod reference;
pub mod samples;
pub mod wide;

use std::collections::BTreeMap;

/// Wrong results by routine: how many there are, and the first few.
#[derive(Default)]
pub struct Failures(BTreeMap<String, (usize, Vec<String>)>);

impl Failures {
    pub fn add(&mut self, routine: &str, describe: impl FnOnce() -> String) {
        let (count, examples) = self.0.entry(routine.to_owned()).or_default();
        *count += 1;
        if examples.len() < 5 {
            examples.push(describe());
        }
    }

    #[track_caller]
    pub fn assert_none(&self) {
        let describe = |(routine, (count, examples)): (_, &(_, Vec<_>))| {
            format!("{routine}: {count} wrong, such as\n  {}\n", examples.join("\n  "))
        };
        assert!(self.0.is_empty(), "\n{}", self.0.iter().map(describe).collect::<String>());
    }
}
