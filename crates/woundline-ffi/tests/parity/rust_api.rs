//! Lists the public calls and fields of Rust crates, from their source.
//!
//! It does not expand macros, so it misses the methods that they write: `to_bits` and `from_bits`
//! of an id, and `name` of an enum. It also misses the vitals, from which C's are generated.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use syn::{ImplItem, Item, TraitItem, Type, UseTree};

use crate::source::{all_items, is_hidden, is_public, items};

/// An exported name, and the crate that a `use` takes it from.
type Export = (String, String);

fn folder_of(krate: &str) -> PathBuf {
    Path::new("..").join(krate.replace('_', "-")).join("src")
}

fn add_leaves(tree: &UseTree, krate: &str, exports: &mut Vec<Export>) {
    match tree {
        UseTree::Path(path) => {
            let segment = path.ident.to_string();
            add_leaves(
                &path.tree,
                if segment.starts_with("woundline") { &segment } else { krate },
                exports,
            );
        }
        UseTree::Group(group) => {
            group.items.iter().for_each(|each| add_leaves(each, krate, exports))
        }
        UseTree::Name(name) => exports.push((name.ident.to_string(), krate.into())),
        UseTree::Rename(rename) => exports.push((rename.ident.to_string(), krate.into())),
        UseTree::Glob(_) => exports.push(("*".into(), krate.into())),
    }
}

/// What a module and its public modules export. `folder` holds the files of those.
fn exports_of(module: &[Item], folder: &Path, krate: &str) -> Vec<Export> {
    let mut exports = Vec::new();
    for item in module {
        let name = match item {
            Item::Fn(it) if is_public(&it.vis, &it.attrs) => &it.sig.ident,
            Item::Struct(it) if is_public(&it.vis, &it.attrs) => &it.ident,
            Item::Enum(it) if is_public(&it.vis, &it.attrs) => &it.ident,
            Item::Trait(it) if is_public(&it.vis, &it.attrs) => &it.ident,
            Item::Use(it) if is_public(&it.vis, &it.attrs) => {
                add_leaves(&it.tree, krate, &mut exports);
                continue;
            }
            Item::Mod(it) if is_public(&it.vis, &it.attrs) => {
                let inner = folder.join(it.ident.to_string());
                let module = match &it.content {
                    Some((_, inline)) => inline.clone(),
                    None if inner.join("mod.rs").exists() => items(&inner.join("mod.rs")),
                    None => items(&inner.with_extension("rs")),
                };
                exports.extend(exports_of(&module, &inner, krate));
                continue;
            }
            _ => continue,
        };
        exports.push((name.to_string(), krate.into()));
    }
    exports
}

/// The calls or fields that `item` gives to the function or type `name`.
fn calls_in(item: &Item, name: &str) -> Vec<String> {
    let is_named = |of: &Type| matches!(of, Type::Path(of) if of.path.segments.last().is_some_and(|last| last.ident == name));
    let methods: Vec<_> = match item {
        Item::Fn(it) if it.sig.ident == name && is_public(&it.vis, &it.attrs) => {
            return vec![name.into()];
        }
        Item::Impl(it) if is_named(&it.self_ty) && !is_hidden(&it.attrs) => (it.items.iter())
            .filter_map(|each| match each {
                ImplItem::Fn(it) if is_public(&it.vis, &it.attrs) => Some(&it.sig.ident),
                _ => None,
            })
            .collect(),
        Item::Struct(it) if it.ident == name && is_public(&it.vis, &it.attrs) => (it.fields.iter())
            .filter(|field| is_public(&field.vis, &field.attrs))
            .flat_map(|field| &field.ident)
            .collect(),
        Item::Trait(it) if it.ident == name => (it.items.iter())
            .filter_map(|each| match each {
                TraitItem::Fn(it) if !is_hidden(&it.attrs) => Some(&it.sig.ident),
                _ => None,
            })
            .collect(),
        _ => Vec::new(),
    };
    methods.iter().map(|method| format!("{name}::{method}")).collect()
}

/// Each as `Type::method`, `Type::field` or `function`, with those of the types that the crates take from their siblings.
pub(crate) fn public_calls(crates: &[&str]) -> BTreeSet<String> {
    let exports = |krate: &str| {
        exports_of(&items(&folder_of(krate).join("lib.rs")), &folder_of(krate), krate)
    };
    let mut pending = Vec::from_iter(crates.iter().flat_map(|krate| exports(krate)));
    assert!(
        pending.iter().all(|(name, _)| name != "*"),
        "export each item by name, so that this test sees it"
    );
    let (mut parsed, mut seen, mut calls) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
    while let Some((name, krate)) = pending.pop() {
        if seen.insert((name.clone(), krate.clone())) {
            let (exported, all) = parsed
                .entry(krate.clone())
                .or_insert_with(|| (exports(&krate), all_items(&folder_of(&krate))));
            // That crate may in turn have it from another.
            pending.extend(exported.iter().filter(|(each, _)| *each == name).cloned());
            calls.extend(all.iter().flat_map(|item| calls_in(item, &name)));
        }
    }
    calls
}
