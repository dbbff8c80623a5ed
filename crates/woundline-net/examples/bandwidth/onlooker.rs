//! What one real client makes of a scene: whether it hears of every hit and death, and how near its
//! poses are to the server's.

use std::collections::{BTreeMap, BTreeSet};

use woundline::{BodyEvent, Event, EventKind, PartId};
use woundline_core::math::{self, Vec3};
use woundline_net::{ClientEvent, PartView, Role};

use crate::{
    baseline::FRAMES,
    scenes::{JOINING_FRAMES, Kind, Scene},
    sim::{
        Conditions,
        gait::{landmarks, metre},
    },
};

#[derive(Debug)]
pub(crate) struct Figures {
    pub(crate) bytes_per_s: u64,
    pub(crate) hits: usize,
    pub(crate) deaths: usize,
    /// Whether it was told of each of those, in order and with its tick.
    pub(crate) heard_all: bool,
    /// The worst error of any point of a part, at the ticks whose poses were sent. Only a perfect
    /// link shows those very ticks.
    pub(crate) worst_sent_cm: Option<f32>,
    /// The error that 99% of the parts stay within, in all frames.
    pub(crate) shown_cm: f32,
}

/// An event's tick, and the part that was hit or else the body that died.
fn hit_or_death(event: &Event) -> Option<(u64, bool, u64)> {
    match event.kind {
        EventKind::Hit { part, .. } => Some((event.tick, true, part?.id.to_bits())),
        EventKind::Body(BodyEvent::Died { body, .. }) => Some((event.tick, false, body.to_bits())),
        _ => None,
    }
}

pub(crate) fn measure(kind: Kind, conditions: Conditions, datagrams: bool) -> Figures {
    let mut scene = Scene::new(kind);
    scene.session.join(Role::Player, conditions);
    scene.seat(scene.session.peers[0].id);
    if datagrams {
        scene.session.use_datagrams(0);
    }
    let traffic = |scene: &Scene| {
        let rows = || scene.session.server.traffic(scene.session.peers[0].id);
        let poses = rows().find(|row| row.kind == "poses").map_or(0, |row| row.bytes);
        (rows().map(|row| row.bytes).sum::<u64>(), poses)
    };
    let mut truth: BTreeMap<u64, BTreeMap<PartId, Vec<Vec3>>> = BTreeMap::new();
    let (mut before, mut sent_ticks, mut errors, mut worst_sent) =
        (0, BTreeSet::new(), Vec::new(), None);
    for frame in 0..JOINING_FRAMES + FRAMES {
        if frame == JOINING_FRAMES {
            before = traffic(&scene).0;
        }
        let poses_before = traffic(&scene).1;
        scene.act();
        scene.session.run(1);
        let (world, client) = (&scene.session.world, &scene.session.peers[0].client);
        let parts =
            scene.people.iter().flat_map(|body| world.bodies().unwrap().parts(*body).unwrap());
        let views = parts.map(|part| PartView::of(world, part).unwrap());
        let places = views.map(|it| (it.info.part.id, landmarks(it.geometry, it.geometry_3d)));
        truth.insert(world.tick(), places.collect());
        truth.remove(&world.tick().wrapping_sub(JOINING_FRAMES));
        // A pose that goes with an event is not a round.
        if traffic(&scene).1 - poses_before > kind.people() as u64 && frame >= JOINING_FRAMES {
            sent_ticks.insert(world.tick());
        }
        let moment = client.pose_tick();
        let (tick, share) = (moment as u64, moment.fract() as f32);
        let Some((from, to)) = truth.get(&tick).zip(truth.get(&(tick + 1))) else { continue };
        let nearest = (moment + 0.5) as u64;
        let is_round =
            |tick: u64| [tick, tick + 3, tick + 6].iter().all(|it| sent_ticks.contains(it));
        let was_sent = (moment - nearest as f64).abs() < 0.01 && is_round(nearest - nearest.min(3));
        for part in client.bodies().flat_map(|body| &body.parts).filter(|_| frame >= JOINING_FRAMES)
        {
            let Some((from, to)) = from.get(&part.info.part.id).zip(to.get(&part.info.part.id))
            else {
                continue;
            };
            let shown = landmarks(part.geometry, part.geometry_3d);
            let each = shown.iter().zip(from.iter().zip(to));
            let error = each
                .map(|(shown, (from, to))| shown.distance(from.lerp(*to, share)))
                .reduce(math::max);
            let error = error.map(|error| error / metre(world) * 100.0);
            errors.extend(error);
            worst_sent = math::max(worst_sent, error.filter(|_| was_sent));
        }
    }
    let bytes = traffic(&scene).0 - before;
    scene.session.settle();
    let ours = Vec::from_iter(scene.session.world.events().iter().filter_map(hit_or_death));
    let theirs = scene.session.peers[0].events.iter().filter_map(|event| match event {
        ClientEvent::World(event) => hit_or_death(event),
        _ => None,
    });
    errors.sort_unstable_by(f32::total_cmp);
    let hits = ours.iter().filter(|(_, is_hit, _)| *is_hit).count();
    Figures {
        bytes_per_s: bytes * 60 / FRAMES,
        hits,
        deaths: ours.len() - hits,
        heard_all: theirs.eq(ours.iter().copied()),
        worst_sent_cm: worst_sent,
        shown_cm: errors[errors.len() * 99 / 100],
    }
}
