//! Checks that C and C# can do all that Rust can.
//!
//! A call or a field `Server::kick` needs `wl_server_kick`, or a member `WlServer.kick`. One with another
//! counterpart is listed in `counterparts.txt`, and one with none in [`RUST_ONLY`].

mod c_api;
mod rust_api;
mod source;

use std::collections::BTreeSet;

use c_api::{CApi, CSharp};
use heck::{ToPascalCase, ToSnakeCase};

/// The crates whose exports C must have.
const CRATES: &[&str] = &["woundline", "woundline_body", "woundline_net"];

/// The calls that C has no need of, with the reasons. A `*` stands for any text. Keep it short.
const RUST_ONLY: &[(&str, &str)] = &[
    (
        "Hit::* Detonation::* Fired::* BulletImpact::* TileDamage::* LevelDamage::*",
        "C has the fields that an event's description lists, as JSON does",
    ),
    (
        "*::register_effect EffectStep::*",
        "an effect's code is a callback, which IL2CPP restricts and which could not be held to the same bits",
    ),
    ("Settings::with*", "C gives settings as TOML, which has a key for each"),
    (
        "SimdLevel::* World::simd_level World::set_simd_level",
        "they change no result, and are for tests and benchmarks",
    ),
    (
        "Geometry::* Geometry3d::* VoxelBox::between Harm::scaled MaterialKind::is_solid TileRect::between",
        "arithmetic on a value whose members C has",
    ),
    (
        "Name::* *Id::* Mode::name Role::name Posture::name Side::name Breathing::name DeathCause::name ArmourFate::name ShardState::name SourceKind::name",
        "conversions: in C a name is text, and an id or an enum is a number",
    ),
];

/// What C has and C# does not use, with the reasons.
const C_ONLY: &[(&str, &str)] =
    &[("wl_world_events wl_world_names", "C# calls the same function on the world's bodies")];

fn is_match(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let Some(name) = name.strip_prefix(start) else { return false };
    (0..=name.len()).any(|skipped| is_match(rest, &name[skipped..]))
}

/// Removes the names that a list excuses. An entry that excuses nothing is out of date.
fn excuse(missing: &mut BTreeSet<String>, list: &[(&str, &str)]) {
    for pattern in list.iter().flat_map(|(patterns, _)| patterns.split_whitespace()) {
        let before = missing.len();
        missing.retain(|name| !is_match(pattern, name));
        assert!(missing.len() < before, "`{pattern}` needs no excuse; take it off the list");
    }
}

/// Whether C has `Type::call` as `wl_type_call` or `WlType.call`, or after one of these prefixes.
fn has_counterpart_by_name(c: &CApi, call: &str, prefixes: &[(&str, &str)]) -> bool {
    let Some((of, name)) = call.split_once("::") else { return c.has(&format!("wl_{call}")) };
    let usual = [format!("wl_{}_", of.to_snake_case()), format!("Wl{of}.")];
    let listed = prefixes.iter().filter(|(each, _)| *each == of).map(|(_, prefix)| *prefix);
    usual.iter().map(String::as_str).chain(listed).any(|prefix| match name {
        // A plain struct is made by filling it in.
        "new" if prefix.ends_with('.') => c.members.iter().any(|each| each.starts_with(prefix)),
        _ => {
            c.has(&format!("{prefix}{name}"))
                || c.has(&format!("{prefix}{}", name.to_pascal_case()))
        }
    })
}

fn missing_from_c(calls: BTreeSet<String>, c: &CApi, table: &str) -> BTreeSet<String> {
    let lines =
        (1..).zip(table.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let entries = lines.flat_map(|(number, line)| {
        let place = format!("counterparts.txt, line {number}");
        let (calls, counterpart) = line
            .split_once(" = ")
            .unwrap_or_else(|| panic!("{place}: write `Type::call = counterpart`"));
        calls.split_whitespace().map(move |call| (place.clone(), call, counterpart))
    });
    let (types, single): (Vec<_>, Vec<_>) = entries.partition(|(_, call, _)| call.ends_with("::*"));
    let prefixes = Vec::from_iter(
        types
            .iter()
            .map(|(_, of, prefix)| (of.trim_end_matches("::*"), prefix.trim_end_matches('*'))),
    );
    let mut missing = calls;
    // An entry comes before the names, since a match of those may be by chance.
    for (place, call, counterpart) in single {
        assert!(c.has(counterpart), "{place}: C has no `{counterpart}`");
        assert!(missing.remove(call), "{place}: `{call}` is not public, or is listed twice");
    }
    missing.retain(|call| !has_counterpart_by_name(c, call, &prefixes));
    missing
}

#[test]
fn c_has_every_public_call() {
    let calls = rust_api::public_calls(CRATES);
    // One call of each way of exporting, so that the search cannot go blind unnoticed.
    for call in [
        "self_test",
        "World::step",
        "Console::run",
        "Terrain::cast_ray",
        "Error::kind",
        "Files::read",
        "PartInfo::damage",
    ] {
        assert!(calls.contains(call), "the search has missed `{call}`");
    }
    assert!(
        !calls.contains("Bodies::part_ref") && !calls.contains("Bodies::copy_from"),
        "hidden calls are no API"
    );
    let mut missing = missing_from_c(calls, &CApi::read(), include_str!("counterparts.txt"));
    excuse(&mut missing, RUST_ONLY);
    assert!(
        missing.is_empty(),
        "C lacks these; see \"Adding a public call\" in CONTRIBUTING.md:\n{missing:#?}"
    );
}

#[test]
fn c_sharp_uses_every_function_and_member_of_c() {
    let (c, c_sharp) = (CApi::read(), CSharp::read());
    let all = c.functions.iter().chain(&c.members);
    let mut missing = BTreeSet::from_iter(all.filter(|name| !c_sharp.uses(name)).cloned());
    excuse(&mut missing, C_ONLY);
    assert!(missing.is_empty(), "wrap these in bindings/unity/package/Runtime/Core:\n{missing:#?}");
}

#[test]
fn a_call_without_a_counterpart_is_noticed() {
    let calls =
        ["World::step", "World::teleport", "World::sever", "Server::levitate"].map(String::from);
    let missing = missing_from_c(
        calls.into(),
        &CApi::read(),
        "World::teleport = wl_bodies_move\nWorld::* = wl_bodies_*",
    );
    assert_eq!(Vec::from_iter(missing), ["Server::levitate"]);
    assert!(!CSharp::read().uses("wl_server_levitate") && !CSharp::read().uses("WlShot.levitates"));
}
