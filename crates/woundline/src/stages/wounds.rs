//! The second stage: what a hit on a part's shape does to the part, and to the organs in it.

use woundline_ballistics::Hit;
use woundline_body::{Bodies, Harm, PartId, ShardId, SourceKind, WoundKind};
use woundline_core::{Result, random::Random};

use crate::{creature::MAX_HARMS, event::EventKind, rig::Rigs};

// Keys of random streams. They differ from every key that the ballistics uses with a shard's id.
const ORGAN_DRAW: u64 = u64::MAX;
const ARTERY_DRAW: u64 = u64::MAX - 2;

/// Scratch space, so that wounding allocates nothing.
pub(super) struct Wounding {
    harms: Vec<Harm>,
    /// The organs that the hit reaches, each with its share of the damage.
    organs: Vec<(PartId, f32)>,
}

impl Wounding {
    pub(super) fn new() -> Self {
        Self { harms: Vec::with_capacity(3 * MAX_HARMS), organs: Vec::with_capacity(256) }
    }

    /// Moves each event to `outcomes`, and follows each hit with the body events that it causes.
    pub(super) fn apply(
        &mut self,
        hits: impl Iterator<Item = EventKind>,
        bodies: &mut Bodies,
        rigs: &Rigs,
        seed: u64,
        outcomes: &mut Vec<EventKind>,
    ) {
        // An input or a metabolic tick has raised these.
        take_body_events(bodies, outcomes);
        for event in hits {
            if let EventKind::Hit { hit, part: Some(part) } = &event
                && bodies.has_part(part.id)
            {
                self.inflict(bodies, rigs, seed, hit, part.id)
                    .expect("the part exists, and the damage is within range");
            }
            outcomes.push(event);
            take_body_events(bodies, outcomes);
        }
    }

    /// `part` must exist.
    fn inflict(
        &mut self,
        bodies: &mut Bodies,
        rigs: &Rigs,
        seed: u64,
        hit: &Hit,
        part: PartId,
    ) -> Result<()> {
        self.organs.clear();
        // A bullet has no shard id, so it borrows the first of its shot. Only chips would use
        // that id, and a bullet that wounds throws none.
        let missile = hit.source.shard.or(hit.source.burst.map(|shot| ShardId::new(shot, 0)));
        match (hit.source.kind, missile) {
            (SourceKind::Blast, _) => self
                .organs
                .extend(bodies.organs(part)?.map(|organ| (organ, rigs.part_rig(organ).blast))),
            (SourceKind::Shard | SourceKind::Bullet, Some(shard)) => {
                let mut draw = Random::new(seed, shard.to_bits(), ORGAN_DRAW).unit();
                let reached = bodies.organs(part)?.find(|organ| {
                    draw -= rigs.part_rig(*organ).reach;
                    draw < 0.0
                });
                self.organs.extend(reached.map(|organ| (organ, 1.0)));
            }
            _ => {}
        }
        for (target, share) in [(part, 1.0)].iter().chain(&self.organs) {
            // A part that this hit destroyed has taken its organs with it.
            if !bodies.has_part(*target) {
                continue;
            }
            let (wounds, damage) = (&rigs.blueprint(*target).wounds, hit.damage * share);
            let breaks_bone = hit.breaks_bone && damage > 0.0 && *target == part;
            let (main, heat) = match hit.source.kind {
                SourceKind::Blast => (&wounds.blast, 0.0),
                SourceKind::Debris => (&wounds.debris, hit.heat),
                _ => (&wounds.shard, hit.heat),
            };
            self.harms.clear();
            for (harms, factor) in [
                (main, damage),
                (&wounds.burn, damage * heat),
                (&wounds.broken_bone, f32::from(breaks_bone)),
            ] {
                self.harms.extend(harms.iter().map(|harm| harm.scaled(factor.clamp(0.0, 1e6))));
            }
            bodies.hurt(*target, &self.harms, hit.source)?;
        }

        if !bodies.has_part(part) || hit.damage == 0.0 {
            return Ok(());
        }
        let pierces = matches!(hit.source.kind, SourceKind::Shard | SourceKind::Bullet);
        let chance = rigs.blueprint(part).wounds.artery_chance * hit.damage;
        let opens_artery =
            |shard: ShardId| Random::new(seed, shard.to_bits(), ARTERY_DRAW).chance(chance);
        // A shard that went on into an organ lodges there.
        let deepest =
            self.organs.first().map(|organ| organ.0).filter(|organ| bodies.has_part(*organ));
        for (happens, target, kind) in [
            (pierces && missile.is_some_and(opens_artery), part, WoundKind::Arterial),
            (hit.breaks_bone, part, WoundKind::Fracture),
            (hit.embeds, deepest.unwrap_or(part), WoundKind::Embedded),
        ] {
            if happens && bodies.can_wound(target, kind) {
                bodies.add_wound(target, kind, None, hit.source)?;
            }
        }
        Ok(())
    }
}

fn take_body_events(bodies: &mut Bodies, outcomes: &mut Vec<EventKind>) {
    outcomes.extend(bodies.events().iter().map(|event| EventKind::Body(event.kind.clone())));
    bodies.clear_events();
}
