//! The scenarios and creatures that come with the programs.

use std::path::{Component, Path};

use woundline_core::text::path_key;

/// Each file's path, such as `scenarios/minefield.wl`, and its contents.
pub const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// The built-in file with this path, such as `scenarios/../creatures/spider.toml`.
pub fn find(path: &Path) -> Option<&'static [u8]> {
    let wanted = path_key(path.to_str()?);
    FILES.iter().find(|(path, _)| *path == wanted).map(|(_, file)| *file)
}

/// Like [`find`], unless the current folder has its own `scenarios` or `creatures` folder for the
/// path to start with: the user's copies come first.
pub fn fallback_for(path: &Path) -> Option<&'static [u8]> {
    let top = path.components().find(|step| *step != Component::CurDir)?.as_os_str();
    find(path)
        .filter(|_| !Path::new(top).exists() && !Path::new(&top.to_ascii_lowercase()).exists())
}
