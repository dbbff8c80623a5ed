//! Levels from glTF, OBJ, MagicaVoxel and Tiled files.

use std::{env, fs};

use woundline::*;

fn load(name: &str, file: &[u8]) -> Result<World> {
    let (map, mut world) =
        (Map3d::from_file(name, |_| Ok(file.to_vec()))?, World::new(&Settings::default())?);
    world.load_map_3d(&map).map(|()| world)
}

fn why(name: &str, file: &[u8]) -> String {
    load(name, file).map(drop).unwrap_err().to_string()
}

/// A triangle of planks on the floor, under a node that is raised by 2 m.
fn glb(corner: f32, index: u16, more: &str) -> Vec<u8> {
    let mut json = format!(
        r#"{{"asset":{{"version":"2.0"}},{more}"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0,"translation":[0,2,0]}}],
        "materials":[{{"name":"Plank.001"}}],"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1,"material":0}}]}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[4,0,4]}},
        {{"bufferView":1,"componentType":5123,"count":3,"type":"SCALAR"}}],
        "bufferViews":[{{"buffer":0,"byteLength":36}},{{"buffer":0,"byteOffset":36,"byteLength":6}}],"buffers":[{{"byteLength":44}}]}}"#
    );
    json += &" ".repeat(json.len().next_multiple_of(4) - json.len());
    let mut data = [0.0, 0.0, 0.0, corner, 0.0, 0.0, 0.0, 0.0, 4.0].map(f32::to_le_bytes).concat();
    data.extend([0, 1, index, 0].map(u16::to_le_bytes).concat());
    let word = |number: usize| (number as u32).to_le_bytes();
    let parts: [&[u8]; 9] = [
        b"glTF",
        &word(2),
        &word(28 + json.len() + 44),
        &word(json.len()),
        b"JSON",
        json.as_bytes(),
        &word(44),
        b"BIN\0",
        &data,
    ];
    parts.concat()
}

/// Two voxels, one on the other, in a model of 2 by 3 by 4 with z up.
fn vox() -> Vec<u8> {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let parts: [&[u8]; 9] = [
        b"VOX ",
        &words(&[150]),
        b"MAIN",
        &words(&[0, 48]),
        b"SIZE",
        &words(&[12, 0, 2, 3, 4]),
        b"XYZI",
        &words(&[12, 0, 2]),
        &[0, 0, 0, 1, 0, 0, 1, 1],
    ];
    parts.concat()
}

const OBJ: &str = "usemtl plank\nv 0 2 0\nv 4 2 0\nv 4 2 4\nv 0 2 4\nf 1/1 2/2 3/3 4/4\n";

#[test]
fn a_mesh_keeps_its_place_and_its_material() {
    let windows = format!("\u{feff}{}", OBJ.replace('\n', "\r\n"));
    for (name, file) in
        [("a.glb", glb(4.0, 2, "")), ("a.obj", OBJ.into()), ("A.OBJ", windows.into())]
    {
        let world = load(name, &file).unwrap();
        let level = world.level().unwrap();
        let hit = level.cast_ray([1.0, 4.0, 1.0], [1.0, 0.0, 1.0]).unwrap().unwrap();
        assert_eq!(
            (hit.fraction, hit.material),
            (0.5, level.material_id("plank").unwrap()),
            "{name}"
        );
    }
}

#[test]
fn a_voxel_model_is_turned_so_that_y_is_up() {
    let world = load("a.vox", &vox()).unwrap();
    let level = world.level().unwrap();
    assert_eq!((level.grid_size(), level.solid_voxels()), ([2, 4, 3], 2));
    let concrete = Tile::new(level.material_id("concrete").unwrap());
    assert_eq!(level.voxel([0, 1, 2]), Some(concrete));
}

#[test]
fn a_floor_plan_stands_each_tile_to_its_height() {
    let file = "<map version='1.10' orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='2' columns='2'><tile id='0' type='rock'/>
        <tile id='1' type='sand'><properties><property name='height' type='float' value='0.9'/></properties></tile></tileset>
        <layer id='1' name='a' width='2' height='1'><data encoding='csv'>1,2</data></layer></map>";
    let (map, mut world) = (
        Map::from_tiled("a.tmx", |_| Ok(file.into())).unwrap(),
        World::new(&Settings::default()).unwrap(),
    );
    world.load_map_3d(&Map3d::from_floor_plan(&map)).unwrap();
    for (x, height) in [(0.2, 2.7), (0.7, 0.9)] {
        let top = world.level().unwrap().cast_ray([x, 9.0, 0.2], [x, -1.0, 0.2]).unwrap().unwrap();
        assert!((top.point[1] - height).abs() < 0.01, "{top:?}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let draco = r#""extensionsUsed":["KHR_draco_mesh_compression"],"extensionsRequired":["KHR_draco_mesh_compression"],"#;
    for (name, file, cause) in [
        ("a.glb", glb(f32::NAN, 2, ""), "NaN"),
        ("a.glb", glb(4.0, 9, ""), "index 9"),
        ("a.glb", glb(4.0, 2, draco), "KHR_draco_mesh_compression"),
        ("a.obj", OBJ.replace("v 4 2 0", "v nan 2 0").into(), "finite"),
        ("a.obj", OBJ.replace("4/4", "5").into(), "index"),
        ("a.obj", "# nothing".into(), "no triangles"),
        ("a.fbx", Vec::new(), ".glb"),
    ] {
        assert!(why(name, &file).contains(cause), "{}", why(name, &file));
    }
    for (name, file) in [("a.glb", glb(4.0, 2, "")), ("a.vox", vox())] {
        (0..file.len()).for_each(|length| assert!(why(name, &file[..length]).contains(name)));
    }
}

#[test]
#[ignore = "it needs the public levels, in the folder that TEST_LEVELS names"]
fn public_levels_have_their_known_counts() {
    let folder = env::var("TEST_LEVELS").unwrap();
    for (name, counts) in [
        ("zdm2/zdm2.glb", (58_772, 0)),
        ("recast/dungeon.obj", (10_133, 0)),
        ("voxels/obj_house4.vox", (0, 180_202)),
        ("voxels/scene_riot.vox", (0, 163_171)),
    ] {
        let world = load(name, &fs::read(format!("{folder}/{name}")).unwrap()).unwrap();
        assert_eq!(
            (world.level().unwrap().triangles(), world.level().unwrap().solid_voxels()),
            counts,
            "{name}"
        );
    }
}

#[test]
fn a_backslash_continues_a_line_of_an_obj_file() {
    let plain = load("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3").unwrap();
    let broken = b"# from C:\\\nv 0 0 0\nv 1 \\\r\n 0 0\nv 0 0 1\nf 1\\\n2 \\ \n3\\";
    assert_eq!(load("a.obj", broken).unwrap().hash(), plain.hash());
}
