//! The code in each guide is the example that is tested.

use std::fs;

#[test]
fn each_guide_holds_its_example_whole() {
    let read = |path: &str| fs::read_to_string(format!("../../{path}")).unwrap();
    for (guide, example) in [
        ("docs/c.md", "crates/woundline-ffi/examples/mine.c"),
        ("docs/unity.md", "bindings/unity/package/Samples~/Mine/Mine.cs"),
        ("docs/unity.md", "bindings/unity/examples/Hitscan.cs"),
        ("docs/bevy.md", "bindings/bevy/examples/mine.rs"),
        ("docs/unity.md", "bindings/unity/package/Samples~/Grenade/Grenade.cs"),
        ("docs/bevy.md", "bindings/bevy/examples/grenade/main.rs"),
        ("docs/godot.md", "bindings/godot/demos/room/room.gd"),
        ("docs/web.md", "bindings/web/examples/grenade.js"),
    ] {
        assert!(
            read(guide).contains(&format!("\n{}```", read(example))),
            "{guide} differs from {example}"
        );
    }
}
