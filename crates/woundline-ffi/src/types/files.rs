//! Files that the game hands over, since the library never reads the disk.

use std::{collections::BTreeMap, ffi::c_char, io};

use woundline_core::text::path_key;

use crate::boundary::{
    arguments::{items, text},
    status::{CallResult, bad_argument},
};

/// A file in memory. It will never grow.
#[repr(C)]
pub struct WlFile {
    /// The path by which a command or another file names it.
    pub path: *const c_char,
    /// Its contents.
    pub bytes: *const u8,
    /// Their length.
    pub length: usize,
}

impl WlFile {
    /// Each file by its path. `files` is as the crate's contract says.
    pub(crate) unsafe fn checked<'a>(
        files: *const Self,
        count: usize,
    ) -> CallResult<BTreeMap<String, &'a [u8]>> {
        let mut all = BTreeMap::new();
        // SAFETY: the caller's promise.
        unsafe {
            for each in items("files", files, count)? {
                let path = text("a file's path", each.path)?;
                if all.insert(path_key(path), items(path, each.bytes, each.length)?).is_some() {
                    return Err(bad_argument(format!("`files` has `{path}` twice")));
                }
            }
        }
        Ok(all)
    }

    /// Reads one of the files that [`checked`](Self::checked) gave.
    pub(crate) fn read(files: &BTreeMap<String, &[u8]>, path: &str) -> io::Result<Vec<u8>> {
        let found = files.get(&path_key(path)).map(|bytes| bytes.to_vec());
        found.ok_or_else(|| io::Error::other("it is not among the files that were given"))
    }
}
