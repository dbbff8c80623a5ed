use woundline::*;

#[test]
fn released_materials_keep_their_ids_and_an_order_puts_a_new_one_last() {
    let names = |file: &str| {
        let world = World::new(&Settings::from_toml(file).unwrap()).unwrap();
        Vec::from_iter(
            world.terrain().unwrap().materials().iter().map(|each| each.name.to_string()),
        )
    };
    let released = "air bedrock concrete dirt glass ice metal ore organic plastic rock rubber sand snow water wood";
    assert_eq!(names("")[..16].join(" "), released);
    assert_eq!(names("materials.adobe.kind = 'hard'")[1], "adobe");
    assert_eq!(names("materials.adobe = { kind = 'hard', order = 9 }").last().unwrap(), "adobe");
}

#[test]
fn settings_survive_being_written_out() {
    let settings = Settings::from_toml(
        "[materials.foam]\nkind = 'soft'\nhealth = 3\n[shards]\ngravity = 1.62",
    )
    .unwrap()
    .with_seed(u64::MAX);
    assert_eq!(Settings::from_toml(settings.to_toml()), Ok(settings));
}

#[test]
fn a_file_overrides_only_what_it_names() {
    let (changed, default) = (
        Settings::from_toml("classes.heavy.shatters.above = 16").unwrap().to_toml(),
        Settings::default().to_toml(),
    );
    let differences: Vec<_> =
        changed.lines().zip(default.lines()).filter(|(a, b)| a != b).collect();
    assert_eq!(differences, [("above = 16.0", "above = 15.0")]);
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let clean =
        Settings::from_toml("[world]\nbodies = false\n[explosives.mine]\nmaterial = \"stone\"\n")
            .unwrap();
    let typed = "\u{FEFF}[World]\r\n\tBodies\u{A0}= False\r\n[Explosives.MINE] # é\r\nmaterial = \u{201C}Stone\u{201D}";
    assert_eq!(Settings::from_toml(typed), Ok(clean.clone()));
    assert_eq!(
        Settings::from_toml(typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()),
        Ok(clean)
    );
}

#[test]
fn a_bad_setting_names_its_line_and_cause() {
    for (file, cause) in [
        ("[shard]", "unknown section `shard`; did you mean `shards`?"),
        ("shards.capacty = 1", "unknown key `capacty`; did you mean `capacity`?"),
        ("shards.capacity = 4000001", "`shards.capacity` must be from 0 to 4000000, not 4000001"),
        ("shards.capacity = -1", "expected a whole number"),
        ("shards.gravity = nan", "`shards.gravity` must be a finite number"),
        ("shards.gravity = 9,81", "expected newline"),
        ("terrain.width = 8193", "from 1 to 8192"),
        ("bodies.capacity = 1000001", "from 0 to 1000000"),
        ("world.tick_rate = 0", "from 1 to 1000"),
        ("materials.air.kind = 'hard'", "must stay `empty`"),
        ("materials.foam.health = 3", "missing key `kind`"),
        ("materials.rock.kind = 'metalic'", "did you mean `metallic`?"),
        ("classes.hot.shatters = { above = 1, chance = 1, into = 'heavy' }", "lighter class"),
        ("classes.hot.speed = [2, 1]", "lower bound first"),
        ("explosives.mine.mix.meduim = 1", "did you mean `medium`?"),
        ("effects.poison.harms = [{ layer = 'nerve', type = 'toxic', amount = -1 }]", "amount"),
        ("effects.posion.duration_s = 5", "did you mean `poison`?"),
        ("drugs.painkiler.duration_s = 5", "did you mean `painkiller`?"),
        ("weapons.rifle.muzzle_reach = 9", "from 0 to 8"),
        ("version = 2", "version 2"),
    ] {
        let error = Settings::from_toml(format!("# a comment\n\n{file}\n")).unwrap_err();
        assert!(
            error.to_string().starts_with("line 3: ") && error.message().contains(cause),
            "{file}: {error}"
        );
    }
}

#[test]
fn values_given_in_code_are_checked_too() {
    for settings in [
        Settings::default().with_tick_rate(f64::NAN),
        Settings::default().with_map_size(9000, 9000),
        Settings::default().with_shard_capacity(u32::MAX),
    ] {
        assert!(World::new(&settings).is_err());
    }
}

#[test]
fn new_kinds_of_everything_need_no_code() {
    let file = "materials.foam = { kind = 'soft', health = 3, shards = 'bone' }\nshard_materials.bone.life_s = 9\n\
        classes.dart = { mass_kg = 0.01, gravity = 1, drag = 0, speed = [1, 1], size = [0.1, 0.1], damage = [5, 5] }\n\
        explosives.pod = { range = 2, tile_damage = 9, pressure = 0, shards = [7, 7], speed = 9, material = 'bone', mix = { dart = 1 } }";
    let mut world = World::new(&Settings::from_toml(file).unwrap()).unwrap();
    world.fill(TileRect::between([9, 9], [9, 9]), "foam").unwrap();
    world.explode(Explosion::new("pod", [9.5, 9.5])).unwrap();
    assert_eq!(
        (
            world.shards().filter(|shard| shard.material == "bone").count(),
            world.shards().filter(|shard| shard.class == "dart").count()
        ),
        (8, 7)
    );
}

#[test]
fn an_american_spelling_overrides_the_default_too() {
    let [ours, theirs] = ["colour", "color"]
        .map(|key| Settings::from_toml(format!("emitters.smoke.{key} = [1, 2, 3, 4]")).unwrap());
    assert!(ours == theirs && ours != Settings::default());
}
