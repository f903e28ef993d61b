//! Shows C++ and Rust symbols in messages as their source spells them.

use gpupasses_bridge::diagnostics;

fn source_name(symbol: &str) -> Option<String> {
    // `nvptx-fix-names` has replaced the dots of Rust's symbols and of LLVM's suffixes.
    let symbol = symbol.replace("_$_", ".");
    if let Ok(rust) = rustc_demangle::try_demangle(&symbol) {
        return Some(format!("{rust:#}"));
    }
    Some(diagnostics::demangle(&symbol)).filter(|name| *name != symbol)
}

/// `message`, with each mangled `@symbol` replaced by its name in quotes.
pub fn demangled(message: &str) -> String {
    let mut parts = message.split('@');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_$.".contains(c);
        let (symbol, rest) = match part.strip_prefix('"').and_then(|part| part.split_once('"')) {
            Some(quoted) => quoted,
            None => part.split_at(part.find(|c| !is_in_name(c)).unwrap_or(part.len())),
        };
        let is_mangled = symbol.starts_with("_Z") || symbol.starts_with("_R");
        match is_mangled.then(|| source_name(symbol)).flatten() {
            Some(name) => text.extend(["'", &name, "'", rest]),
            None => text.extend(["@", part]),
        }
    }
    text
}
