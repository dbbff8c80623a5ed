//! Atomic writes, so that a crash or a full disk cannot leave half a file.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// A temporary file in the target's folder, which [`commit`](Self::commit) syncs and renames over
/// the target. Dropping it leaves the target as it was.
#[derive(Debug)]
pub struct AtomicFile {
    draft: NamedTempFile,
    path: PathBuf,
}

impl AtomicFile {
    /// Writes a whole file.
    pub fn store(path: impl AsRef<Path>, contents: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(contents)?;
        file.commit()
    }

    /// Starts a file, to write a piece at a time.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        // Follows a symbolic link, since the rename would otherwise replace the link itself.
        let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is a folder or a device, and not a file"));
        }
        // A rename would pay no heed to the old file's permissions.
        let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        // A killed process leaves the draft behind, so its name says what it is.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let prefix = format!("{}.", &name[..name.floor_char_boundary(100)]);
        // Made by `File::create_new`, so that it has a new file's usual permissions.
        let draft = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path));
        // The temporary file's random name would only confuse, so the error leaves it out.
        let explain = |error: io::Error| match error.kind() {
            kind @ io::ErrorKind::NotFound => io::Error::new(kind, "its folder does not exist"),
            kind => kind.into(),
        };
        let draft = draft.map_err(explain)?;
        // Some file systems have no permissions to set.
        _ = permissions.map(|old| draft.as_file().set_permissions(old));
        Ok(Self { draft, path })
    }

    /// Syncs the file to disk, and renames it over the target.
    pub fn commit(self) -> io::Result<()> {
        self.commit_and_keep_open().map(drop)
    }

    /// As [`commit`](Self::commit), for a file that will go on growing.
    pub fn commit_and_keep_open(self) -> io::Result<File> {
        self.draft.as_file().sync_all()?;
        self.draft.persist(self.path).map_err(|failure| failure.error)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_atomic_file_leaves_the_old_one_until_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.save");
        AtomicFile::store(&path, b"old").unwrap();
        let mut draft = AtomicFile::create(&path).unwrap();
        draft.write_all(b"half").unwrap();
        drop(draft);
        assert_eq!(
            (fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()),
            (b"old".to_vec(), 1)
        );
        AtomicFile::store(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert!(AtomicFile::store(folder.path(), b"").is_err());
        let error = AtomicFile::store(folder.path().join("no/a.save"), b"").unwrap_err();
        assert_eq!(error.to_string(), "its folder does not exist");
    }
}
