//! What ended a shard's tick, and what that does to the world. Applied one by one, after flight.

use bytemuck::{Pod, Zeroable};
use woundline_core::{
    math::{self, Vec2},
    source::SourceKind,
};

use crate::{
    Ballistics, Cue, CueKind, TileRect, safe_direction,
    shard::{Purpose, Record, Shard},
    terrain::Side,
};

/// A `Side` is that of the shard's own tile on which the struck one lies.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    /// The slot of the shape.
    Hit(u32),
    Vanish,
    Settle,
    Stick(Side),
    Break(Side),
    Shatter(Side),
    /// It vanishes against a tile.
    Splinter(Side),
    /// Its tick did not end, but something happened at this offset from where it now is.
    FliesOn(Sight, Side, Vec2),
}

#[derive(Clone, Copy)]
pub(crate) enum Sight {
    Ricochet,
    Bounce,
    Quench,
}

/// An offset is kept as two numbers of 13 bits, in these fractions of a tile.
const OFFSET_STEPS: f32 = 256.0;
const OFFSET_ZERO: f32 = 4096.0;

/// A fate in four bytes, since there is room for one for every shard.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Outcome {
    pub(crate) index: u32,
    code: u32,
}

impl Outcome {
    #[inline]
    pub(crate) fn new(index: u32, fate: Fate) -> Self {
        let (kind, detail) = match fate {
            Fate::Hit(shape) => (0, shape),
            Fate::Vanish => (1, 0),
            Fate::Settle => (2, 0),
            Fate::Stick(side) => (3, side as u32),
            Fate::Break(side) => (4, side as u32),
            Fate::Shatter(side) => (5, side as u32),
            Fate::Splinter(side) => (6, side as u32),
            Fate::FliesOn(sight, side, offset) => {
                let [x, y] = offset
                    .to_array()
                    .map(|each| ((each * OFFSET_STEPS + OFFSET_ZERO + 0.5) as u32).min(0x1FFF));
                (7 + sight as u32, y << 15 | x << 2 | side as u32)
            }
        };
        Self { index, code: detail << 4 | kind }
    }

    fn fate(self) -> Fate {
        let detail = self.code >> 4;
        match self.code & 15 {
            0 => Fate::Hit(detail),
            1 => Fate::Vanish,
            2 => Fate::Settle,
            3 => Fate::Stick(Side::from_bits(detail)),
            4 => Fate::Break(Side::from_bits(detail)),
            5 => Fate::Shatter(Side::from_bits(detail)),
            6 => Fate::Splinter(Side::from_bits(detail)),
            kind => {
                let sight = [Sight::Ricochet, Sight::Bounce, Sight::Quench][kind as usize - 7];
                let offset = (Vec2::new((detail >> 2 & 0x1FFF) as f32, (detail >> 15) as f32)
                    - OFFSET_ZERO)
                    / OFFSET_STEPS;
                Fate::FliesOn(sight, Side::from_bits(detail), offset)
            }
        }
    }

    pub(crate) fn is_hit(self) -> bool {
        self.code & 15 == 0
    }
}

impl Ballistics {
    pub(crate) fn apply_outcomes(&mut self, count: u32) {
        self.pool.queue_outcomes(count);
        while let Some(outcome) = self.pool.next_outcome() {
            let fate = outcome.fate();
            if self.cues.wanted {
                self.cue_fate(&self.pool.get(outcome.index), fate);
            }
            if matches!(fate, Fate::FliesOn(..)) {
                continue;
            }
            let shard = self.pool.take_flying(outcome.index);
            match fate {
                Fate::Hit(shape) => self.strike_shape(&shard, shape),
                Fate::Vanish | Fate::Splinter(_) | Fate::FliesOn(..) => {}
                Fate::Settle => self.come_to_rest(shard, Side::Below, false),
                Fate::Stick(side) => self.come_to_rest(shard, side, true),
                Fate::Break(side) => self.break_through(shard, side),
                Fate::Shatter(side) => self.shatter(&shard, side),
            }
        }
    }

    fn cue_fate(&mut self, shard: &Shard, fate: Fate) {
        let strike = CueKind::Strike(self.cooling.heat(&shard.record));
        let (kind, side, offset) = match fate {
            Fate::Hit(_) | Fate::Vanish | Fate::Settle => return,
            Fate::Stick(side) | Fate::Splinter(side) => (strike, side, Vec2::ZERO),
            Fate::Break(side) => (CueKind::Break, side, Vec2::ZERO),
            Fate::Shatter(side) => (CueKind::Shatter, side, Vec2::ZERO),
            Fate::FliesOn(Sight::Ricochet, side, offset) => (CueKind::Ricochet, side, offset),
            Fate::FliesOn(Sight::Bounce, side, offset) => (strike, side, offset),
            Fate::FliesOn(Sight::Quench, side, offset) => (CueKind::Quench, side, offset),
        };
        // The step outwards makes up for the rounding of the offset.
        let (normal, direction) = (side.normal(), shard.velocity.normalize_or_zero());
        let point = shard.position + offset + normal / OFFSET_STEPS;
        let material =
            self.terrain.material(math::floor2(point) + side.offset()).map(|material| material.id);
        self.cues.push(Cue { kind, point, normal, direction, material });
    }

    fn come_to_rest(&mut self, mut shard: Shard, side: Side, stuck: bool) {
        // An earlier outcome of this tick may have broken the tile.
        if !self.terrain.is_solid(math::floor2(shard.position) + side.offset()) {
            self.pool.launch(&shard, &self.tuning);
            return;
        }
        let seconds = self.now().wrapping_sub(shard.since) as f32 * self.tuning.tick_s;
        shard.record.rotation = (shard.record.turns_after(seconds) * 256.0) as u8;
        shard.record.set_support(side, stuck);
        self.pool.rest(&Shard { velocity: Vec2::ZERO, since: self.now(), ..shard });
    }

    fn break_through(&mut self, mut shard: Shard, side: Side) {
        shard.record.count_break();
        shard.velocity = math::snap2(shard.velocity * self.tuning.impacts.break_keeps);
        self.pool.launch(&shard, &self.tuning);
        let tile = math::floor2(shard.position) + side.offset();
        let source = shard.record.source(SourceKind::Shard, &self.tuning);
        if self.damage_tile(tile, u32::MAX, source).is_some() && !self.host_owned() {
            self.after_terrain_change(TileRect::including(None, tile));
        }
    }

    fn shatter(&mut self, parent: &Shard, side: Side) {
        let (rules, class) = (self.tuning.impacts, self.tuning.class(parent.record.class));
        let lighter = class.shatters_into;
        let mut random = Purpose::Shatter.random(self.seed, parent.record.id(), 0);
        let pieces = random.count([2, 3]);
        // Whatever the masses in the settings, the pieces have no more energy than the whole had.
        let mass_ratio =
            class.entry.mass_kg / (pieces as f32 * self.tuning.class(lighter).entry.mass_kg);
        let mirrored = parent.velocity.reflect(side.normal())
            * math::min(rules.shatter_keeps, mass_ratio.sqrt());
        for piece in 1..=pieces {
            let turn = random.between([-rules.shatter_spread, rules.shatter_spread]).to_radians();
            let velocity = math::direction(turn).rotate(mirrored);
            let outward = safe_direction(velocity, side.normal());
            let record = Record {
                id: parent.record.id().piece(piece).to_bits(),
                class: lighter,
                ..parent.record
            };
            self.launch(record, parent.position, outward);
        }
    }
}
