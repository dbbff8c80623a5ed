//! What a command works on when it runs, and how it finds the bodies, parts and points that it
//! names.

use std::collections::{BTreeMap, BTreeSet};

use woundline_ballistics::Attack;
use woundline_body::{BodyId, PartId};
use woundline_core::{
    Error, ErrorKind, Name, Result, math::Vec3, point::Point, source::Source, text,
};

use super::{
    phrases::body_label,
    record::Record,
    state::{Console, Network, NetworkReport, Reply},
    target::{Origin, PartWord},
};
use crate::{map::standing_place, world::World};

/// What a running command works on.
pub(super) struct Session<'a> {
    pub(super) console: &'a mut Console,
    pub(super) world: &'a mut World,
    pub(super) reply: Reply,
}

/// A checked command, ready to run.
pub(super) type Action = Box<dyn Fn(&mut Session<'_>) -> Result<()> + Send + Sync>;

pub(super) fn action(
    run: impl Fn(&mut Session<'_>) -> Result<()> + Send + Sync + 'static,
) -> Result<Action> {
    Ok(Box::new(run))
}

impl Session<'_> {
    pub(super) fn record(&self, event: &'static str) -> Record {
        Record::new(self.world.seconds(), event)
    }

    pub(super) fn network_role(&self) -> &'static str {
        match self.console.network {
            None => "standalone",
            Some(Network::Server) => "server",
            Some(Network::Client { .. }) => "client",
        }
    }

    pub(super) fn ask_network(&mut self, report: NetworkReport) {
        if self.console.network.is_some() {
            self.reply.report = Some(report);
            return;
        }
        let record = self.record("net").with("role", self.network_role());
        self.reply.records.push(record.saying(
            "this world is standalone, so nothing is sent; `woundline serve` puts one on a network",
        ));
    }

    pub(super) fn body(&self, name: Name) -> Result<BodyId> {
        let gone =
            || Error::new(ErrorKind::StaleId, format!("`{name}` is not a body in this world"));
        self.world.bodies()?.find_body(&name).ok_or_else(gone)
    }

    /// The tag of the named body, or else of the sender's own, or else 0.
    pub(super) fn instigator(&self, by: Option<Name>) -> Result<u64> {
        match by {
            Some(name) => Ok(self.world.bodies()?.name_and_tag(self.body(name)?)?.1),
            None => {
                let own = self
                    .console
                    .player
                    .and_then(|body| self.world.bodies().ok()?.name_and_tag(body).ok());
                Ok(own.map_or(0, |(_, tag)| tag))
            }
        }
    }

    /// The source of `by NAME`, for a command that keeps a body's blame as it is without one.
    pub(super) fn named_source(&self, by: Option<Name>) -> Result<Option<Source>> {
        by.map(|name| Ok(Source::direct(self.instigator(Some(name))?, 0))).transpose()
    }

    pub(super) fn unused_tag(&self) -> Result<u64> {
        let bodies = self.world.bodies()?;
        let mut tag = self.console.latest_tag + 1;
        while bodies.find_tagged(tag).is_some() {
            tag += 1;
        }
        Ok(tag)
    }

    /// The sender's own body, or else the only one. `suffix` completes each candidate in the error.
    pub(super) fn own_body(&self, suffix: &str) -> Result<BodyId> {
        let bodies = self.world.bodies()?;
        if let Some(player) = self.console.player {
            return bodies.name_and_tag(player).map(|_| player);
        }
        let why = match (bodies.bodies().next(), bodies.body_count()) {
            (Some(only), 1) => return Ok(only),
            (None, _) => String::from("there is no body; `spawn` one first"),
            (_, count) => {
                let candidates = bodies.bodies().filter_map(|body| {
                    Some(body_label(bodies.name_and_tag(body).ok()?.0, Some(body)) + suffix)
                });
                format!(
                    "there are several bodies; write one of {}",
                    text::list_of(count, candidates)
                )
            }
        };
        Err(Error::new(ErrorKind::NotApplicable, why))
    }

    /// The part that was spawned loose under a name. A piece that was cut off it carries that name
    /// too, so the name goes to the piece that is first in its anatomy.
    pub(super) fn spawned_loose(&self, name: Name) -> Option<PartId> {
        let bodies = self.world.bodies().ok()?;
        let order = |part: &PartId| {
            let kind = bodies.kind_name(*part).ok()?;
            self.world
                .creature_of(*part)
                .ok()?
                .anatomy()
                .part_names()
                .position(|name| *name == kind)
        };
        let was_spawned =
            |root: &PartId| bodies.part_ref(*root).is_some_and(|root| root.body.is_none());
        bodies.pieces_named(name).into_iter().filter(was_spawned).min_by_key(order)
    }

    /// Every part that [was spawned loose](Self::spawned_loose), by its name.
    pub(super) fn spawned_loose_in_world(&self) -> BTreeMap<Name, PartId> {
        let Ok(bodies) = self.world.bodies() else { return BTreeMap::new() };
        let names = BTreeSet::from_iter(bodies.owner_names());
        names.into_iter().filter_map(|name| Some((*name, self.spawned_loose(*name)?))).collect()
    }

    /// The attached part that a word names, and the one outside any body. Either may be missing.
    pub(super) fn find_parts(&self, word: PartWord) -> Result<[Option<PartId>; 2]> {
        let bodies = self.world.bodies()?;
        // If another console or the game spawned it, it can only be found by the name that it
        // carries.
        let spawned = |name: Name| match self.console.spawned_loose.get(&name) {
            Some(part) => Some(*part).filter(|part| bodies.has_part(*part)),
            None => self.spawned_loose(name),
        };
        let (body, owner, part) = match word {
            PartWord::Spawned(name) if bodies.find_body(&name).is_some() => {
                let why =
                    format!("`{name}` is a whole body; name a part of it, such as `{name}.torso`");
                return Err(Error::new(ErrorKind::NotApplicable, why));
            }
            PartWord::Spawned(name) => return Ok([None, spawned(name)]),
            PartWord::Of { owner: None, part } if spawned(part).is_some() => {
                return Ok([None, spawned(part)]);
            }
            PartWord::Of { owner: None, part } => {
                (Some(self.own_body(&format!(".{part}"))?), None, part)
            }
            PartWord::Of { owner: Some(owner), part } => {
                (bodies.find_body(&owner), Some(owner), part)
            }
        };
        let within = |root: PartId| {
            let is_named =
                |each: &PartId| bodies.part_ref(*each).is_some_and(|each| each.name == part);
            bodies.subtree(root).ok()?.find(is_named)
        };
        let (attached, pieces) = match body {
            Some(body) => (bodies.parts(body)?.next(), bodies.pieces_of(body)?),
            None => (owner.and_then(spawned), bodies.pieces_named(owner.unwrap_or_default())),
        };
        Ok([attached.and_then(within), pieces.into_iter().find_map(within)])
    }

    pub(super) fn part(&self, word: PartWord) -> Result<PartId> {
        let [attached, outside] = self.find_parts(word)?;
        attached.or(outside).ok_or_else(|| word.gone())
    }

    /// The creature that an origin stands for, if it does.
    pub(super) fn body_at(&self, origin: Origin) -> Result<Option<BodyId>> {
        match origin {
            Origin::Player => self.own_body("").map(Some),
            Origin::Body(name) => self.body(name).map(Some),
            Origin::Point(_) | Origin::Cursor => Ok(None),
        }
    }

    pub(super) fn locate(&self, origin: Origin) -> Result<Point> {
        match origin {
            Origin::Point(point) => Ok(point),
            Origin::Player => self.world.feet(self.own_body("")?),
            Origin::Body(name) => self.world.feet(self.body(name)?),
            Origin::Cursor => {
                // One that was set for the other kind of world means nothing in this one.
                let cursor =
                    self.console.cursor.filter(|point| point.z().is_some() == self.world.is_3d());
                Ok(cursor.unwrap_or_else(|| self.middle_of_map()))
            }
        }
    }

    fn middle_of_map(&self) -> Point {
        let Some(ballistics) = &self.world.state.ballistics else { return Point::default() };
        let [width, height] = ballistics.scenery().terrain().size().map(|side| side as f32);
        match ballistics.level() {
            Ok(level) => standing_place(level).unwrap_or_default().into(),
            Err(_) => ballistics.frame().place_out(Vec3::new(width, height, 0.0) / 2.0),
        }
    }

    /// As [`locate`](Self::locate), but a creature is at the middle of its root part. Fired from or
    /// at its feet, a shot would hit only feet.
    pub(super) fn middle_of(&self, origin: Origin) -> Result<Point> {
        let root = self
            .body_at(origin)?
            .and_then(|body| self.world.bodies().ok()?.parts(body).ok()?.next());
        match root.and_then(|root| self.world.state.rigs.geometry(root)?.bounds()) {
            Some([low, high]) => Ok(Point::new(low.midpoint(high), self.world.is_3d())),
            None => self.locate(origin),
        }
    }

    /// The attack of `by`, or else of the creature that it comes from, or else of the sender.
    pub(super) fn attack_from(&self, origin: Origin, by: Option<Name>) -> Result<Attack> {
        Ok(Attack::by(match (by, self.body_at(origin)?) {
            (None, Some(body)) => self.world.bodies()?.name_and_tag(body)?.1,
            (by, _) => self.instigator(by)?,
        }))
    }

    /// The point, or else the cursor. A typed point that is off the map is probably a mistake, so
    /// it is refused here although the library allows it.
    pub(super) fn standing_point(&self, point: Option<Point>) -> Result<Point> {
        let point = self.locate(point.map_or(Origin::Cursor, Origin::Point))?;
        if let Some(ballistics) = &self.world.state.ballistics {
            ballistics.start_point(point)?;
        }
        Ok(point)
    }
}
