//! Reading maps made in Tiled.

use std::io::{ErrorKind::NotFound, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use woundline::{console::*, *};

const TILESET: &str = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="4">
<image source="t.png" width="32" height="8"/>
<tile id="1"><properties><property name="Material" value=" Glass"/></properties></tile>
</tileset>"#;

/// A map of 3 x 2 tiles, in which tile 1 has no material and tile 2 is glass.
pub(crate) fn tmx(layers: &str) -> String {
    format!(
        "<map version=\"1.10\" orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\">\n\
         <tileset firstgid=\"1\" source=\"t.tsx\"/>\n{layers}</map>"
    )
}

pub(crate) fn layer(properties: &str, data: &str) -> String {
    format!(r#"<layer name="l" width="3" height="2">{properties}{data}</layer>"#)
}

pub(crate) fn csv(cells: &str) -> String {
    format!(r#"<data encoding="csv">{cells}</data>"#)
}

pub(crate) fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    format!(r#"<data encoding="base64" {compression}>{}</data>"#, STANDARD.encode(bytes))
}

fn run(map: &str, commands: &str) -> Result<World> {
    let files = |path: &str| match path {
        "maps/m.tmx" => Ok(map.into()),
        "maps/t.tsx" => Ok(TILESET.into()),
        _ => Err(NotFound.into()),
    };
    let (mut world, mut console) = (World::new(&Settings::default())?, Console::new());
    for command in Script::parse(&world, format!("map maps/m.tmx\n{commands}"), files)?.commands() {
        console.run(&mut world, command)?;
    }
    Ok(world)
}

/// The first letter of each material, from the top left.
fn picture(map: &str) -> String {
    letters(&run(map, "").unwrap())
}

pub(crate) fn letters(world: &World) -> String {
    let terrain = world.terrain().unwrap();
    let [width, height] = terrain.size();
    let tiles = (0..height).rev().flat_map(|y| (0..width).map(move |x| [x, y]));
    tiles
        .map(|at| &terrain.materials()[terrain.tile(at).unwrap().material.index()].name[..1])
        .collect()
}

/// Reads the first of some files, and returns its world and its warnings.
pub(crate) fn load(files: &[(&str, &str)]) -> Result<(World, Vec<String>)> {
    let read = |path: &str| {
        files
            .iter()
            .find(|(name, _)| *name == path)
            .map(|(_, text)| (*text).into())
            .ok_or(NotFound.into())
    };
    let (map, mut world) = (Map::from_tiled(files[0].0, read)?, World::new(&Settings::default())?);
    world.load_map(&map)?;
    let warnings = map.warnings(world.terrain()?)?;
    Ok((world, warnings.iter().map(Error::to_string).collect()))
}

/// The picture and the warnings of a map, with `TILESET` changed as `edit` says.
fn with_tileset(map: &str, edit: [&str; 2]) -> (String, Vec<String>) {
    assert!(TILESET.contains(edit[0]));
    let (world, warnings) =
        load(&[("m.tmx", map), ("t.tsx", &TILESET.replacen(edit[0], edit[1], 1))]).unwrap();
    (letters(&world), warnings)
}

#[test]
fn content_that_is_never_used_neither_refuses_a_map_nor_warns() {
    let ground = layer("", &csv("0,0,0,1,1,2"));
    let clean = (String::from("aaarrg"), Vec::new());
    let embedded = "<image format='png'><data encoding='base64'>AAAA</data></image>";
    for extra in [
        "<properties><property name='tint' type='color' value=''/></properties>",
        "<properties><property name='later' type='matrix' value='?'/></properties>",
        &format!("<imagelayer name='sky' offsetx='far'>{embedded}</imagelayer>"),
        "<imagelayer><image source='sky.png'/></imagelayer>",
        "<tileset firstgid='5' source=':/automap-tiles.tsx'/>",
        "<tileset firstgid='5' source='lost.tsx'/>",
        "<editorsettings><export target='x' format='lua'/></editorsettings>",
        "<layer class='Decoration' width='9'><data encoding='rot13'>?</data></layer>",
        "<objectgroup class='decoration'><object template='lost.tx'/></objectgroup>",
        &layer("", &csv("0,0,0,0,0,0")).replace("name", "offsetx='40' parallaxx='2' name"),
    ] {
        assert_eq!(with_tileset(&tmx(&format!("{extra}{ground}")), ["", ""]), clean, "{extra}");
    }
    for edit in [
        [r#" tilecount="4" columns="4""#, ""],
        [r#"tileheight="8" tilecount="4" columns="4""#, "tileheight='99' columns='0'"],
        [r#"<image source="t.png" width="32" height="8"/>"#, embedded],
        [
            "<tile ",
            "<wangsets><wangset><wangcornercolor/><wangtile wangid='0x10'/></wangset></wangsets><tile ",
        ],
        [
            "<tile ",
            "<tile id='3'><properties><property name='material' type='int' value='1'/></properties></tile><tile ",
        ],
        [
            "<properties>",
            "<objectgroup><object x='0' y='0' width='8' height='8'/></objectgroup><properties>",
        ],
    ] {
        assert_eq!(with_tileset(&tmx(&ground), edit), clean, "{edit:?}");
    }
}

#[test]
fn a_material_may_be_a_class_and_may_come_from_the_tileset_or_the_map() {
    let ground = layer("", &csv("0,0,0,1,1,2"));
    let classed = |class: &str| ground.replace("<layer", &format!("<layer class='{class}'"));
    let (ice, sand) = (property("material", "ice"), property("material", "sand"));
    let sandy = format!("{sand}<image");
    for (layers, edit, expected) in [
        (ice.clone() + &ground, ["", ""], "aaaiig"),
        (ice.clone() + &ground, ["<image", &sandy], "aaassg"),
        (ground.clone(), ["<tileset", "<tileset class='Dirt'"], "aaaddg"),
        (classed("Water"), ["<image", &sandy], "aaawwg"),
        (classed("Sheet Metal"), ["", ""], "aaassg"),
        (classed("Platforms"), ["<image", &sandy], "aaassg"),
        (classed("Water").replace("<data", &format!("{ice}<data")), ["", ""], "aaaiig"),
        (format!("<group class='ore'>{ground}</group>"), ["", ""], "aaaoog"),
        (classed("Water"), ["<tile ", "<tile id='0' type='metal'/><tile "], "aaammg"),
    ] {
        assert_eq!(
            with_tileset(&tmx(&layers), edit),
            (expected.to_owned(), Vec::new()),
            "{layers}"
        );
    }
}

#[test]
fn a_class_names_a_material_only_in_a_world_that_has_it() {
    let file = tmx(&layer("", &csv("0,0,0,1,1,1")).replace("<layer", "<layer class='Jelly'"));
    let read = |path: &str| Ok(if path == "m.tmx" { &file } else { TILESET }.into());
    let map = Map::from_tiled("m.tmx", read).unwrap();
    for (settings, expected) in
        [("", "aaarrr"), ("materials.jelly = { kind = 'liquid' }", "aaajjj")]
    {
        let mut world = World::new(&Settings::from_toml(settings).unwrap()).unwrap();
        world.load_map(&map).unwrap();
        assert_eq!(letters(&world), expected);
    }
}

#[test]
fn a_tile_or_tileset_of_decoration_leaves_the_layer_below() {
    let layers =
        layer(&property("material", "sand"), &csv("0,0,0,1,0,0")) + &layer("", &csv("1,0,0,1,1,2"));
    let decoration = property("decoration", "true");
    let tile = format!("<tile id='0'>{decoration}</tile><tile ");
    let map = tmx(&layers.replacen("0,0,0,1,0,0", "0,0,0,3,0,0", 1));
    assert_eq!(with_tileset(&map, ["<tile ", &tile]).0, "aaasag");
    let all_but_one =
        format!("{decoration}<tile id='2'>{}</tile><tile ", property("decoration", "false"));
    assert_eq!(with_tileset(&map, ["<tile ", &all_but_one]).0, "aaasaa");
}

#[test]
fn what_has_no_effect_gets_one_warning() {
    let ground = layer("", &csv("0,0,0,1,1,2"));
    let good = tmx(&ground);
    let with = |extra: &str| tmx(&format!("{ground}{extra}"));
    let keep = ["", ""];
    for (map, edit, expected) in [
        (tmx(""), keep, "`m.tmx` has no solid tile"),
        (tmx(&layer(&property("material", "water"), &csv("1,1,1,1,1,1"))), keep, "no solid tile"),
        (
            good.replace("<layer", "<layer parallaxx='0.5'"),
            keep,
            "line 3: the layer `l` has parallax",
        ),
        (tmx(&format!("<group parallaxy='2'>{ground}</group>")), keep, "has parallax"),
        (good.replace("tilewidth=\"8", "tilewidth=\"16"), keep, "16 x 8 pixels become squares"),
        (good.clone(), ["tileheight=\"8", "tileheight=\"24"], "larger than the map's cells"),
        (
            good.clone(),
            ["<properties>", "<objectgroup><object><polygon/></object></objectgroup><properties>"],
            "t.tsx, line 1: the tileset `t` has collision shapes",
        ),
        (
            with(&format!(
                "<properties><property name='physics' type='class'>{}</property></properties>",
                property("material", "ice")
            )),
            keep,
            "no effect inside the property `physics`",
        ),
        (good.clone(), ["Material", "materail"], "did you mean `material`?"),
        (with(&property("material", "snad")), keep, "the map: unknown material `snad`"),
        (
            with(&property("material", "1").replace("value", "type='int' value")),
            keep,
            "must be a string",
        ),
        (
            with("<objectgroup><object name='wall' width='8'/></objectgroup>"),
            keep,
            "the object `wall` is left out",
        ),
        (
            with("<objectgroup><object gid='1'/><object><point/></object></objectgroup>"),
            keep,
            "2 objects",
        ),
        (
            with(
                "<objectgroup><object name='x' template='lost.tx'><point/></object></objectgroup>",
            ),
            keep,
            "cannot read the template `lost.tx`",
        ),
        (
            with(&format!(
                "<tileset firstgid='5' source=':/automap-tiles.tsx'/>{}",
                layer("", &csv("5,0,0,0,0,0"))
            )),
            keep,
            "built-in tiles are no terrain",
        ),
    ] {
        let (_, warnings) = with_tileset(&map, edit);
        assert!(warnings.len() == 1 && warnings[0].contains(expected), "{expected}: {warnings:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let cells = [1, 0, 0, 0, 2, 0x8000_0001_u32];
    let bytes = cells.map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&bytes).unwrap();
    for data in [
        csv(&cells.map(|cell| cell.to_string()).join(",\r\n")),
        format!("<data>{}</data>", cells.map(|cell| format!("<tile gid=\"{cell}\"/>")).concat()),
        packed("", &bytes),
        packed("compression=\"zlib\"", &zlib(&bytes)),
        packed("compression=\"gzip\"", &gzip.finish().unwrap()),
        packed(
            "compression=\"zstd\"",
            &ruzstd::encoding::compress_to_vec(
                &bytes[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
        ),
    ] {
        assert_eq!(picture(&tmx(&layer("", &data))), "raaagr", "{data}");
    }
}

#[test]
fn a_material_comes_from_the_tile_then_the_layer_then_the_group_and_decoration_is_left_out() {
    let layers = [
        layer("", &csv("1,1,1,1,0,0")),
        format!("<group name=\"g\">{}", property("material", "sand")),
        layer("", &csv("0,1,0,0,0,0")),
        layer(&property("material", "metal"), &csv("0,0,1,2,0,0")),
        layer(&property("decoration", "true"), &csv("1,1,1,1,1,1")),
        String::from("</group>"),
    ];
    assert_eq!(picture(&tmx(&layers.concat())), "rsmgaa");
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let chunk = |x: i32| {
        format!(r#"<chunk x="{x}" y="-16" width="16" height="16">2{}</chunk>"#, ",0".repeat(255))
    };
    let map = tmx(&layer("", &csv(&(chunk(-16) + &chunk(16))))).replacen(
        "<map",
        "<map infinite=\"1\"",
        1,
    );
    assert_eq!(picture(&map), format!("g{}g{}", "a".repeat(31), "a".repeat(48 * 16 - 33)));
}

#[test]
fn a_named_point_serves_wherever_a_point_does() {
    let point =
        |name: &str| format!(r#"<object id="1" name="{name}" x="12" y="4"><point/></object>"#);
    let map = tmx(&format!(
        "<objectgroup>{}</objectgroup>",
        ["Player Start", "twin", "twin"].map(point).concat()
    ));
    let script = "spawn al @\nmove al @\ncursor @\nshrapnel_shot @\nshrapnel_debris @\nshrapnel_explode @ -e\n";
    let hash = |point: &str| run(&map, &script.replace('@', point)).unwrap().hash();
    assert_eq!(hash("player_start"), hash("1.5,1.5"));
    assert!(run(&map, "cursor twin").unwrap_err().message().contains("2 places called `twin`"));
    assert!(run(&map, "cursor player_strat").unwrap_err().message().contains("`player_start`?"));
}

#[test]
fn a_bad_map_is_refused_with_its_cause() {
    let good = tmx(&layer("", &csv("1,0,0,0,0,0")));
    let bomb = packed("compression=\"zlib\"", &zlib(&vec![0; 1 << 24]));
    for (map, cause) in [
        (
            good.replace("orthogonal", "isometric"),
            "maps/m.tmx, line 1: the orientation `isometric`",
        ),
        (good.replace("t.tsx", "lost.tsx"), "line 2: cannot read the tileset `maps/lost.tsx`"),
        (good.replace("width=\"3\"", "width=\"8193\""), "8192"),
        (good.replace("1,0,", "1,"), "line 3: the layer's data should hold 6 cells, and holds 5"),
        (good.replace("1,0,", "1,x,"), "the cell `x`"),
        (good.replace("</map>", ""), "cut off"),
        (good.replace("name=\"l\"", "name=\"l\" offsetx=\"4\""), "offset by half a tile"),
        (tmx(&layer("", &bomb)), "holds more"),
        (tmx(&layer("", &bomb).replace("data", "x:data")), "holds more"),
        (good.replace("width=\"3\"", "width=\"3\" x:width=\"9999\""), "8192"),
        (tmx(&"<tileset firstgid='9' tilecount='600000'/>".repeat(2)), "more than 1048576 tiles"),
        (tmx(&"<group>".repeat(10_000)), "nested"),
        (
            tmx(&layer(&property("material", "snad"), &csv("1,0,0,0,0,0"))),
            "the layer `l`: unknown material `snad`",
        ),
    ] {
        let error = run(&map, "").unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "reads Tiled's public test maps from the folder in TILED_TEST_MAPS"]
fn public_maps_have_the_counts_of_an_independent_decoder() {
    let folder = std::env::var("TILED_TEST_MAPS").unwrap();
    let solid_tiles = |name: &str| -> Result<u32> {
        let mut world = World::new(&Settings::default())?;
        world.load_map(&Map::from_tiled(&format!("{folder}/{name}.tmx"), |path| {
            std::fs::read(path)
        })?)?;
        Ok(world.terrain()?.solid_tiles())
    };
    for (name, count) in [
        ("tiled_csv", 161),
        ("tiled_base64", 161),
        ("tiled_base64_external", 161),
        ("tiled_base64_gzip", 161),
        ("tiled_base64_zlib", 161),
        ("tiled_base64_zstandard", 161),
        ("tiled_base64_zlib_infinite", 2304),
        ("tiled_flipped", 4),
        ("tiled_group_layers", 27),
        ("ldk_tiled_export", 12),
        ("folder/tiled_relative_paths", 256),
    ] {
        assert_eq!(solid_tiles(name), Ok(count), "{name}");
    }
    assert!(solid_tiles("tiled_oblique").unwrap_err().message().contains("`oblique`"));
}
