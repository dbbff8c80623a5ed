//! Comparing two worlds' settings, to tell a client how its own differ from a server's.

use super::Settings;

/// Each setting that affects the simulation and differs, as its key with the two values. The seed
/// is left out, since the server chooses it.
pub fn differences(ours: &Settings, theirs: &Settings) -> Vec<[String; 3]> {
    let [ours, theirs] = [ours, theirs].map(|settings| {
        let mut table: toml::Table =
            settings.clone().with_seed(0).to_toml().parse().expect("settings write valid TOML");
        table.retain(|key, _| !woundline_fx::SECTIONS.contains(&key));
        toml::Value::Table(table)
    });
    let mut found = Vec::new();
    compare("", Some(&ours), Some(&theirs), &mut found);
    found
}

fn compare(
    path: &str,
    ours: Option<&toml::Value>,
    theirs: Option<&toml::Value>,
    found: &mut Vec<[String; 3]>,
) {
    use toml::Value::Table;
    if let (Some(Table(ours)), Some(Table(theirs))) = (ours, theirs) {
        for key in ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(*key))) {
            compare(
                format!("{path}.{key}").trim_start_matches('.'),
                ours.get(key),
                theirs.get(key),
                found,
            );
        }
    } else if ours != theirs {
        let [ours, theirs] = [ours, theirs].map(|value| match value {
            None => String::from("missing"),
            Some(Table(_)) => String::from("present"),
            Some(value) => value.to_string(),
        });
        found.push([path.to_owned(), ours, theirs]);
    }
}
