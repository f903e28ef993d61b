//! Says where the math functions come from, for each choice of parameters.

use gpupasses::tooling::Options;

use super::libraries::Outcome;

const PORTABLE: &str = "portable routines";

/// The library's path, or what happens without it.
fn source<'a>(library: &'a Outcome, if_not_found: &'a str) -> &'a str {
    match library {
        Outcome::Found { path } => path,
        Outcome::NotFound => if_not_found,
        Outcome::Unusable => "an error, since the library is unusable",
    }
}

pub fn table(libdevice: &Outcome, ocml: &Outcome, options: &Options) -> String {
    let error = "an error, since the library is not found";
    let stand_in = format!("{PORTABLE}, with a warning");
    let is_default = !options.vendor && !options.portable;
    let choices = [
        ("default", is_default, "built-in routines", source(ocml, &stand_in)),
        ("vendor", options.vendor, source(libdevice, error), source(ocml, error)),
        ("portable", options.portable, PORTABLE, PORTABLE),
    ];
    let mut text = "Math that the back end lacks, by parameter (* is in effect):\n".to_owned();
    for (name, is_in_effect, nvidia, amd) in choices {
        let mark = if is_in_effect { '*' } else { ' ' };
        text += &format!("{mark} {name:10}NVIDIA  {nvidia}\n  {:10}AMD     {amd}\n", "");
    }
    text
}
