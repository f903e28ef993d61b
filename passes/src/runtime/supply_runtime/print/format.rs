//! Which formats the vendors' services print as C says.

/// CUDA's `vprintf` prints garbage for any further argument.
pub const MOST_ARGUMENTS: usize = 32;

pub const FLAGS: &str = "-+ #0";

/// The text after the conversion at the start of `text`, if that is plain.
fn after_conversion(text: &str) -> Option<&str> {
    let is_digit = |character: char| character.is_ascii_digit();
    let text = text.trim_start_matches(|flag| FLAGS.contains(flag)).trim_start_matches(is_digit);
    let precision = text.strip_prefix('.').map(|digits| digits.trim_start_matches(is_digit));
    let text = precision.unwrap_or(text);
    let (conversions, text) = match ["ll", "l", "h"].into_iter().find(|size| text.starts_with(size))
    {
        Some("l") => ("diouxXeEfFgGaA", &text[1..]),
        Some(size) => ("diouxX", &text[size.len()..]),
        // With a precision a string needs no terminator, but the services look for one.
        None if precision.is_some() => ("diouxXeEfFgGaA", text),
        None => ("diouxXeEfFgGaAcps", text),
    };
    text.strip_prefix(|conversion| conversions.contains(conversion))
}

/// Whether `format` has only what CUDA documents and gets right: no `*`, and no size but `h`, `l`
/// and `ll`.
pub fn is_plain(mut format: &str) -> bool {
    let mut arguments = 0;
    while let Some((_, rest)) = format.split_once('%') {
        arguments += usize::from(!rest.starts_with('%'));
        match rest.strip_prefix('%').or_else(|| after_conversion(rest)) {
            Some(rest) => format = rest,
            None => return false,
        }
    }
    arguments <= MOST_ARGUMENTS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_plain_formats_from_others() {
        for plain in ["", "100%%z", "%-08.3lf %s", "%#llx%hu%c%p", &"%d%%".repeat(32)] {
            assert!(is_plain(plain), "{plain}");
        }
        let others = ["%zu", "%hhd", "%*d", "%.*f", "%.3s", "%Lf", "%'d", "%ls", "%n", "%", "%é"];
        for other in others.into_iter().chain([&*"%d".repeat(33)]) {
            assert!(!is_plain(other), "{other}");
        }
    }
}
