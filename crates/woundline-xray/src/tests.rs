use woundline::{Aim, BodyDef, BodyId, Creature, World};
use woundline_core::math::Vec2;
use woundline_net::BodyView;

use super::{Mark, TRACK, XRay, caption, palette::GHOST};

const ROOM: [f32; 2] = [400.0, 500.0];

fn spawned(creature: &Creature) -> (World, BodyId) {
    let mut world = World::new(&Default::default()).unwrap();
    let body = world.spawn(creature, [20.0, 8.0], BodyDef::new()).unwrap();
    (world, body)
}

fn human() -> (World, BodyId) {
    spawned(&Creature::preset("human").unwrap())
}

fn marks(world: &World, body: BodyId) -> Vec<Mark> {
    XRay::new(&BodyView::of(world, body).unwrap(), ROOM).unwrap().marks(None, None)
}

#[test]
fn any_creature_fits_its_room_and_each_part_and_organ_can_be_picked() {
    let spider = Creature::from_toml("spider", include_str!("../../../creatures/spider.toml"));
    for creature in [Creature::preset("human"), Creature::preset("classic"), spider] {
        let (world, body) = spawned(&creature.unwrap());
        let view = BodyView::of(&world, body).unwrap();
        let xray = XRay::new(&view, ROOM).unwrap();
        let size = Vec2::from(xray.size());
        assert!(size.cmple(Vec2::from(ROOM) + 0.01).all(), "{size}");
        for mark in xray.marks(None, None) {
            let (Mark::Shape { corners: points, .. } | Mark::Line { points, .. }) = mark else {
                continue;
            };
            let is_inside =
                |point: &[f32; 2]| Vec2::from(*point).clamp(Vec2::ZERO, size) == (*point).into();
            assert!(points.len() >= 2 && points.iter().all(is_inside), "{points:?}");
        }
        let points =
            (0..400_u16).flat_map(|x| (0..250_u16).map(move |y| [x, y * 2].map(f32::from)));
        let picked =
            std::collections::BTreeSet::from_iter(points.filter_map(|at| xray.part_at(at)));
        assert_eq!(picked.len(), xray.parts().count());
    }
}

#[test]
fn a_track_is_drawn_over_what_it_crossed_and_warms_only_that() {
    let (mut world, body) = human();
    let is_warm =
        |mark: &&Mark| matches!(mark, Mark::Shape { rim, .. } if rim[0] == 255 && rim[2] < 100);
    assert_eq!(marks(&world, body).iter().filter(is_warm).count(), 0);
    let torso = world.bodies().unwrap().find_part(body, "torso").unwrap();
    let knife = world.blow("knife").unwrap();
    world.strike(torso, knife, Aim::line([-0.1, 1.36, -0.2], [0.0, 0.0, 1.0])).unwrap();

    let view = BodyView::of(&world, body).unwrap();
    let (xray, text) = (XRay::new(&view, ROOM).unwrap(), caption(&view.tracks[0]));
    assert!(
        text.starts_with("knife entered the torso") && text.contains("the left lung"),
        "{text}"
    );
    let all = xray.marks(None, None);
    let lines = Vec::from_iter(all.iter().filter_map(|mark| match mark {
        Mark::Line { points, colour: TRACK, .. } if points[0][1] == points[1][1] => Some(points),
        _ => None,
    }));
    // It is end on from the front. From the side it runs backwards, which is to the left.
    let [line] = lines[..] else { panic!("{lines:?}") };
    let along = |share: f32| xray.part_at(Vec2::from(line[0]).lerp(line[1].into(), share).into());
    let lung = world.bodies().unwrap().find_part(body, "lung_left").ok();
    assert!(line[0][0] > line[1][0] && along(0.9) == lung);
    for mark in all.iter().filter(is_warm) {
        let Mark::Shape { corners, .. } = mark else { continue };
        assert!(
            [true, false]
                .iter()
                .all(|above| corners.iter().any(|at| (at[1] < line[0][1]) == *above))
        );
    }
    assert!(all.iter().filter(is_warm).count() >= 2);
}

#[test]
fn a_lost_limb_is_only_an_outline_without_its_bones() {
    let (mut world, body) = human();
    let whole = marks(&world, body).len();
    world.sever(world.bodies().unwrap().find_part(body, "arm_left").unwrap()).unwrap();
    let all = marks(&world, body);
    let ghosts = all.iter().filter(|mark| matches!(mark, Mark::Shape { rim: GHOST, .. }));
    // The arm and its hand, in two views.
    assert!(ghosts.count() == 4 && all.len() < whole);
}

#[test]
fn a_creature_without_shapes_has_no_x_ray() {
    let blob = Creature::from_toml(
        "blob",
        "[parts.core]\nvolume_ml = 100\nlayers = ['muscle']\nreserve_s = 60",
    );
    let (world, body) = spawned(&blob.unwrap());
    assert!(XRay::new(&BodyView::of(&world, body).unwrap(), ROOM).is_none());
}
