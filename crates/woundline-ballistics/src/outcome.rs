//! What ended a shard's tick, and what that does to the world. Applied one by one, after flight.

use bytemuck::{Pod, Zeroable};
use woundline_core::{
    math::{self, Vec2},
    source::SourceKind,
};

use crate::{
    Ballistics, TileRect,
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
}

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
            _ => Fate::Shatter(Side::from_bits(detail)),
        }
    }

    pub(crate) fn is_hit(self) -> bool {
        matches!(self.fate(), Fate::Hit(_))
    }
}

impl Ballistics {
    pub(crate) fn apply_outcomes(&mut self, count: u32) {
        self.pool.queue_outcomes(count);
        while let Some(outcome) = self.pool.next_outcome() {
            let shard = self.pool.take_flying(outcome.index);
            match outcome.fate() {
                Fate::Hit(shape) => self.strike_shape(&shard, shape),
                Fate::Vanish => {}
                Fate::Settle => self.come_to_rest(shard, Side::Below, false),
                Fate::Stick(side) => self.come_to_rest(shard, side, true),
                Fate::Break(side) => self.break_through(shard, side),
                Fate::Shatter(side) => self.shatter(&shard, side),
            }
        }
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
            let outward = if velocity.dot(side.normal()) < 0.0 {
                velocity.reflect(side.normal())
            } else {
                velocity
            };
            let record = Record {
                id: parent.record.id().piece(piece).to_bits(),
                class: lighter,
                ..parent.record
            };
            self.launch(record, parent.position, outward);
        }
    }
}
