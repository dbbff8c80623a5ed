//! Targets for text files: scenarios, creatures, settings and maps.

use std::{fs, io, path::Path};

use woundline::{BodyDef, Creature, Explosion, Map, Settings, TileRect, World};

use crate::scene;

fn shipped(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

/// Splits a file into one seed for each table, so that each seed is short.
fn tables(toml: &str) -> impl Iterator<Item = String> {
    toml.split("\n[").skip(1).map(|table| {
        let lines = table.lines().filter_map(|line| line.split('#').next());
        format!("[{}\n", Vec::from_iter(lines.map(str::trim_end)).join("\n").trim_end())
    })
}

pub fn command_seeds() -> Vec<Vec<u8>> {
    let lines = "version 1|map 40 20|fill glass 19,8 21,9|temperature -5|spawn zoe classic 9,8|spawnpart spare human.heart 9,9|\
        despawn bob|despawn alice.hand_left|move alice 12,8|wear bob boots|hold alice shotgun|wind 2,0|cursor 9,9|save a\nload a|\
        expect alice blood_ml > 3000|expect alice.head state = gone|expect world flying = 0|help wait|setheartrate bob.heart 14|\
        detachbodypart alice.head|destroybodypart HumanHeart(Clone)|attachbodypart human.hand_left alice.arm_left|\
        rename bob.heart spare|hurt alice.torso muscle slash 30 by bob|wound alice.head cut 9|bleed alice.torso 900|air alice 9|\
        treat alice.leg_left tourniquet off|treat alice cpr|transfuse alice 500|autopsy alice|heal alice.torso muscle slash 3|\
        destroybodypart alice.heart\nforecast alice bandage transfuse 9|effect alice.head burning|kill bob|examine alice|\
        examine alice.hand_left|shrapnel_explode dynamite alice -e by bob|shrapnel_shot 90 R 25,9 -metal impact|\
        shrapnel_guninfo all|shrapnel_highlight 2|shrapnel_debris 9 40 wood cursor|shrapnel_status full|shrapnel_net diag|\
        shrapnel_list|shrapnel_clear|face alice L|face bob 135|posture alice prone|spawn zoe action 9,8\nstrike zoe.heart rifle|\
        wear alice plate\nstrike alice.torso rifle back by bob|strike alice.spine axe above|strike alice.foot_left fall below|\
        strike bob.head club|strike alice.hand_left bite|wound alice.torso spinal|despawn alice pieces|kill alice by bob|\
        detachbodypart alice.head by bob|air alice vacuum by bob|treat alice painkiller by bob|expect alice downed = false|\
        shoot rifle_762 2,11 alice.torso by bob|shoot buckshot -9,30 20,8|throw mine bob 20,8 0.1 by bob|air_velocity -9,2|history 0.2|lag 0.1|\
        wound alice.lung_left pneumothorax\ntreat alice needle|exposure alice water 4|transfuse alice 500 saline|advise alice|observe bob|\
        cover car metal 22,8 24,10|cover door off|strike alice.torso rifle_556";
    lines.split('|').map(|line| format!("{line}\nwait 0.2\n").into()).collect()
}

pub fn commands(input: &[u8]) {
    let mut world = scene::busy();
    if scene::play(&mut world, input).is_ok() {
        scene::examine(&mut world);
    }
}

pub fn creature_seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::from(
        ["arcade", "spider", "two_hearts"].map(|name| shipped(&format!("creatures/{name}.toml"))),
    );
    seeds.extend(
        ["view = 'side'", "[wounds]\ntracks = false"]
            .map(|key| format!("extends = 'human'\n{key}")),
    );
    for preset in ["human", "classic", "action"] {
        let text = shipped(&format!("crates/woundline-body/data/{preset}.toml"));
        seeds.extend(tables(&text).map(|table| format!("extends = '{preset}'\n{table}")));
    }
    seeds.into_iter().map(String::into_bytes).collect()
}

pub fn creature(input: &[u8]) {
    let (Ok(creature), mut world) = (Creature::from_toml("fuzzed", input), scene::empty()) else {
        return;
    };
    world.fill(TileRect::between([0, 0], [47, 7]), "rock").unwrap();
    for x in [20.0, 26.0] {
        _ = world.spawn(&creature, [x, 8.0], BodyDef::new());
    }
    world.explode(Explosion::new("mine", [22.0, 8.5])).unwrap();
    (0..60).for_each(|_| world.step());
    scene::disturb(&mut world);
    (0..600).for_each(|_| world.step());
    scene::examine(&mut world);
}

pub fn setting_seeds() -> Vec<Vec<u8>> {
    let each = ["", "-body", "-ballistics", "-fx"]
        .map(|name| shipped(&format!("crates/woundline{name}/data/settings.toml")));
    let armour = shipped("crates/woundline-core/data/armour.toml");
    let missile = "[blows]\nknife = { heat = 1 }\n\
        dart = { kind = 'fragment', mass_g = 2, width_mm = 3, speed_mps = 400 }";
    let shipped = each.iter().chain([&armour]).flat_map(|text| tables(text));
    shipped.chain([missile.into()]).map(String::into_bytes).collect()
}

pub fn settings(input: &[u8]) {
    let Ok(settings) = Settings::from_toml(input) else { return };
    assert_eq!(Settings::from_toml(settings.to_toml()).as_ref(), Ok(&settings));
    let Ok(mut world) = World::new(&settings.with_map_size(48, 24).with_shard_capacity(300)) else {
        return;
    };
    let volley = "\nshrapnel_explode 34,9\nshrapnel_explode dynamite 8,8\nshrapnel_explode turret 4,7\n\
        shrapnel_shot rifle R 28,9\nshrapnel_shot shotgun D 40,12\ntreat alice stimulant\neffect alice.head burning\nwait 1";
    _ = scene::play(&mut world, (scene::BUSY.to_owned() + volley).as_bytes());
    let (blows, armour) = (
        Vec::from_iter(world.settings().blows().copied()),
        Vec::from_iter(world.settings().armour().copied()),
    );
    for (blow, armour) in blows.iter().zip(armour.iter().cycle()).take(32) {
        _ = scene::play(
            &mut world,
            format!("wear alice {armour}\nstrike alice.torso {blow}").as_bytes(),
        );
    }
    scene::examine(&mut world);
}

/// In an input, separates a map from the tileset or template that it names.
const NEXT_FILE: char = '\x0c';

pub fn map_seeds() -> Vec<Vec<u8>> {
    let tileset = "<tileset name='t' tilewidth='8' tileheight='8' tilecount='2' columns='2'>\
        <tile id='0' type='rock'/><tile id='1'><properties><property name='material' value='water'/></properties></tile></tileset>";
    let layers = [
        "<data encoding='csv'>1,2,0,1</data>",
        "<data><tile gid='1'/><tile/><tile gid='2'/><tile/></data>",
        "<data encoding='base64'>AQAAAAIAAAAAAAAAAQAAAA==</data>",
        "<data encoding='base64' compression='zlib'>eJxjZGBgYGKAAEYgBgAAPAAF</data>",
        "<data encoding='csv'><chunk x='0' y='-2' width='2' height='2'>1,2,0,1</chunk></data>",
    ];
    let map = |data: &str| {
        format!(
            "<map version='1.10' orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8' infinite='{}'>\
        <tileset firstgid='1' source='t.tsx'/><group offsetx='2'><layer id='1' name='a' width='2' height='2'>{data}</layer>\
        <objectgroup><object id='1' name='Gate' x='4' y='4'><point/></object></objectgroup></group></map>{NEXT_FILE}{tileset}",
            u8::from(data.contains("chunk"))
        )
    };
    let json_tileset = r#"{"type":"tileset","tileproperties":{"0":{"decoration":true}},
        "tiles":[{"id":1,"type":"Sand","objectgroup":{"objects":[{"polygon":[]}]}}]}"#;
    let json_layers = [
        r#""data":[1,2,0,1]"#,
        r#""encoding":"base64","compression":"zlib","data":"eJxjZGBgYGKAAEYgBgAAPAAF""#,
        r#""chunks":[{"x":0,"y":-2,"width":2,"height":2,"data":[1,2,0,1]}]"#,
    ];
    let json_map = |data: &str| {
        format!(
            r#"{{"type":"map","orientation":"orthogonal","width":2,"height":2,"tilewidth":8,"tileheight":8,"infinite":{},
        "tilesets":[{{"firstgid":1,"source":"t.tsj"}}],"properties":[{{"name":"material","value":"ice"}}],
        "layers":[{{"type":"group","layers":[{{"type":"tilelayer","width":2,"height":2,{data}}}]}},
        {{"type":"objectgroup","objects":[{{"template":"gate.tj","x":4,"y":4}}]}}]}}{NEXT_FILE}{json_tileset}{NEXT_FILE}
        {{"type":"template","object":{{"name":"Gate","point":true}}}}"#,
            data.contains("chunks")
        )
    };
    layers.map(map).into_iter().chain(json_layers.map(json_map)).map(String::into_bytes).collect()
}

pub fn map(input: &[u8]) {
    let files = Vec::from_iter(input.split(|byte| *byte == NEXT_FILE as u8));
    let read = |path: &str| {
        files
            .get(usize::from(path != "m.tmx") + usize::from(path.ends_with(".tj")))
            .map(|file| file.to_vec())
            .ok_or(io::ErrorKind::NotFound.into())
    };
    if let Ok(map) = Map::from_tiled("m.tmx", read)
        && let mut world = scene::busy()
        && world.load_map(&map).is_ok()
    {
        map.warnings(world.terrain().unwrap()).unwrap();
        scene::examine(&mut world);
    }
}
