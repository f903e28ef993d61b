//! Reads the bitcode in an archive, as `llvm-ar` or rustc writes one.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection};

use crate::input::{Source, is_bitcode};

/// Where `-fembed-bitcode`, rustc and `-ffat-lto-objects` put bitcode beside machine code.
const BITCODE_SECTIONS: [&str; 2] = [".llvmbc", ".llvm.lto"];
/// The member of a Rust library that holds no code.
const RUST_METADATA: &str = "lib.rmeta";

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(&object::archive::MAGIC) || bytes.starts_with(&object::archive::THIN_MAGIC)
}

fn embedded_bitcode(bytes: &[u8]) -> Option<&[u8]> {
    let file = object::File::parse(bytes).ok()?;
    BITCODE_SECTIONS.iter().find_map(|name| file.section_by_name(name)?.data().ok())
}

pub fn members(archive: &Source) -> Result<Vec<Source>> {
    let damaged = || format!("{} is a damaged archive", archive.name);
    let mut members = Vec::new();
    let file = ArchiveFile::parse(&*archive.bytes).with_context(damaged)?;
    // The reader finds no member in a file that ends within the symbol table.
    file.symbols().with_context(damaged)?;
    for member in file.members() {
        let member = member.with_context(damaged)?;
        let file_name = String::from_utf8_lossy(member.name());
        if file_name.starts_with(RUST_METADATA) {
            continue;
        }
        // A thin archive holds only paths, which start from its own folder.
        let contents = match member.is_thin() {
            true => Source::read(&Path::new(&archive.name).with_file_name(&*file_name))?.bytes,
            false => member.data(&*archive.bytes).with_context(damaged)?.to_vec(),
        };
        let name = format!("{}({file_name})", archive.name);
        let bytes = embedded_bitcode(&contents).unwrap_or(&contents).to_vec();
        ensure!(is_bitcode(&bytes), "{name} is not bitcode; compile it with -emit-llvm or -flto");
        members.push(Source { name, bytes });
    }
    Ok(members)
}
