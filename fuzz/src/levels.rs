//! 3D levels. The first byte of an input picks the format.

use woundline::{Explosion, Map3d};

use crate::scene;

const NAMES: [&str; 4] = ["a.obj", "a.gltf", "a.glb", "a.vox"];

const GLTF: &str = r#"{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[{"children":[1,2],"rotation":[0,0.6,0,0.8],"scale":[2,1,2]},{"mesh":0,"translation":[0,2,0]},{"name":"spawn"}],
"materials":[{"name":"Plank"}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"material":0,"mode":4}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[4,0,4]},
{"bufferView":1,"componentType":5123,"count":3,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":12},{"buffer":0,"byteOffset":36,"byteLength":6}],"buffers":[{"byteLength":44URI}]}"#;

fn words(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|word| (*word as u32).to_le_bytes()).collect()
}

fn buffer() -> Vec<u8> {
    [
        [0., 0., 0., 4., 0., 0., 0., 0., 4.].map(f32::to_le_bytes).concat(),
        vec![0, 0, 1, 0, 2, 0, 0, 0],
    ]
    .concat()
}

fn chunk(name: &[u8], contents: &[u8]) -> Vec<u8> {
    [name, &words(&[contents.len(), 0]), contents].concat()
}

pub fn seeds() -> Vec<Vec<u8>> {
    let json = format!("{:1000}", GLTF.replace("URI", ""));
    let glb = [
        b"glTF".as_slice(),
        &words(&[2, 1072, 1000]),
        b"JSON",
        json.as_bytes(),
        &words(&[44]),
        b"BIN\0",
        &buffer(),
    ]
    .concat();
    let model =
        [chunk(b"SIZE", &words(&[2, 3, 4])), chunk(b"XYZI", &[2, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1])]
            .concat();
    let frame = [words(&[1, 2]), b"_t".to_vec(), words(&[5]), b"1 2 3".to_vec()].concat();
    let transform = chunk(b"nTRN", &[words(&[0, 0, 1, u32::MAX as usize, 0, 1]), frame].concat());
    let scene = [model.clone(), transform, chunk(b"nSHP", &words(&[1, 0, 1, 0, 0]))].concat();
    let vox = |chunks: Vec<u8>| {
        [b"VOX ".as_slice(), &words(&[150]), b"MAIN", &words(&[0, chunks.len()]), &chunks].concat()
    };
    let files = [
        (0, include_bytes!("../../scenarios/maps/house.obj").to_vec()),
        (1, GLTF.replace("URI", r#","uri":"a%20b.bin""#).into_bytes()),
        (2, glb),
        (3, vox(model)),
        (3, vox(scene)),
    ];
    files.into_iter().map(|(format, file)| [vec![format], file].concat()).collect()
}

pub fn run(input: &[u8]) {
    let Some((format, file)) = input.split_first() else { return };
    let name = NAMES[usize::from(*format) % NAMES.len()];
    let Ok(map) =
        Map3d::from_file(name, |path| Ok(if path == name { file.to_vec() } else { buffer() }))
    else {
        return;
    };
    let mut world = scene::empty();
    let before = world.hash();
    if world.load_map_3d(&map).is_err() {
        return assert_eq!(world.hash(), before, "a refused level has changed the world");
    }
    map.warnings(&world).unwrap();
    world.explode(Explosion::new_3d("grenade", [0.3, 0.6, 0.3])).unwrap();
    (0..5).for_each(|_| world.step());
    scene::empty().load(&world.save().unwrap()).unwrap();
}
