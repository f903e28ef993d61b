//! Reads the input: bitcode, or textual IR in UTF-8 or UTF-16.

use std::fs;
use std::io::{Read, stdin};
use std::path::Path;

use anyhow::{Context as _, Result, anyhow, ensure};
use gpupasses_bridge::ir::{Context, OwnedModule};

pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What llvmlite writes for a module that names no target.
const UNKNOWN_TRIPLE: &str = "unknown-unknown-unknown";
const EMPTY_LAYOUT: &[u8] = b"target datalayout = \"\"";

pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xC0\xDE") || bytes.starts_with(b"\xDE\xC0\x17\x0B")
}

/// Text as UTF-8, without a byte-order mark. Windows PowerShell redirects output as UTF-16.
fn decode(bytes: Vec<u8>) -> Vec<u8> {
    let from_utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    match &bytes[..] {
        [0xEF, 0xBB, 0xBF, rest @ ..] => rest.to_vec(),
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => bytes,
    }
}

impl Source {
    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let name = if name == "-" {
            stdin().read_to_end(&mut bytes).context("cannot read standard input")?;
            "<stdin>".to_owned()
        } else {
            bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
            name
        };
        let bytes = decode(bytes);
        // LLVM would accept it, which would hide that the front end has failed.
        ensure!(!bytes.trim_ascii().is_empty(), "{name} is empty");
        Ok(Self { name, bytes })
    }

    pub fn parse<'c>(&self, context: Context<'c>) -> Result<OwnedModule<'c>> {
        let module = OwnedModule::parse(context, &self.name, &self.bytes)
            .map_err(|message| anyhow!(message.trim_end().replacen(" error:", "", 1)))?;
        if module.get().triple() == UNKNOWN_TRIPLE {
            module.get().set_triple("");
        }
        Ok(module)
    }

    /// The text with `layout` prepended, since the parser derives missing alignments from it. None
    /// for bitcode.
    pub fn with_data_layout(&self, layout: &str) -> Option<Self> {
        if is_bitcode(&self.bytes) {
            return None;
        }
        let mut bytes =
            [format!("target datalayout = \"{layout}\" ").as_bytes(), &self.bytes].concat();
        // The last one would count.
        if let Some(at) = bytes.windows(EMPTY_LAYOUT.len()).position(|text| text == EMPTY_LAYOUT) {
            bytes[at..][..EMPTY_LAYOUT.len()].fill(b' ');
        }
        Some(Self { name: self.name.clone(), bytes })
    }
}
