//! Writes the output, so that a failure is always reported and never damages an existing file.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Standard output, unbuffered. Rust's own handle loses the error of its last, buffered write, and
/// takes a descriptor that is not open for writing as a success.
pub fn standard_output() -> io::Result<File> {
    io::stdout().as_fd().try_clone_to_owned().map(File::from)
}

/// Writes to `path` if given, or else to standard output.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    match path {
        Some(path) => {
            write_file(path, bytes).with_context(|| format!("cannot write {}", path.display()))
        }
        None => (standard_output().and_then(|mut out| out.write_all(bytes)))
            .context("cannot write standard output"),
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    // This also reports a cycle of symbolic links.
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    let path = &follow_links(path);
    if is_open_descriptor(path) || existing.as_ref().is_some_and(|file| !file.is_file()) {
        // Nothing can take the place of a device, a pipe or a file that the shell has opened.
        let append = existing.is_some_and(|file| file.is_file());
        return Ok(File::options().write(true).append(append).open(path)?.write_all(bytes)?);
    }
    let folder = folder_of(path);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());

    // The umask applies to either mode.
    let mode = Permissions::from_mode(if existing.is_some() { 0o600 } else { 0o666 });
    let mut staged = match tempfile::Builder::new().permissions(mode).tempfile_in(folder) {
        // The file may be writable although its folder is not.
        Err(error) if error.kind() == ErrorKind::PermissionDenied && existing.is_some() => {
            return Ok(fs::write(path, bytes)?);
        }
        staged => staged?,
    };
    staged.write_all(bytes)?;
    if let Some(existing) = existing {
        copy_owner_and_mode(&existing, staged.as_file())?;
    }
    staged.persist(path)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `path` is one of the links to open files that `/dev/stdout` and `/dev/fd` lead to.
fn is_open_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path)).is_ok_and(|folder| folder.starts_with("/proc"))
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while !is_open_descriptor(&path)
        && let Ok(target) = fs::read_link(&path)
    {
        path = folder_of(&path).join(target);
    }
    path
}

fn copy_owner_and_mode(from: &Metadata, to: &File) -> io::Result<()> {
    // Only root may give a file away, and anyone else only to a group of their own.
    let keeps_group = fchown(to, None, Some(from.gid())).is_ok();
    let keeps_user = fchown(to, Some(from.uid()), None).is_ok();
    // Set-user-ID and set-group-ID must not pass to another owner.
    let kept_bits = if keeps_group && keeps_user { 0o7777 } else { 0o777 };
    to.set_permissions(Permissions::from_mode(from.mode() & kept_bits))
}
