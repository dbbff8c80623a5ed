//! Reading source files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use syn::{Attribute, Item, Meta, Visibility};

pub(crate) fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Every file under `folder` with this extension.
pub(crate) fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all =
        entries.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|each| each == extension)).collect()
}

pub(crate) fn items(path: &Path) -> Vec<Item> {
    syn::parse_file(&read(path)).unwrap_or_else(|error| panic!("{}: {error}", path.display())).items
}

/// The items of every Rust file under `folder`, apart from the stored types in `format`, which are
/// no API and share their names with types that are.
pub(crate) fn all_items(folder: &Path) -> Vec<Item> {
    let stored = folder.join("format");
    files(folder, "rs")
        .iter()
        .filter(|path| !path.starts_with(&stored))
        .flat_map(|path| items(path))
        .collect()
}

pub(crate) fn is_hidden(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|each| matches!(&each.meta, Meta::List(list) if list.path.is_ident("doc") && list.tokens.to_string() == "hidden"))
}

pub(crate) fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !is_hidden(attributes)
}
