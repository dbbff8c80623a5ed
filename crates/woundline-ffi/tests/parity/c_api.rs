//! Lists what C has, and finds which of that C# uses.

use std::collections::BTreeSet;

use syn::Item;

use crate::source::{all_items, files, is_public, read};

/// Read from this crate's source, which the test `generated` holds equal to the header.
#[derive(Default)]
pub(crate) struct CApi {
    /// Each as `wl_world_step`.
    pub(crate) functions: BTreeSet<String>,
    /// Each as `WlShot.range`.
    pub(crate) members: BTreeSet<String>,
    /// Each type as `WlShot`, and each value as `WlShotFlags.AsMetal`. C# gets every enum by itself.
    others: BTreeSet<String>,
}

impl CApi {
    pub(crate) fn read() -> Self {
        let mut api = Self::default();
        for item in all_items("src".as_ref()) {
            match item {
                Item::Fn(it) if it.sig.abi.is_some() => {
                    _ = api.functions.insert(it.sig.ident.to_string())
                }
                Item::Struct(it) if is_public(&it.vis, &it.attrs) => {
                    let public = it.fields.iter().filter(|each| is_public(&each.vis, &each.attrs));
                    api.members.extend(
                        public
                            .flat_map(|each| &each.ident)
                            .map(|name| format!("{}.{name}", it.ident)),
                    );
                    api.others.insert(it.ident.to_string());
                }
                Item::Enum(it) if is_public(&it.vis, &it.attrs) => {
                    api.others.extend(
                        it.variants.iter().map(|each| format!("{}.{}", it.ident, each.ident)),
                    );
                    api.others.insert(it.ident.to_string());
                }
                _ => {}
            }
        }
        api
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        [&self.functions, &self.members, &self.others].iter().any(|set| set.contains(name))
    }
}

/// The words of each file that wraps the native declarations, without its comments.
pub(crate) struct CSharp(Vec<BTreeSet<String>>);

impl CSharp {
    pub(crate) fn read() -> Self {
        let all = files("../../bindings/unity/package/Runtime/Core".as_ref(), "cs");
        let words = all.iter().filter(|path| !path.ends_with("Native.g.cs")).map(|path| {
            let code = read(path);
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            lines
                .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
                .map(String::from)
                .collect()
        });
        Self(words.collect())
    }

    /// Whether a file calls this function, or names this member along with its struct. A wrapper
    /// may name the struct as its own, without the `Wl`.
    pub(crate) fn uses(&self, name: &str) -> bool {
        self.0.iter().any(|words| match name.split_once('.') {
            Some(("WlEvent", member)) => words.contains("WorldEvent") && words.contains(member),
            Some((of, member)) => {
                (words.contains(of) || words.contains(&of[2..])) && words.contains(member)
            }
            None => words.contains(name),
        })
    }
}
