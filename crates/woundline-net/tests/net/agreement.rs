//! What it means for a client to agree with its server.

use woundline::*;
use woundline_net::*;

use crate::sim::*;

pub(crate) const MODES: [Mode; 2] = [Mode::Seeded, Mode::Explicit];

pub(crate) fn session(mode: Mode) -> Session {
    Session::new(cave(&Settings::default()), ServerOptions::default().mode(mode))
}

pub(crate) fn tiles(world: &World) -> Vec<Tile> {
    let Ok(terrain) = world.terrain() else { return vec![] };
    let [width, height] = terrain.size();
    (0..height).flat_map(|y| (0..width).map(move |x| terrain.tile([x, y]).unwrap())).collect()
}

impl Peer {
    pub(crate) fn world_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter_map(|event| {
            if let ClientEvent::World(event) = event { Some(event) } else { None }
        })
    }

    pub(crate) fn farewell(&self) -> String {
        self.client.farewell().map(Error::to_string).unwrap_or_default()
    }
}

impl Session {
    /// Runs a client's command to its end.
    pub(crate) fn command(&mut self, peer: usize, line: &str) -> Answer {
        let request = self.peers[peer].client.command(line).unwrap();
        for _ in 0..600 {
            self.run(1);
            for event in &self.peers[peer].events {
                if let ClientEvent::Answer(answer) = event
                    && answer.request == request
                {
                    return answer.clone();
                }
            }
        }
        panic!("no answer to `{line}`");
    }

    /// Asserts that a client has the server's state. In explicit mode, that holds only once every
    /// shard has come to rest.
    #[track_caller]
    pub(crate) fn assert_agrees(&self, peer: usize, mode: Mode) {
        let (client, case) = (
            &self.peers[peer].client,
            format!("seat {peer}, {mode:?}, seed {}", self.world.settings().seed()),
        );
        assert_eq!(self.peers[peer].farewell(), "", "{case}");
        let shown = client.world().unwrap();
        assert_eq!(
            (shown.tick(), client.confirmed_tick()),
            (self.world.tick(), self.world.tick()),
            "{case}"
        );
        assert!(
            tiles(shown) == tiles(&self.world) && shown.places() == self.world.places(),
            "the terrain differs: {case}"
        );
        let ours = in_order(self.world.shards());
        for theirs in [in_order(shown.shards()), in_order(client.confirmed_shards())] {
            assert_eq!(theirs.len(), ours.len(), "{case}");
            for (theirs, ours) in theirs.iter().zip(&ours) {
                // An explicit spawn rounds the heat.
                let mut theirs = *theirs;
                if mode == Mode::Explicit {
                    theirs.heat = ours.heat;
                }
                assert_eq!(theirs, *ours, "{case}");
            }
        }
        assert_eq!(client.shard_instances(&mut vec![]).len(), ours.len(), "{case}");
        self.assert_missiles_agree(peer);
        self.assert_bodies_agree(client, &case);
    }

    /// In either mode, that holds even while they fly.
    #[track_caller]
    pub(crate) fn assert_missiles_agree(&self, peer: usize) {
        let missiles = |world: &World| {
            let lists = (Vec::from_iter(world.projectiles()), Vec::from_iter(world.thrown()));
            (lists, world.air_velocity().ok())
        };
        let shown = self.peers[peer].client.world().unwrap();
        assert_eq!(missiles(shown), missiles(&self.world), "seat {peer}");
    }

    #[track_caller]
    fn assert_bodies_agree(&self, client: &Client, case: &str) {
        let Ok(bodies) = self.world.bodies() else { return };
        let near = |a: f64, b: f64| (a - b).abs() <= a.abs() / 1000.0;
        let mut ids = Vec::from_iter(bodies.bodies());
        ids.sort();
        assert_eq!(Vec::from_iter(client.bodies().map(|view| view.id)), ids, "{case}");
        for view in client.bodies() {
            let (ours, theirs) = (bodies.vitals(view.id).unwrap(), view.vitals);
            assert_eq!(
                (
                    ours.alive,
                    ours.conscious,
                    ours.name,
                    Some(self.world.body_position(view.id).unwrap())
                ),
                (theirs.alive, theirs.conscious, theirs.name, view.position),
                "{case}"
            );
            let own = BodyView::of(&self.world, view.id).unwrap();
            assert_eq!(
                (ours.downed, own.facing, own.posture, &own.tracks, &own.solids),
                (theirs.downed, view.facing, view.posture, &view.tracks, &view.solids),
                "{case}"
            );
            assert!(
                near(ours.blood_ml, theirs.blood_ml) && near(ours.heart_rate, theirs.heart_rate),
                "{case}"
            );
            assert!(
                view.parts.iter().map(|part| part.info.part.id).eq(bodies.parts(view.id).unwrap()),
                "{case}"
            );
        }
        let parts = Vec::from_iter(
            client.bodies().flat_map(|view| &view.parts).chain(client.loose_parts()),
        );
        assert_eq!(parts.len() as u32, bodies.part_count(), "{case}");
        for part in parts {
            let id = part.info.part.id;
            assert_eq!(part.geometry, self.world.part_geometry(id).unwrap(), "{case}");
            let site = |wound: WoundInfo| (wound.kind, wound.place, wound.exit, wound.structure);
            assert!(
                part.wounds.iter().copied().map(site).eq(bodies.wounds(id).unwrap().map(site)),
                "{case}"
            );
            assert!(
                near(bodies.part(id).unwrap().damage.into(), part.info.damage.into()),
                "{case}"
            );
        }
    }

    pub(crate) fn run_until_still(&mut self) {
        for _ in 0..6000 {
            if self.world.shard_counts().flying == 0 {
                return self.settle();
            }
            self.run(1);
        }
        panic!("shards are still flying");
    }
}
