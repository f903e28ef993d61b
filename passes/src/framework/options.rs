//! The parameters of passes: `name<key=value;flag>`.

use std::path::PathBuf;

use crate::target::WaveSize;

/// The values of all parameters. A pass reads those that it lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub size: Option<WaveSize>,
    pub vendor: bool,
    pub portable: bool,
    pub libdevice: Option<PathBuf>,
    pub rocm: Option<PathBuf>,
    pub no_libm: bool,
    pub no_runtime: bool,
    pub whole_program: bool,
    pub no_verify: bool,
    pub relaxed_atomics: bool,
    pub no_optimize: bool,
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
    summary: "The wave size of AMDGPU functions whose processor and features leave it open",
    setter: Setter::Size,
};
pub const VENDOR: Parameter = Parameter {
    syntax: "vendor",
    summary: "Call the vendor's library instead of the built-in routines, to get its exact bits",
    setter: Setter::Flag(|options| &mut options.vendor),
};
pub const PORTABLE: Parameter = Parameter {
    syntax: "portable",
    summary: "Compute math from IEEE operations alone, to get the same bits on every GPU",
    setter: Setter::Flag(|options| &mut options.portable),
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
    summary: "Do not define the C and C++ runtime functions that the module lacks",
    setter: Setter::Flag(|options| &mut options.no_runtime),
};
pub const WHOLE_PROGRAM: Parameter = Parameter {
    syntax: "whole-program",
    summary: "No link follows, so an undefined function or variable is an error",
    setter: Setter::Flag(|options| &mut options.whole_program),
};
pub const NO_VERIFY: Parameter = Parameter {
    syntax: "no-verify",
    summary: "Skip the errors that a later link or a newer back end might still resolve",
    setter: Setter::Flag(|options| &mut options.no_verify),
};
pub const RELAXED_ATOMICS: Parameter = Parameter {
    syntax: "relaxed-atomics",
    summary: "Keep NVPTX's bare atom, which ignores seq_cst and system scope, and flushes float",
    setter: Setter::Flag(|options| &mut options.relaxed_atomics),
};
pub const NO_OPTIMIZE: Parameter = Parameter {
    syntax: "no-optimize",
    summary: "Insert no speed pass into a standard pipeline",
    setter: Setter::Flag(|options| &mut options.no_optimize),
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
    #[error("'vendor' and 'portable' ask for different bits; give only one of them")]
    VendorAndPortable,
}

impl Parameter {
    pub(crate) fn key(&self) -> &'static str {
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
    /// Parses the text between a pass's angle brackets.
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
        if options.vendor && options.portable {
            return Err(ParameterError::VendorAndPortable);
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Result<Options, ParameterError> {
        let all = [
            SIZE,
            VENDOR,
            PORTABLE,
            LIBDEVICE,
            ROCM,
            NO_LIBM,
            NO_RUNTIME,
            WHOLE_PROGRAM,
            NO_VERIFY,
            RELAXED_ATOMICS,
            NO_OPTIMIZE,
        ];
        Options::parse(text, &all)
    }

    prop_compose! {
        fn any_options()(
            size in prop::option::of(prop::sample::select(&WaveSize::BOTH[..])),
            paths in prop::array::uniform2(prop::option::of("[^;\\s]([^;]*[^;\\s])?")),
            flags in any::<[bool; 8]>(),
        ) -> Options {
            let [libdevice, rocm] = paths.map(|path| path.map(PathBuf::from));
            let [vendor, portable, no_libm, no_runtime, whole_program, no_verify, relaxed_atomics, no_optimize] = flags;
            Options { size, vendor, portable: portable && !vendor, libdevice, rocm, no_libm, no_runtime, whole_program, no_verify, relaxed_atomics, no_optimize }
        }
    }

    fn spell(options: &Options) -> Vec<String> {
        let flag = |is_set: bool, name: &str| is_set.then(|| name.to_owned());
        let spelled = [
            options.size.map(|size| format!("size={}", size.lanes())),
            options.libdevice.as_ref().map(|path| format!("libdevice={}", path.display())),
            options.rocm.as_ref().map(|path| format!("rocm={}", path.display())),
            flag(options.vendor, "vendor"),
            flag(options.portable, "portable"),
            flag(options.no_libm, "no-libm"),
            flag(options.no_runtime, "no-runtime"),
            flag(options.whole_program, "whole-program"),
            flag(options.no_verify, "no-verify"),
            flag(options.relaxed_atomics, "relaxed-atomics"),
            flag(options.no_optimize, "no-optimize"),
        ];
        spelled.into_iter().flatten().collect()
    }

    proptest! {
        #[test]
        fn reads_back_what_is_written_in_any_order(
            (options, words) in any_options().prop_flat_map(|options| {
                let words = Just(spell(&options)).prop_shuffle();
                (Just(options), words)
            }),
            separator in " ?;;? ?",
        ) {
            prop_assert_eq!(parse(&words.join(&separator)), Ok(options));
        }

        #[test]
        fn accepts_only_what_it_could_have_written(text in "(size|vendor|rocm|no-|libm|=|;|32|64|\\PC){0,8}") {
            if let Ok(options) = parse(&text) {
                let mut given: Vec<_> = text.split(';').map(str::trim).filter(|word| !word.is_empty()).collect();
                let mut spelled = spell(&options);
                given.sort_unstable();
                spelled.sort_unstable();
                prop_assert_eq!(given, spelled);
            }
        }
    }

    #[test]
    fn names_what_is_wrong() {
        let message = |text| parse(text).unwrap_err().to_string();
        assert_eq!(message("size"), "malformed parameter 'size'; write size=32|64");
        assert_eq!(message("rocm="), "malformed parameter 'rocm='; write rocm=DIR");
        assert_eq!(message("size=32;size=64"), "the parameter 'size' is given twice");
        assert!(message("portable;vendor").starts_with("'vendor' and 'portable' ask for"));
    }
}
