//! Tiled's JSON files, alone and mixed with XML.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::maps::{csv, layer, letters, load, property, tmx, zlib};

/// A map of 3 x 2 tiles. Its keys are sorted, as Tiled's are, so `tilesets` comes after `layers`.
fn tmj(tileset: &str, layers: Value) -> String {
    let map = json!({
        "height": 2, "infinite": false, "layers": layers, "orientation": "orthogonal",
        "properties": [{"name": "tint", "type": "color", "value": ""}, {"name": "x", "type": "class", "value": {"a": [1]}}],
        "tileheight": 8, "tilesets": [{"firstgid": 1, "source": tileset}], "tilewidth": 8, "type": "map", "width": 3,
    });
    format!("{map:#}")
}

fn ground() -> Value {
    json!({"data": [1.0, 0, 0, 0, 2, 0x8000_0001_u32], "height": 2, "name": "l", "type": "tilelayer", "width": 3})
}

const TSJ: &str = r#"{"name": "t", "tiles": [{"id": 1, "properties": [{"name": "material", "type": "string", "value": "glass"}]}],
    "tilewidth": 8, "type": "tileset"}"#;

#[test]
fn any_mix_of_xml_and_json_gives_the_same_world() {
    let tsx = format!("<tileset><tile id='1'>{}</tile></tileset>", property("material", "glass"));
    let old_tsj = r#"{"tileproperties": {"1": {"material": "glass"}}, "tiles": {"1": {"terrain": [0]}}, "tilewidth": 8}"#;
    let tx = "<template><object name='Gate'><point/></object></template>";
    let tj = r#"{"object": {"name": "Gate", "point": true}, "type": "template"}"#;
    let objects =
        json!({"objects": [{"template": "gate", "x": 12.5, "y": 4}], "type": "objectgroup"});
    let json_map = tmj(
        "t.tsx",
        json!([{"layers": [ground(), objects], "offsety": 2, "type": "group"}, {"type": "imagelayer"}]),
    );
    let xml_map = tmx(&format!(
        "<group offsety='2'>{}<objectgroup><object template='gate' x='12.5' y='4'/></objectgroup></group>",
        layer("", &csv("1,0,0,0,2,1"))
    ));
    for map in [&xml_map, &json_map, &format!("\u{FEFF}{}", json_map.replace('\n', "\r\n"))] {
        for tileset in [&tsx, TSJ, old_tsj] {
            for template in [tx, tj] {
                let (world, warnings) =
                    load(&[("m", map), ("t.tsx", tileset), ("gate", template)]).unwrap();
                assert_eq!(
                    (letters(&world).as_str(), warnings),
                    ("raaagr", Vec::new()),
                    "{map}{tileset}"
                );
                assert_eq!(world.place("gate"), Ok([1.5625, 1.25]));
            }
        }
    }
}

#[test]
fn json_has_packed_layers_classes_decoration_and_chunks() {
    let picture = |map: &str| letters(&load(&[("m.tmj", map), ("t.tsj", TSJ)]).unwrap().0);
    let mut packed = ground();
    let bytes = [1_u32, 0, 0, 0, 2, 1].map(u32::to_le_bytes).concat();
    (packed["encoding"], packed["class"]) = ("base64".into(), "Sand".into());
    for (compression, data) in [("", bytes.clone()), ("zlib", zlib(&bytes))] {
        (packed["compression"], packed["data"]) =
            (compression.into(), STANDARD.encode(data).into());
        let mut backdrop = ground();
        backdrop["properties"] = json!([{"name": "decoration", "type": "bool", "value": true}]);
        assert_eq!(picture(&tmj("t.tsj", json!([packed, backdrop]))), "saaags");
    }
    let chunks = json!([{"chunks": [{"data": [2, 1], "height": 1, "width": 2, "x": -16, "y": 0}], "type": "tilelayer"}]);
    let infinite = tmj("t.tsj", chunks).replace("\"infinite\": false", "\"infinite\": true");
    assert_eq!(picture(&infinite), format!("gr{}", "a".repeat(254)));
}

#[test]
fn bad_json_is_refused_with_its_line_and_cause() {
    let good = tmj("t.tsj", json!([ground()]));
    let line_of = |text: &str| good.lines().position(|line| line.contains(text)).unwrap() + 1;
    let nested = format!("{}{}", r#"{"layers": ["#.repeat(10_000), "]}".repeat(10_000));
    for (map, cause) in [
        (
            good.replace("orthogonal", "hexagonal"),
            format!("m.tmj, line {}: the orientation `hexagonal`", line_of("orthogonal")),
        ),
        (
            good.replace("2147483649", "-1"),
            format!("line {}: this is not valid JSON", line_of("2147483649")),
        ),
        (
            good.replace("2147483649", "1, 1"),
            format!("line {}: the layer's data should hold 6", line_of("data")),
        ),
        (good.replace("\"tilewidth\": 8,", ""), String::from("the map has no `tilewidth`")),
        (good.replace("t.tsj", "m.tmj"), String::from("this is a map, and not a tileset")),
        (good[..good.len() / 2].to_owned(), String::from("cut off")),
        (
            tmj(
                "t.tsj",
                json!([{"objects": [{"name": "a", "point": true, "x": null}], "type": "objectgroup"}]),
            ),
            String::from("`x` must be a number, not `null`"),
        ),
        (TSJ.to_owned(), String::from("this is a tileset, and not a map")),
        (String::from("{}"), String::from("file of another program")),
        (String::new(), String::from("neither XML nor JSON")),
        (nested, String::from("recursion limit")),
    ] {
        let error = load(&[("m.tmj", &map), ("t.tsj", TSJ)]).unwrap_err().to_string();
        assert!(error.contains(&cause), "{cause}: {error}");
    }
}
