//! Which built-in entries a settings or creature file inherits.

use toml::de::DeValue;

use super::v1::names::{NamedTable, TABLES};
use crate::{
    Result,
    config::{Document, Text},
};

/// The defaults that fill in whatever `file` leaves out.
///
/// Stored settings have none: a saved world runs with exactly the entries that it was saved with.
/// For any other file they are `built_in`, less the entries that the file defines afresh.
pub fn defaults_for<'a>(file: &Document<'_>, built_in: &'a Text) -> Result<Option<Document<'a>>> {
    if file.is_stored {
        return Ok(None);
    }
    // The built-in text is this release's, or one whose version was checked when it was stored.
    let mut defaults = built_in.parse(u32::MAX)?;
    for table in TABLES {
        let Some(DeValue::Table(own)) = file.table.get(table.key).map(|own| own.get_ref()) else {
            continue;
        };
        for (name, entry) in own {
            if !is_users_own(table, name.get_ref(), entry.get_ref()) {
                continue;
            }
            for key in table.companions.split_whitespace().chain([table.key]) {
                if let Some(DeValue::Table(all)) = defaults.table.get_mut(key).map(|v| v.get_mut())
                {
                    all.remove(name.get_ref().as_ref());
                }
            }
        }
    }
    Ok(Some(defaults))
}

/// Whether release 1 had a built-in entry of this name. Any other name may be a user's own word.
pub fn release_1_shipped(table: &str, name: &str) -> bool {
    TABLES
        .iter()
        .any(|each| each.key == table && each.shipped.split_whitespace().any(|n| n == name))
}

/// Whether release 1 would have read this as a new entry. A file's `version` is optional, so only
/// its content can tell.
fn is_users_own(table: &NamedTable, name: &str, entry: &DeValue<'_>) -> bool {
    let has = |key: &str| entry.get(key).is_some();
    !release_1_shipped(table.key, name)
        && table.required.split_whitespace().all(has)
        && (table.one_of.is_empty() || table.one_of.split_whitespace().any(has))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATER_RELEASE: &str = "[drugs]\n\
        painkiller = { duration_s = 60, pain_relief = 0.7, onset_s = 9 }\n\
        adrenaline = { duration_s = 60, pulse = 1, onset_s = 9 }\n\
        [parts]\nliver = { volume_ml = 1, layers = [], onset_s = 9 }\n\
        [rig]\nliver = { onset_s = 9 }";

    /// Whether the entry ends up with the built-in one's `onset_s`.
    fn inherits(file: &str, table: &str, name: &str) -> bool {
        let [file, built_in] =
            [file, LATER_RELEASE].map(|text| Text::new(text.as_bytes()).unwrap());
        let file = file.parse(1).unwrap();
        let defaults = defaults_for(&file, &built_in).unwrap();
        let entries: toml::Table = file.require(table, defaults.as_ref()).unwrap();
        entries.get(name).is_some_and(|entry| entry.get("onset_s").is_some())
    }

    #[test]
    fn only_a_complete_entry_under_a_later_name_replaces_the_built_in_one() {
        for (file, table, name, expected) in [
            ("", "drugs", "adrenaline", true),
            ("drugs.adrenaline = { duration_s = 5, pulse = 2 }", "drugs", "adrenaline", false),
            ("drugs.adrenaline = { pulse = 2 }", "drugs", "adrenaline", true),
            ("drugs.adrenaline = { duration_s = 5 }", "drugs", "adrenaline", true),
            ("drugs.painkiller = { duration_s = 5, pulse = 2 }", "drugs", "painkiller", true),
            ("parts.liver = { volume_ml = 2, layers = [] }", "parts", "liver", false),
            ("parts.liver = { volume_ml = 2, layers = [] }", "rig", "liver", false),
            ("parts.liver = { volume_ml = 2 }", "rig", "liver", true),
        ] {
            assert_eq!(inherits(file, table, name), expected, "{file}");
        }
    }
}
