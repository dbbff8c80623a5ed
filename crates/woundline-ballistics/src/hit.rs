//! Hits on shapes, by shards, blasts and debris underfoot, and the armour that meets them.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    math::{self, Vec2},
    source::{Source, SourceKind},
};

use crate::{
    Armour, Ballistics, Event, ShapeId,
    pool::Pool,
    shard::{Purpose, Shard},
    tuning::Explosive,
    view::opacity,
};

/// A shard, a bullet, a blast or a step on debris, meeting a hit shape. Lengths are in the game's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The shape.
    pub shape: ShapeId,
    /// The game's own number for the shape.
    pub shape_tag: u64,
    /// What did it, and who.
    pub source: Source,
    /// Where, on the shape.
    pub point: [f32; 2],
    /// The shape's outward normal there.
    pub normal: [f32; 2],
    /// The way that the shard, bullet or blast was going, with a length of 1; zero for debris.
    pub direction: [f32; 2],
    /// The shard's velocity; zero for any other source.
    pub velocity: [f32; 2],
    /// The shard's weight class; empty for a blast or a bullet.
    pub class: Name,
    /// The shard's heat, from 0 to 1.
    pub heat: f32,
    /// The damage. In an event, armour has had its share; in a pending hit, not yet.
    pub damage: f32,
    /// The damage that armour took instead.
    pub absorbed: f32,
    /// The shard's momentum, in kg times the game's units a second, if its class knocks down.
    pub impulse: [f32; 2],
    /// Whether the shard stays in the wound.
    pub embeds: bool,
    /// Whether it breaks the bone.
    pub breaks_bone: bool,
    /// Whether the game has dropped this pending hit. Such a hit raises no event.
    pub dropped: bool,
}

impl Ballistics {
    /// The hits that [`finish_step`](Self::finish_step) will land: blasts and shots in the
    /// order of their calls, steps on debris by shape, then shards by id.
    pub fn pending_hits(&self) -> &[Hit] {
        &self.hits
    }

    /// Puts each pending hit through its shape's armour, and reports it.
    pub fn finish_step(&mut self) {
        for index in 0..self.hits.len() {
            let mut hit = self.hits[index];
            if !hit.dropped {
                let worn_out = self.absorb(&mut hit);
                self.events.push(Event::Hit(hit));
                self.events.extend(worn_out.map(|armour| Event::ArmourWornOut(hit.shape, armour)));
            }
        }
        self.hits.clear();
    }

    /// The game's own number for a shape.
    pub fn shape_tag(&self, shape: ShapeId) -> Result<u64> {
        Ok(self.shapes.all[self.shapes.slot(shape)?].traits.tag)
    }

    /// The armour on a shape.
    pub fn armour(&self, shape: ShapeId) -> Result<Option<Armour>> {
        Ok(self.shapes.all[self.shapes.slot(shape)?].armour)
    }

    /// Refuses if fewer than `count` more shapes fit.
    pub fn check_shape_room(&self, count: u32) -> Result<()> {
        self.shapes.check_room(count)
    }

    pub(crate) fn set_armour(&mut self, shape: ShapeId, kind: Option<Name>) -> Result<()> {
        let (slot, kinds) = (self.shapes.slot(shape)?, &self.settings.armour);
        let fresh = |kind: Name| match kinds.get(&kind) {
            Some(entry) => Ok(Armour { kind, durability: entry.durability }),
            None => Err(Error::unknown("armour", &kind, kinds.keys())),
        };
        self.shapes.all[slot].armour = kind.map(fresh).transpose()?;
        Ok(())
    }

    /// Refuses armour that these settings could not have made.
    pub fn check_armour(&self, armour: Armour) -> Result<()> {
        if !self.settings.armour.contains_key(&armour.kind) {
            return Err(Error::unknown("armour", &armour.kind, self.settings.armour.keys()));
        }
        check::within("the durability of armour", armour.durability, 0.0..=f32::MAX).map(drop)
    }

    pub(crate) fn pending_hit(&mut self, index: u32) -> Result<&mut Hit> {
        let count = self.hits.len();
        let missing = || {
            Error::new(
                ErrorKind::OutOfRange,
                format!("there is no hit {index}: {count} are pending"),
            )
        };
        self.hits.get_mut(index as usize).ok_or_else(missing)
    }

    /// Returns the armour if this hit used it up.
    fn absorb(&mut self, hit: &mut Hit) -> Option<Armour> {
        let slot = self.shapes.all.resolve(hit.shape.0)?;
        let worn = &mut self.shapes.all[slot].armour;
        let armour = worn.as_mut()?;
        let divisor = self.settings.armour[&armour.kind].divisor;
        let through =
            if hit.source.kind == SourceKind::Debris { 0.0 } else { hit.damage / divisor };
        (hit.absorbed, hit.damage) = (hit.damage - through, through);
        if let Some(shard) = hit.source.shard {
            let pierces =
                Purpose::Armour.random(self.seed, shard, 0).chance(1.0 / divisor) && through > 0.0;
            (hit.embeds, hit.breaks_bone) = (hit.embeds && pierces, hit.breaks_bone && pierces);
        }
        armour.durability = math::max(armour.durability - hit.absorbed, 0.0);
        worn.take_if(|armour| armour.durability == 0.0)
    }

    /// A hit without damage on the side of a shape that faces `from`.
    pub(crate) fn touch(&self, slot: u32, from: Vec2, source: Source) -> Hit {
        let shape = &self.shapes.all[slot];
        let (_, point, normal) = shape.outline.nearest(from);
        Hit {
            shape: ShapeId(self.shapes.all.key(slot)),
            shape_tag: shape.traits.tag,
            source,
            point: self.frame().point_out(point),
            normal: normal
                .normalize_or((from - shape.outline.centre()).normalize_or(Vec2::Y))
                .into(),
            direction: (point - from).normalize_or_zero().into(),
            velocity: [0.0; 2],
            class: Name::default(),
            heat: 0.0,
            damage: 0.0,
            absorbed: 0.0,
            impulse: [0.0; 2],
            embeds: false,
            breaks_bone: false,
            dropped: false,
        }
    }

    fn shard_hit(&self, shard: &Shard, slot: u32, kind: SourceKind) -> Hit {
        let (record, class) = (&shard.record, self.tuning.class(shard.record.class));
        let mut random = Purpose::Hit.random(self.seed, record.id(), 0);
        let share = match kind {
            SourceKind::Debris => self.tuning.hits.tread_damage,
            _ if self.shapes.all[slot].traits.delicate => 1.0,
            _ => class.entry.glancing,
        };
        let mass = if class.entry.knocks_down { class.entry.mass_kg } else { 0.0 };
        Hit {
            direction: shard.velocity.normalize_or_zero().into(),
            velocity: self.frame().vector_out(shard.velocity),
            class: class.name,
            heat: self.cooling.heat(record),
            damage: random.between(class.entry.damage)
                * share
                * (f32::from(record.damage_percent) / 100.0),
            impulse: self.frame().vector_out(math::snap2(shard.velocity * mass)),
            embeds: random.chance(class.entry.embeds),
            breaks_bone: random.chance(class.entry.breaks_bone) && kind == SourceKind::Shard,
            ..self.touch(slot, shard.position, record.source(kind, &self.tuning))
        }
    }

    pub(crate) fn strike_shape(&mut self, shard: &Shard, slot: u32) {
        self.hits.push(self.shard_hit(shard, slot, SourceKind::Shard));
        self.spent.push(shard.record.id());
    }

    /// Shapes do not shield each other from pressure; only tiles do.
    pub(crate) fn press_on_shapes(
        &mut self,
        origin: Vec2,
        explosive: &Explosive,
        mask: u32,
        source: Source,
    ) {
        for slot in 0..self.shapes.all.end() {
            let Some(shape) =
                self.shapes.all.get(slot).filter(|shape| shape.traits.mask & mask != 0)
            else {
                continue;
            };
            let (distance, nearest, _) = shape.outline.nearest(origin);
            let damage = explosive.pressure * self.falloff(distance, explosive.range);
            let sees = |point: Vec2| self.crater.sees(&self.terrain, origin, point);
            if damage > 0.0
                && damage >= self.settings.blast.least_pressure
                && (sees(nearest) || sees(shape.outline.centre()))
            {
                self.hits.push(Hit { damage, ..self.touch(slot, origin, source) });
            }
        }
    }

    /// Only a foot that has moved is cut, so debris that lands beside a standing one does nothing.
    pub(crate) fn tread_on_debris(&mut self) {
        if !std::mem::take(&mut self.shapes.any_stepped) {
            return;
        }
        for slot in 0..self.shapes.all.end() {
            if self.shapes.all.get(slot).is_some_and(|shape| shape.stepped) {
                let shape = &mut self.shapes.all[slot];
                shape.stepped = false;
                if !self.pool.resting().is_empty() {
                    self.tread(slot);
                }
            }
        }
    }

    fn tread(&mut self, slot: u32) {
        let (tuning, terrain, now) = (&self.tuning, &self.terrain, self.now());
        let (foot, mask) = (self.shapes.all[slot].outline, self.shapes.all[slot].traits.mask);
        let area = foot.bounds().grown(tuning.hits.tread_reach + tuning.largest_radius + 1.0);
        let Some(area) = terrain.clip(math::floor2(area.low), math::floor2(area.high)) else {
            return;
        };
        let cuts = |pool: &Pool, index: u32| {
            let (record, position) = (pool.record(index), pool.position(index));
            !record.is_stuck()
                && record.mask & mask != 0
                && foot.nearest(position).0
                    <= tuning.hits.tread_reach + record.diameter(tuning) / 2.0
                && !terrain.is_liquid(math::floor2(position))
                && opacity(&pool.get(index), now, tuning) == 1.0
        };
        let first = self.hits.len();
        for chunk in terrain.chunks().under(area) {
            for index in self.pool.in_chunk(chunk).filter(|index| cuts(&self.pool, *index)) {
                let hit = self.shard_hit(&self.pool.get(index), slot, SourceKind::Debris);
                self.hits.push(hit);
                self.spent.extend(hit.source.shard);
            }
            self.pool.visit_chunk(chunk, |pool, index| {
                cuts(pool, index).then(|| pool.take_resting(index)).is_some()
            });
        }
        self.hits[first..].sort_unstable_by_key(|hit| hit.source.shard);
    }
}
