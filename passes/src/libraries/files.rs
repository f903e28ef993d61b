//! Finds a library that this LLVM can read, and reads each file once per process.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::Context;
use gpupasses_bridge::library::Bitcode;

use super::Library;
use super::search::Environment;
use crate::framework::logging::log_message;
use crate::framework::options::Options;
use crate::target::Gpu;

/// Why a library is not available.
#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    /// No usable file is in any of the usual places.
    #[error("no usable {} was found; {}. Tried:{}", .library.file_name(), .library.advice(), list(.tried))]
    NotFound {
        /// The library looked for.
        library: Library,
        /// Each path, with what is wrong with a file that is there.
        tried: Vec<(PathBuf, Option<String>)>,
    },
    /// The file that the user chose, or that was found, is unusable.
    #[error("cannot use {} ({source_of_path}): {reason}; {}", .path.display(), .library.advice())]
    Unusable {
        /// The library looked for.
        library: Library,
        /// The file.
        path: PathBuf,
        /// The parameter or variable that named the file.
        source_of_path: &'static str,
        /// What is wrong with it.
        reason: String,
    },
}

fn list(tried: &[(PathBuf, Option<String>)]) -> String {
    let line = |(path, reason): &(PathBuf, Option<String>)| match reason {
        Some(reason) => format!("\n    {} ({reason})", path.display()),
        None => format!("\n    {}", path.display()),
    };
    tried.iter().map(line).collect()
}

#[derive(Clone)]
pub struct LibraryFile {
    pub library: Library,
    pub path: PathBuf,
    source_of_path: &'static str,
    pub bytes: Arc<[u8]>,
}

impl LibraryFile {
    /// The error for a fault that shows only when the file is read in full.
    pub fn unusable(&self, message: &str) -> LibraryError {
        let Self { library, source_of_path, .. } = *self;
        LibraryError::Unusable {
            library,
            path: self.path.clone(),
            source_of_path,
            reason: unreadable(message),
        }
    }
}

fn unreadable(message: &str) -> String {
    format!("it is damaged, or too new for LLVM {LLVM_MAJOR}: {message}")
}

/// Only a usable file is cached, so that a long-lived host sees a later install or repair.
fn read(context: Context, library: Library, path: &Path) -> Result<Arc<[u8]>, String> {
    type Files = BTreeMap<(Library, PathBuf), Arc<[u8]>>;
    static GOOD_FILES: Mutex<Files> = Mutex::new(BTreeMap::new());
    let mut good_files = GOOD_FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (library, path.to_owned());
    if let Some(bytes) = good_files.get(&key) {
        return Ok(bytes.clone());
    }
    log_message!(Info, "reading {}", path.display());
    let bytes: Arc<[u8]> = fs::read(path).map_err(|error| error.to_string())?.into();
    let bitcode = Bitcode::open(context, &bytes).map_err(|message| unreadable(&message))?;
    let mut functions = bitcode.module().definitions().into_iter();
    if !functions.any(|function| function.name().starts_with(library.prefix())) {
        return Err(format!("it defines no {}* function", library.prefix()));
    }
    Ok(good_files.entry(key).or_insert(bytes.clone()).clone())
}

/// The path that the user chose, and the parameter or variable that gave it.
fn chosen(
    library: Library,
    options: &Options,
    environment: &Environment,
) -> Option<(PathBuf, &'static str)> {
    let (parameter, parameter_name, variable) = match library.gpu() {
        Gpu::Nvptx => (&options.libdevice, "libdevice=", "GPUPASSES_LIBDEVICE"),
        Gpu::Amdgpu => (&options.rocm, "rocm=", "GPUPASSES_ROCM_BITCODE"),
    };
    let (path, source) = (parameter.clone().map(|path| (path, parameter_name)))
        .or_else(|| Some((environment.path(variable)?, variable)))?;
    // Accept both the file and its folder, since either is unambiguous.
    let path = match library.gpu() {
        Gpu::Nvptx if !path.is_dir() => path,
        Gpu::Amdgpu if path.is_file() => path.with_file_name(library.file_name()),
        _ => path.join(library.file_name()),
    };
    Some((path, source))
}

pub fn find(
    context: Context,
    library: Library,
    options: &Options,
    environment: &Environment,
) -> Result<LibraryFile, LibraryError> {
    if let Some((path, source_of_path)) = chosen(library, options, environment) {
        return match read(context, library, &path) {
            Ok(bytes) => Ok(LibraryFile { library, path, source_of_path, bytes }),
            Err(reason) => Err(LibraryError::Unusable { library, path, source_of_path, reason }),
        };
    }
    let mut tried = Vec::new();
    for path in environment.candidates(library) {
        match path.exists().then(|| read(context, library, &path)) {
            Some(Ok(bytes)) => {
                return Ok(LibraryFile { library, path, source_of_path: "found by search", bytes });
            }
            failure => tried.push((path, failure.and_then(Result::err))),
        }
    }
    Err(LibraryError::NotFound { library, tried })
}
