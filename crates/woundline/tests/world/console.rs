use serde_json::json;

use crate::terminal::{Terminal, hash};

#[test]
fn case_spaces_and_the_order_of_arguments_make_no_difference() {
    let clean = hash(
        "spawn al classic 40,8\nshrapnel_explode dynamite 44,9 -e\nshrapnel_debris 7 20 wood al\nwait 1",
    );
    assert_eq!(
        hash(
            "\u{FEFF}SPAWN  Al\tClassic 40, 8 # x\r\n\r\nshrapnel_explode -E 44 ,\u{A0}9.0 Dynamite\rshrapnel_debris player 7 WOOD 20\nwait .4\nwait 6e-1#"
        ),
        clean
    );
    assert_eq!(
        hash(
            "cursor 40,8\nspawn al classic\ncursor 44,9\nshrapnel_explode dynamite -e\nshrapnel_debris 7 20 wood 40,8\nwait 1"
        ),
        clean
    );
}

#[test]
fn every_spelling_of_a_part_reaches_it() {
    let spelled = |part: &str| hash(&format!("spawn al classic\ndetachbodypart {part}"));
    for part in ["arm_left", "HumanArmLeft", "HumanArmLeft(Clone)", "al.HumanArmLeft (Clone)"] {
        assert_eq!(spelled(part), spelled("al.arm_left"), "{part}");
    }
    let mut terminal = Terminal::new("spawn al classic\nspawn bo classic");
    assert!(
        terminal
            .run("destroybodypart HumanHeart")
            .unwrap_err()
            .message()
            .ends_with("al.heart, bo.heart")
    );
    terminal.console.set_player(terminal.world.bodies().unwrap().find_body("bo"));
    terminal.run("destroybodypart HumanHeart\nexpect bo parts = 13\nexpect al parts = 14").unwrap();
}

#[test]
fn parts_can_be_spawned_moved_between_bodies_and_followed_while_loose() {
    let records = Terminal::new("spawn al classic\nspawn bo classic").run(
        "detachbodypart al.arm_left\nattachbodypart al.hand_left al.arm_left\nattachbodypart al.arm_left al.torso\n\
         expect al parts = 14\n\
         detachbodypart al.heart\ndespawn bo.heart\nattachbodypart al.heart bo.torso\nexpect bo heart_rate = 60\n\
         spawnpart spare classic.heart 9,9\nattachbodypart spare al.torso\nexpect al perfused = 14\n\
         attachbodypart classic.peg_leg bo.torso\nrename bo.peg_leg cane\nattachbodypart classic.peg_leg bo.cane\n\
         expect bo parts = 16\nexpect bo.cane perfused = false\n\
         spawnpart trophy classic.head\nexpect trophy parts = 2\nwait 9\nexpect trophy parts = 0\nexpect al alive = true",
    );
    let last_loss =
        records.unwrap().into_iter().rfind(|record| record["event"] == "destroyed").unwrap();
    assert_eq!((&last_loss["body"], &last_loss["part"]), (&json!("trophy"), &json!("head")));
}

#[test]
fn hurting_healing_effects_and_killing() {
    Terminal::new(
        "spawn al classic\nhurt head muscle slash 5\nexpect al damage = 10\nheal head muscle slash 4\nexpect al.head damage = 6\n\
         effect torso burning\nwait 1\neffect torso burning off\nwait 1\nexpect al.torso damage = 11.0\n\
         kill al\nexpect al cause = killed\nexpect al conscious = false\ndespawn al\nexpect world bodies = 0",
    );
}

#[test]
fn a_creature_file_spawns_and_lends_its_parts() {
    Terminal::new(
        "spawn al \"Two Hearts.toml\" 9,9\nexpect al heart_rate = 70\nspawn bo classic\nattachbodypart two_hearts.heart_2 bo.torso\nexpect bo parts = 15",
    );
}

#[test]
fn a_harmless_explosion_throws_shards_and_nothing_else() {
    Terminal::new(
        "fill glass 0,0 255,7\nspawn al classic 50,8\nshrapnel_explode 51,9 -e\nexpect world flying >= 50\nwait 20\n\
         expect al damage = 0\nexpect world solid_tiles = 2048\nexpect world stuck > 0\nshrapnel_clear\nexpect world stuck = 0",
    );
}

#[test]
fn equality_holds_to_the_digits_written() {
    let mut terminal = Terminal::new("spawn al classic");
    for (claim, holds) in [
        ("= 3659.04", true),
        ("= 3659.0", true),
        ("= 3659", false),
        ("= 3659.05", false),
        ("= 3.66e3", true),
        ("!= 3659.0", false),
        (">3659.0", true),
        ("<= 3659.04", true),
        ("< 3659.04", false),
    ] {
        assert_eq!(terminal.run(&format!("expect al blood_ml{claim}")).is_ok(), holds, "{claim}");
    }
}

#[test]
fn records_have_the_documented_fields() {
    let text = "fill dirt 0,0 255,7\nspawn al classic 50,8\nshrapnel_explode 52,8.5\ndetachbodypart al.head\nwait 1\nshrapnel_list\nwait 9\nexamine al\nshrapnel_status mat full";
    let records = Terminal::new("").run(text).unwrap();
    for (event, fields) in [
        ("starving", "body part"),
        ("bleeding", "body part"),
        ("severed", "body part"),
        ("destroyed", "body part"),
        ("wounded", "body part damage source"),
        ("died", "body cause"),
        ("explosion", "kind shards"),
        (
            "body",
            "body alive conscious parts perfused oxygen_demand damage blood_ml blood_lost_ml heart_rate",
        ),
        ("status", "flying stuck debris particles solid_tiles role simd renderer settings"),
        ("shard", "id x y vx vy state"),
    ] {
        let record = records
            .iter()
            .find(|record| record["event"] == event)
            .unwrap_or_else(|| panic!("no {event}"));
        assert!(fields.split(' ').chain(["t"]).all(|field| !record[field].is_null()), "{record}");
    }
    let lineage = |id: &str| id.split('.').map(|step| step.parse().unwrap()).collect::<Vec<u32>>();
    assert!(records.iter().filter_map(|record| record["id"].as_str()).map(lineage).is_sorted());
}

#[test]
fn bad_commands_name_the_line_and_the_cause_and_change_nothing() {
    let mut terminal =
        Terminal::new("fill rock 0,0 9,9\nspawn al classic 20,9\ndestroybodypart al.hand_left");
    let before = terminal.world.hash();
    for (line, cause) in [
        ("spwan bo", "unknown command `spwan`; did you mean `spawn`?"),
        ("fill rokc 0,0 1,1", "did you mean `rock`?"),
        ("fill rock 0,0", "X1,Y1 is missing"),
        ("fill rock 0,0 1.5,1", "whole number"),
        ("fill rock 0,0 256,1", "outside the map"),
        ("map 8193 10", "8192"),
        ("wait NaN", "finite"),
        ("wait 1e999", "finite"),
        ("wait -1", "from 0 to"),
        ("wait 1,5", "decimals with a point"),
        ("wait 1 2", "one word too many"),
        ("spawn al", "already in use"),
        ("spawn bo clasic", "did you mean `classic`?"),
        ("spawn bo classic 40 8", "not a point"),
        ("spawn bo classic 400,8", "outside the map"),
        ("spawn bo missing.toml", "cannot read `missing.toml`"),
        ("spawn \"bo", "never closed"),
        ("spawn b\u{1b}[2J", "`b\\u{1b}[2J` cannot be a name"),
        ("move all 1,1", "did you mean `al`?"),
        ("wear al hat", "unknown armour `hat`"),
        ("shrapnel_explode mien", "`mine`"),
        ("shrapnel_explode mine turret", "given twice"),
        ("shrapnel_explode inf,1", "finite"),
        ("shrapnel_debris 4000001", "4000000"),
        ("shrapnel_debris 5,5", "inside a solid"),
        ("hurt al.hand_left muscle crush 1", "there is no `al.hand_left`"),
        ("hurt al.brain bone crush 1", "no bone layer"),
        ("hurt al.head muscle burn 1", "unknown damage type `burn`"),
        ("hurt al muscle crush 1", "whole body"),
        ("hurt al.haed muscle crush 1", "did you mean `head`?"),
        ("setheartrate al.head 3", "not a heart"),
        ("detachbodypart al.torso", "cannot be severed"),
        ("attachbodypart classic.head al.torso", "repeated name"),
        ("attachbodypart al.head al.arm_left", "second parent"),
        ("expect al blod_ml > 1", "did you mean `blood_ml`?"),
        ("expect al alive > true", "operator"),
        ("expect al alive = yes", "unknown value"),
        ("wound al.head cut", "without a physiology"),
        ("wound al.head gash", "unknown kind of wound `gash`"),
        ("bleed al.head -1", "0 or more"),
        ("bleed al.head 1 by bo", "unknown creature `bo`"),
        ("air al 101", "from 0 to 100"),
        ("treat al.head bandge", "did you mean `bandage`?"),
        ("treat al.heart tourniquet", "no attached limb"),
        ("treat al restart", "no heart that has stopped"),
        ("treat al.head tourniquet of", "did you mean `off`?"),
        ("transfuse al NaN", "finite"),
        ("forecast al head", "a treatment before each part"),
        ("forecast al splint", "no part that `splint` would help"),
        ("expect al saturation > 1", "no physiology"),
        ("version 2", "version 2"),
    ] {
        let error = terminal.run(&format!("\n# comment\n{line}")).unwrap_err();
        assert!(
            error.to_string().starts_with("line 3: ") && error.message().contains(cause),
            "{line}: {error}"
        );
        assert_eq!(terminal.world.hash(), before, "{line}");
    }
    let error = terminal.run("kill al\nspawn bo broken.toml").unwrap_err().to_string();
    assert!(error.starts_with("broken.toml, line 2: "), "{error}");
    assert_eq!(terminal.world.hash(), before);
}

#[test]
fn a_greek_name_is_the_same_in_either_case() {
    Terminal::new("spawn ΟΔΟΣ classic\nexpect οδοσ parts = 14\nkill ΟΔΟΣ");
}

#[test]
fn a_part_that_was_spawned_loose_keeps_its_name_once_attached() {
    Terminal::new(
        "spawn al classic\ndespawn al.heart\nspawnpart spare classic.heart\nattachbodypart spare al.torso\n\
         setheartrate spare 90\nexpect al heart_rate = 90",
    );
}

#[test]
fn a_killer_is_known_only_after_death_and_outlasts_his_own_body() {
    let mut terminal = Terminal::new(
        "spawn a\nspawn b\nspawn c classic\nspawn n\nbleed a.torso 6000 by n\nair b vacuum\nwait 1\n\
         expect a killer = none\nexpect a killer != n\nhurt c.brain organ crush 9999 by a\nwait 900\n\
         expect a killer = n\nexpect a killer != b\nexpect c killer = a\n\
         expect b alive = false\nexpect b killer = none\n\
         despawn n\nexpect a killer = n\nsave s\nload s\nexpect a killer = n",
    );
    for (line, why) in [
        ("expect a killer = b", "but it is n"),
        ("expect a killer = bob", "bob"),
        ("expect a killer > b", "operator"),
        ("expect a alive = true in 30", "percent sign"),
        ("expect a alive = true in 101%", "100"),
        ("expect a alive = true in", "PERCENT% is missing"),
    ] {
        let error = terminal.run(line).unwrap_err();
        assert!(error.message().contains(why), "{line}: {error}");
    }
}

#[test]
fn a_shot_is_blamed_on_whoever_by_names() {
    let blamed = |shot: &str| {
        let mut terminal = Terminal::new("spawn a 40,8\nspawn m 50,8\nspawn n 90,8");
        let records = terminal.run(&format!("{shot}\nwait 0.1")).unwrap();
        records.iter().find(|record| record["event"] == "wounded").unwrap()["by"].clone()
    };
    assert_eq!(blamed("shrapnel_shot rifle L 45,10.5"), json!(null));
    assert_eq!(blamed("shrapnel_shot by n rifle L 45,10.5"), "n");
    assert_eq!(blamed("shrapnel_shot m"), "m");
    assert_eq!(blamed("shrapnel_shot m by n"), "n");
    assert_eq!(blamed("spawn by 45,8\nshrapnel_shot by L"), "by");
}

#[test]
fn names_of_spawned_parts_come_back_with_a_load() {
    let look = "examine spare\nexamine trophy\nexamine graft";
    let records = Terminal::new("")
        .run(&format!(
            "spawnpart trophy classic.head\nwait 9\nspawnpart spare human.arm_left 5,5\n\
             spawn a classic\nspawnpart graft classic.peg_leg\nattachbodypart graft a.torso\n\
             {look}\nsave s\ndespawn spare\nspawnpart spare human.head\nload s\n{look}\n\
             detachbodypart graft\nexpect a.peg_leg state = loose"
        ))
        .unwrap();
    let seen = Vec::from_iter(records.iter().filter(|record| record["event"] == "body"));
    assert_eq!(seen[..3], seen[3..]);
    assert_eq!((&seen[0]["parts"], &seen[1]["parts"]), (&json!(1), &json!(0)));
}

#[test]
fn a_lost_organ_takes_no_tourniquet_but_a_lost_limb_does() {
    for (loss, lost) in [
        ("destroybodypart a.eye_left", "eye_left"),
        ("detachbodypart a.eye_left", "eye_left"),
        ("rename a.eye_left orb\ndestroybodypart a.orb", "orb"),
        ("destroybodypart a.arm_left\ndestroybodypart a.lung_left", "lung_left"),
    ] {
        let mut terminal = Terminal::new(&format!("spawn a\n{loss}"));
        let before = terminal.world.hash();
        for line in [format!("treat a.{lost} tourniquet"), format!("forecast a tourniquet {lost}")]
        {
            let error = terminal.run(&line).unwrap_err();
            assert!(error.message().contains("go round"), "{line}: {error}");
        }
        assert_eq!(terminal.world.hash(), before);
    }
    Terminal::new(
        "spawn a\ndestroybodypart a.hand_left\ntreat a.hand_left tourniquet\n\
         expect a.arm_left tourniquet = true\ndetachbodypart a.leg_left\ntreat a.leg_left tourniquet",
    );
}

#[test]
fn a_later_line_knows_the_names_in_the_world_also_after_a_load() {
    let mut terminal = Terminal::new(
        "spawn al\nrename al.arm_left wing\nrename al.leg_left stilt\ndestroybodypart al.stilt\n\
         spawn bo\ndetachbodypart bo.hand_left\ndespawn bo\nspawnpart spare human.head",
    );
    let save = terminal.world.save().unwrap();
    for _ in 0..2 {
        for line in
            ["examine al.wing", "treat al.stilt bandage", "examine bo.hand_left", "examine spare"]
        {
            terminal.run(line).unwrap();
        }
        assert!(terminal.run("spawn spare").unwrap_err().message().contains("already in use"));
        assert!(terminal.run("examine spaer").unwrap_err().message().ends_with("mean `spare`?"));
        terminal = Terminal::new("");
        terminal.world.load(&save).unwrap();
    }
    terminal.run("despawn bo.hand_left").unwrap();
    assert!(terminal.run("examine bo").unwrap_err().message().starts_with("unknown creature"));
}

#[test]
fn cover_is_found_by_its_name_after_a_move_a_removal_and_a_rollback() {
    let mut terminal = Terminal::new("cover door wood 1,1 2,2\ncover car metal 5,5 7,7");
    let (snapshot, before) = (terminal.world.snapshot().unwrap(), terminal.world.hash());
    terminal.run("cover door glass 3,3 4,4\ncover door off\ncover crate wood 1,1 2,2").unwrap();
    assert!(terminal.run("cover door off").is_err());
    terminal.world.restore(&snapshot).unwrap();
    assert!(terminal.run("cover crate off").is_err());
    terminal.run("cover door glass 3,3 4,4\ncover door wood 1,1 2,2").unwrap();
    assert_eq!(terminal.world.hash(), before);
}

#[test]
fn melee_lands_on_the_first_body_in_its_way_unless_a_wall_is_before_it() {
    let flat = ("spawn al 10,8\nspawn bo 13,8", "cover door wood 11.4,8 11.6,14");
    let deep = ("map 9 9 9\nspawn al 1,0,1\nspawn bo 2.5,0,1", "cover door wood 1.7,0,0 1.8,3,2");
    for (people, door) in [flat, deep] {
        let mut terminal = Terminal::new(people);
        let records = terminal.run("melee knife al bo.head").unwrap();
        let track = records.iter().find(|record| record["event"] == "track").unwrap();
        assert_eq!([&track["body"], &track["by"], &track["weapon"]], ["bo", "al", "knife"]);
        let records = terminal.run(&format!("{door}\nmelee axe al bo")).unwrap();
        assert_eq!(Vec::from_iter(records.iter().map(|record| &record["event"])), ["missed"]);
    }
}

#[test]
fn a_hit_is_told_only_if_it_came_through_cover() {
    let hits = |cover: &str| {
        let text = format!("{cover}\nshoot rifle_762 1,1.2,1 bo\nwait 0.1");
        let records = Terminal::new("map 9 9 9\nspawn bo 6,0,1").run(&text).unwrap();
        Vec::from_iter(records.into_iter().filter(|record| record["event"] == "hit"))
    };
    assert_eq!(hits("").len(), 0);
    assert_eq!(hits("cover door plank 3,0,0 3.1,3,2")[0]["through"], json!(["plank"]));
}

#[test]
fn a_fill_past_the_voxels_warns_and_a_bare_spawn_stands_clear_of_walls() {
    let mut terminal = Terminal::new("map 8 4 8");
    assert_eq!(terminal.run("fill rock 0,0,0 8,1,8").unwrap().len(), 0);
    let records = terminal.run("fill rock 3.5,0,0 4.5,9,8").unwrap();
    assert!(records[0]["message"].as_str().unwrap().contains("stays empty"), "{records:?}");
    terminal.run("spawn al").unwrap();
    let al = terminal.world.bodies().unwrap().find_body("al").unwrap();
    let [x, y, _] = terminal.world.body_position_3d(al).unwrap();
    assert!((y - 1.0).abs() < 0.01 && (x - 4.0).abs() > 1.0, "{x},{y}");
}
