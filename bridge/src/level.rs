//! Optimization levels.

use std::str::FromStr;

/// LLVM's `OptimizationLevel`: `OptLevel` in plugin.cpp.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptLevel {
    /// 0 to 3. It is 2 at -Os and -Oz.
    pub speed: u32,
    /// 1 at -Os, 2 at -Oz, and otherwise 0.
    pub size: u32,
}

impl OptLevel {
    pub const O0: Self = Self { speed: 0, size: 0 };
    pub const O1: Self = Self { speed: 1, size: 0 };
    pub const O2: Self = Self { speed: 2, size: 0 };
    pub const O3: Self = Self { speed: 3, size: 0 };
    pub const OS: Self = Self { speed: 2, size: 1 };
    pub const OZ: Self = Self { speed: 2, size: 2 };

    /// The text of LLVM's standard pipeline at this level.
    pub fn default_pipeline(self) -> String {
        match self {
            Self::OS => "default<Os>".to_owned(),
            Self::OZ => "default<Oz>".to_owned(),
            Self { speed, .. } => format!("default<O{speed}>"),
        }
    }
}

/// Parses what follows `-O`.
impl FromStr for OptLevel {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text {
            "0" => Self::O0,
            "1" => Self::O1,
            "2" => Self::O2,
            "3" => Self::O3,
            "s" => Self::OS,
            "z" => Self::OZ,
            _ => return Err("write 0, 1, 2, 3, s or z"),
        })
    }
}
