mod weapons;

use woundline::{
    BodyId, Creature, Geometry, Name, Pose, Posture, Settings, World,
    console::{Console, Script},
};
use woundline_core::math::{self, Vec2};
use woundline_net::BodyView;

use super::{action::Action, collapse::has_collapsed, ground::Ground, player::Player};

const SPIDER: &str = include_str!("../../../../../creatures/spider.toml");

/// A player called `al`, who stands at 32.5,8.
struct Field {
    world: World,
    player: Player,
}

impl Field {
    fn of(creature: Creature) -> Self {
        Self::with(&Settings::default(), creature)
    }

    fn with(settings: &Settings, creature: Creature) -> Self {
        let world = World::new(settings).unwrap();
        let mut field = Self { world, player: Player::new(Name::lookup("al"), creature, 0) };
        field.command("map 64 32\nfill rock 0,0 63,7");
        field.player.find_new_body(&mut field.world).unwrap();
        field
    }

    fn new() -> Self {
        Self::of(Creature::preset("human").unwrap())
    }

    fn command(&mut self, lines: &str) {
        for command in Script::parse(&self.world, lines, |_| Ok(Vec::new())).unwrap().commands() {
            Console::new().run(&mut self.world, command).unwrap();
        }
    }

    /// The reason, if it is refused.
    fn act(&mut self, line: &str) -> Option<String> {
        let done = self.player.act(&mut self.world, Action::parse(line).unwrap().unwrap());
        done.err().map(|error| error.message().to_owned())
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.player.step(&mut self.world).unwrap();
            self.world.step();
        }
    }

    fn id(&self) -> BodyId {
        self.player.body(&self.world).unwrap()
    }

    fn view(&self) -> BodyView {
        BodyView::of(&self.world, self.id()).unwrap()
    }

    fn x(&self) -> f32 {
        self.view().position.unwrap()[0]
    }

    fn bounds(&self) -> [Vec2; 2] {
        let each = self.view().parts.into_iter().filter_map(|part| part.geometry?.bounds().ok());
        let each = each.map(|corners| corners.map(Vec2::from));
        each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap()
    }

    fn capsule(&self, name: &str) -> [Vec2; 2] {
        let part = self.view().parts.into_iter().find(|part| part.info.part.name == name);
        let Some(Geometry::Capsule { from, to, .. }) = part.unwrap().geometry else {
            panic!("{name}")
        };
        [from.into(), to.into()]
    }

    /// How far the deepest of its round outlines is in a tile.
    fn depth_in_ground(&self) -> f32 {
        let ground = Ground::at(&self.world, [1.0; 2]);
        let discs = self.view().parts.into_iter().flat_map(|part| match part.geometry {
            Some(Geometry::Circle { centre, radius }) => vec![(Vec2::from(centre), radius)],
            Some(Geometry::Capsule { from, to, radius }) => {
                let at = |share: f32| (Vec2::from(from).lerp(to.into(), share), radius);
                [0.0, 0.25, 0.5, 0.75, 1.0].map(at).to_vec()
            }
            _ => Vec::new(),
        });
        let depths = discs.filter_map(|(centre, radius)| ground.way_out(centre, radius));
        depths.map(|out| if out == Vec2::ZERO { 1.0 } else { out.length() }).fold(0.0, math::max)
    }
}

#[test]
fn a_player_faces_where_it_walks_and_where_it_fires() {
    let mut field = Field::new();
    assert_eq!(field.view().facing, Some(Pose::FRONT));
    field.act("walk l 50");
    field.run(10);
    assert_eq!(field.view().facing, Some(Pose::LEFT));
    assert_eq!(field.act("fire r"), None);
    field.run(10);
    assert_eq!(field.view().facing, Some(Pose::RIGHT));
    field.run(60);
    assert_eq!(field.view().facing, Some(Pose::LEFT));
}

#[test]
fn a_lower_posture_is_slower_and_fits_under_more() {
    let mut walked = Vec::new();
    for posture in ["stand", "crouch", "lie"] {
        let mut field = Field::new();
        assert_eq!(field.act(posture), None);
        field.act("walk r 50");
        field.run(60);
        walked.push((field.x() - 32.5, field.bounds()[1].y));
    }
    assert!(walked.is_sorted_by(|a, b| a.0 > b.0 * 1.9 && a.1 > b.1 + 0.5), "{walked:?}");

    let mut field = Field::new();
    field.command("fill rock 37,10 60,12");
    field.act("lie");
    field.act("walk r 14");
    field.run(700);
    assert!((field.x() - 46.5).abs() < 0.01 && field.depth_in_ground() < 0.01);
    let before = field.view();
    assert!(field.act("stand").unwrap().contains("no room"));
    assert_eq!(field.view(), before);
    field.command("fill air 37,10 60,12");
    assert_eq!((field.act("jump"), field.view().posture), (None, Some(Posture::Standing)));
}

#[test]
fn lying_down_moves_clear_of_a_wall_and_is_refused_in_a_shaft() {
    let mut field = Field::new();
    field.command("fill rock 34,8 34,14");
    assert_eq!(field.act("lie"), None);
    assert!(field.bounds()[1].x <= 34.01, "{:?}", field.bounds());

    let mut field = Field::new();
    field.command("fill rock 34,8 34,14\nfill rock 30,8 30,14");
    assert!(field.act("lie").unwrap().contains("no room"));
    assert_eq!(
        (field.view().posture, field.view().facing),
        (Some(Posture::Standing), Some(Pose::FRONT))
    );
}

#[test]
fn a_body_without_a_head_folds_at_its_joints_and_lies_still() {
    for facing in ["front", "l", "r", "l\nposture al crouching", "r\nposture al crouching"] {
        let mut field = Field::new();
        field.command(&format!("face al {facing}\ndetachbodypart al.head"));
        let mut most_bent = 0.0;
        for _ in 0..300 {
            field.run(1);
            let [[hips, neck], [hip, ankle]] =
                ["torso", "leg_left"].map(|name| field.capsule(name));
            let bend = (hips - neck).normalize().perp_dot((ankle - hip).normalize());
            let other = field.capsule("leg_right");
            let other = (hips - neck).normalize().perp_dot((other[1] - other[0]).normalize());
            most_bent = math::max(most_bent, math::max(bend.abs(), other.abs()));
            assert!(hips.distance(hip) < 0.7, "{facing}: a hip has come apart");
        }
        assert!(most_bent > 0.5, "{facing}: {most_bent}");
        assert!(
            field.bounds()[1].y < 9.7 && has_collapsed(&field.view()),
            "{facing}: {:?}",
            field.bounds()
        );
        let before = field.bounds();
        field.run(30);
        assert_eq!(field.bounds(), before, "{facing}");
    }
}

#[test]
fn a_collapse_stays_out_of_floors_and_walls_and_is_the_same_each_time() {
    let places = [
        "",
        "fill rock 34,8 34,14\nfill rock 30,8 30,14",
        "fill rock 33,8 40,8\nfill rock 34,9 40,9\nfill air 20,5 31,7",
        "fill air 20,1 44,7",
    ];
    for (place, facing) in places.iter().flat_map(|place| ["front", "l", "r"].map(|it| (place, it)))
    {
        let hashes = [0, 1].map(|_| {
            let mut field = Field::new();
            field.command(&format!("{place}\nface al {facing}\nkill al"));
            for tick in 0..300 {
                field.run(1);
                let depth = field.depth_in_ground();
                assert!(depth < 0.08, "{place}, {facing}, tick {tick}: {depth}");
            }
            let [low, high] = field.bounds();
            assert!(!place.contains("30,14") || low.x > 30.9 && high.x < 34.1, "{low} {high}");
            field.world.hash()
        });
        assert_eq!(hashes[0], hashes[1]);
    }
}

#[test]
fn a_body_falls_the_way_that_it_was_struck() {
    for (side, way) in [("front", -1.0), ("back", 1.0)] {
        let mut field = Field::new();
        field.command(&format!("face al r\nstrike al.torso pistol {side}\nkill al"));
        field.run(300);
        let [hips, neck] = field.capsule("torso");
        assert!((neck.x - hips.x) * way > 0.5, "{side}: {hips} {neck}");
    }
}

#[test]
fn the_fallen_follow_the_ground_down_and_keep_their_pose_through_a_save() {
    let mut field = Field::new();
    field.command("face al l\nkill al");
    field.run(300);
    let (before, save) = (field.capsule("leg_left"), field.world.save().unwrap());
    field.player = Player::new(Name::lookup("al"), field.player.creature().clone(), 0);
    field.world.load(&save).unwrap();
    field.player.find_new_body(&mut field.world).unwrap();
    field.run(60);
    let after = field.capsule("leg_left");
    assert!((0..2).all(|end| before[end].distance(after[end]) < 0.15), "{before:?} {after:?}");
    field.command("fill air 20,4 44,7");
    field.run(200);
    assert!(field.bounds()[1].y < 5.7 && field.view().position.unwrap()[1] == 4.0);
}

#[test]
fn a_corpse_that_a_command_turns_falls_again() {
    let mut field = Field::new();
    field.command("kill al");
    field.run(300);
    field.command("face al r");
    assert!(field.bounds()[1].y > 11.9);
    field.run(300);
    assert!(field.bounds()[1].y < 9.7, "{:?}", field.bounds());
}

#[test]
fn one_that_can_stand_again_gets_up() {
    let mut field = Field::new();
    field.command("detachbodypart al.leg_left\ndetachbodypart al.leg_right");
    field.run(120);
    assert!(field.bounds()[1].y < 10.2, "{:?}", field.bounds());
    assert!(field.act("jump").unwrap().contains("cannot stand"));
    let (human, torso) = (field.player.creature().clone(), field.view().parts[0].info.part.id);
    for leg in ["prosthetic_leg_left", "prosthetic_leg_right"] {
        field.world.attach_new(&human, leg, torso).unwrap();
    }
    field.run(10);
    assert!((field.bounds()[1].y - 12.0).abs() < 0.01 && !has_collapsed(&field.view()));
}

#[test]
fn a_spider_sinks_between_its_legs() {
    let mut field = Field::of(Creature::from_toml("spider", SPIDER).unwrap());
    let standing = field.bounds()[1].y;
    field.command("kill al");
    field.run(300);
    assert!(
        field.bounds()[1].y < standing - 0.4 && field.depth_in_ground() < 0.05,
        "{:?}",
        field.bounds()
    );
}

#[test]
fn a_swing_wounds_what_is_in_reach_and_not_behind_a_wall() {
    for (setup, is_hit) in [
        ("spawn bo 34.5,8", true),
        ("spawn bo 37,8", false),
        ("spawn bo 35,8\nfill rock 33,8 33,14", false),
    ] {
        let mut field = Field::new();
        field.command(setup);
        assert!(field.act("swing rifle r").unwrap().contains("blade or a club"));
        assert_eq!(field.act("swing knife r"), None);
        assert!(field.act("swing knife r").unwrap().contains("not recovered"));
        let bodies = field.world.bodies().unwrap();
        let tracks = bodies.tracks(bodies.find_body("bo").unwrap()).unwrap();
        let blamed =
            Vec::from_iter(tracks.iter().map(|it| (it.source.weapon, it.source.instigator)));
        let expected = is_hit.then_some((Name::lookup("knife"), field.view().vitals.tag));
        assert_eq!(blamed, Vec::from_iter(expected), "{setup}");
    }
    for line in [
        "swing",
        "swing knife",
        "swing knife 1",
        "crouch now",
        "fire 1,nan",
        "equip",
        "lob mine",
        "lob r",
    ] {
        assert!(Action::parse(line).unwrap().is_err(), "{line}");
    }
}
