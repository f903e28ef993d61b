//! The parameters of passes: `name<key=value;flag>`.

use std::path::PathBuf;

use crate::target::WaveSize;

/// The values of all parameters. A pass reads those that it lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub size: Option<WaveSize>,
    pub vendor: bool,
    pub libdevice: Option<PathBuf>,
    pub rocm: Option<PathBuf>,
    pub no_libm: bool,
    pub no_runtime: bool,
    pub whole_program: bool,
    pub no_verify: bool,
}

/// A parameter of a pass.
#[derive(Debug)]
pub struct Parameter {
    /// How it is written: `vendor`, `size=32|64`.
    pub syntax: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    setter: Setter,
}

#[derive(Debug)]
enum Setter {
    Flag(fn(&mut Options) -> &mut bool),
    Path(fn(&mut Options) -> &mut Option<PathBuf>),
    Size,
}

pub const SIZE: Parameter = Parameter {
    syntax: "size=32|64",
    summary: "The wave size of AMDGPU functions for which the module does not settle it",
    setter: Setter::Size,
};
pub const VENDOR: Parameter = Parameter {
    syntax: "vendor",
    summary: "Keep the vendor library's exact bits: use no built-in routine in its place",
    setter: Setter::Flag(|options| &mut options.vendor),
};
pub const LIBDEVICE: Parameter = Parameter {
    syntax: "libdevice=FILE",
    summary: "The path of libdevice.10.bc",
    setter: Setter::Path(|options| &mut options.libdevice),
};
pub const ROCM: Parameter = Parameter {
    syntax: "rocm=DIR",
    summary: "The folder that holds ocml.bc",
    setter: Setter::Path(|options| &mut options.rocm),
};
pub const NO_LIBM: Parameter = Parameter {
    syntax: "no-libm",
    summary: "Leave calls to C's math functions as they are",
    setter: Setter::Flag(|options| &mut options.no_libm),
};
pub const NO_RUNTIME: Parameter = Parameter {
    syntax: "no-runtime",
    summary: "Supply no runtime function",
    setter: Setter::Flag(|options| &mut options.no_runtime),
};
pub const WHOLE_PROGRAM: Parameter = Parameter {
    syntax: "whole-program",
    summary: "No link follows, so an undefined function is an error",
    setter: Setter::Flag(|options| &mut options.whole_program),
};
pub const NO_VERIFY: Parameter = Parameter {
    syntax: "no-verify",
    summary: "Refuse nothing that a later link or a newer back end might still resolve",
    setter: Setter::Flag(|options| &mut options.no_verify),
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParameterError {
    #[error("unknown parameter '{given}'; it takes {accepted}")]
    Unknown { given: String, accepted: String },
    #[error("malformed parameter '{given}'; write {syntax}")]
    Malformed { given: String, syntax: &'static str },
    #[error("the parameter '{0}' is given twice")]
    Repeated(&'static str),
    #[error("the parameters lack their closing '>'")]
    Unclosed,
}

impl Parameter {
    fn key(&self) -> &'static str {
        self.syntax.split_once('=').map_or(self.syntax, |(key, _)| key)
    }

    /// Whether `given`, such as `size=64`, names this parameter.
    pub(crate) fn is_set_by(&self, given: &str) -> bool {
        given.split('=').next() == Some(self.key())
    }

    fn set(&self, options: &mut Options, value: Option<&str>) -> Option<()> {
        match (&self.setter, value) {
            (Setter::Flag(field), None) => *field(options) = true,
            (Setter::Path(field), Some(path)) if !path.is_empty() => {
                *field(options) = Some(path.into())
            }
            (Setter::Size, Some("32")) => options.size = Some(WaveSize::Wave32),
            (Setter::Size, Some("64")) => options.size = Some(WaveSize::Wave64),
            _ => return None,
        }
        Some(())
    }
}

impl Options {
    /// Parses what stands between a pass's angle brackets.
    pub fn parse(text: &str, accepted: &[Parameter]) -> Result<Self, ParameterError> {
        let mut options = Self::default();
        let mut seen = Vec::new();
        for given in text.split(';').map(str::trim).filter(|given| !given.is_empty()) {
            let (key, value) = given.split_once('=').map_or((given, None), |(k, v)| (k, Some(v)));
            let Some(parameter) = accepted.iter().find(|parameter| parameter.is_set_by(given))
            else {
                let syntaxes: Vec<_> = accepted.iter().map(|parameter| parameter.syntax).collect();
                let accepted =
                    if syntaxes.is_empty() { "none".into() } else { syntaxes.join(", ") };
                return Err(ParameterError::Unknown { given: given.into(), accepted });
            };
            if seen.contains(&key) {
                return Err(ParameterError::Repeated(parameter.key()));
            }
            seen.push(key);
            parameter.set(&mut options, value).ok_or_else(|| ParameterError::Malformed {
                given: given.into(),
                syntax: parameter.syntax,
            })?;
        }
        Ok(options)
    }
}
