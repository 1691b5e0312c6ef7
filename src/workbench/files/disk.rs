//! Reading and writing whole files.

use crate::task::Source;
use crate::workbench::document::Contents;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::{fs, path};
use tempfile::{Builder, NamedTempFile};

pub fn load(path: &Path) -> io::Result<Contents> {
    // A pipe or a device could keep the reader waiting, and cannot be saved to.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Source::load_bytes(path).map(|bytes| Contents::decode(&bytes))
}

/// `None` if there is no such file.
pub fn load_if_there(path: &Path) -> io::Result<Option<Contents>> {
    load(path).map(Some).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(None) } else { Err(error) })
}

/// Where `path` leads, through any symbolic links, whether or not a file is there.
pub fn resolve(path: &Path) -> PathBuf {
    let whole = path::absolute(path).unwrap_or_else(|_| path.into());
    let dangling = || Some(whole.parent()?.join(fs::read_link(&whole).ok()?));
    fs::canonicalize(&whole).ok().or_else(dangling).unwrap_or(whole)
}

/// A path as typed into a prompt, where no shell expands `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let home = text.trim().strip_prefix("~/").zip(dirs::home_dir());
    home.map_or_else(|| text.trim().into(), |(rest, home)| home.join(rest))
}

/// Replaces the file in one step, so that a failure leaves the old one whole. Symbolic links, the
/// permissions and, where the system allows, the owner stay as they are.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = resolve(path);
    let old = fs::metadata(&target).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Some(_) => _ = fs::OpenOptions::new().write(true).open(&target)?,
        None => {}
    }
    let new = beside(&target, bytes, old.as_ref(), Builder::new().prefix(".laslab-"))?;
    new.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Writes a new file beside `path`, whose name tells `whose` version it holds.
pub fn write_copy(path: &Path, whose: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let prefix = format!("{}.{whose}-", path.file_name().unwrap_or_default().to_string_lossy());
    let old = fs::metadata(path).ok();
    let copy = beside(&path::absolute(path)?, bytes, old.as_ref(), Builder::new().prefix(&prefix).rand_bytes(4))?;
    Ok(copy.keep()?.1)
}

fn beside(path: &Path, bytes: &[u8], like: Option<&fs::Metadata>, name: &mut Builder) -> io::Result<NamedTempFile> {
    let mode = fs::Permissions::from_mode(if like.is_some() { 0o600 } else { 0o666 });
    let mut file = name.permissions(mode).tempfile_in(path.parent().unwrap_or(path)).map_err(|error| error.kind())?;
    if let Some(like) = like {
        _ = fchown(file.as_file(), Some(like.uid()), Some(like.gid()));
        file.as_file().set_permissions(like.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
