//! Hits on bodies that a client only looks at, rounded to a tenth of their bytes.
//!
//! A hit is a template and a row of numbers. The template is the hit with those numbers blanked, so
//! it holds the names, and any field that is added later. Both ends keep the latest templates.

use std::{collections::VecDeque, sync::Arc};

use woundline::{Hit, PartRef, ShapeId, ShardId};
use woundline_core::{
    Result,
    codec::{Reader, Writer, corrupt},
    math::Vec3,
    point::Point,
    source::{join_id, split_id},
};

use super::bits::{BitReader, BitWriter, round, unzigzag, zigzag};

const MAX_TEMPLATES: usize = 64;
const POINT_STEPS_PER_METRE: f32 = 64.0;
const DIRECTION_STEPS: f32 = 32.0;
const HEAT_STEPS: f32 = 32.0;

// Where each figure starts in a row.
const INSTIGATOR: usize = 0;
const TAG: usize = 1;
const BURST: usize = 2;
const SHAPE_TAG: usize = 3;
const SHARD_BURST: usize = 4;
const SHARD_PATH: usize = 5;
const SHARD_INDEX: usize = 6;
const POINT: usize = 7;
const NORMAL: usize = 10;
const DIRECTION: usize = 13;
const IMPULSE: usize = 16;
const SPEED: usize = 19;
const DAMAGE: usize = 20;
const ABSORBED: usize = 21;
const DISTANCE: usize = 22;
const HEAT: usize = 23;
const FLAGS: usize = 24;
const COUNT: usize = 25;

/// Whether a column is sent as its change since the hit before, and the order of its code. A zero
/// takes one bit.
fn coding(column: usize) -> (bool, u32) {
    match column {
        INSTIGATOR..SHAPE_TAG => (true, 1),
        SHAPE_TAG..SHARD_INDEX => (false, 0),
        SHARD_INDEX => (false, 7),
        POINT..NORMAL => (true, 6),
        NORMAL..IMPULSE => (false, 6),
        IMPULSE..HEAT => (false, 9),
        HEAT => (false, 5),
        _ => (false, 1),
    }
}

/// The bits of 2 to the power of -8, below which a size counts as zero.
const LEAST_SIZE: i64 = 119 << 23;
/// This many bits of a size are dropped, which leaves it within 3%.
const DROPPED_BITS: u32 = 19;

fn size_steps(size: f32) -> i64 {
    let above = i64::from(size.abs().to_bits()) - LEAST_SIZE + (1 << (DROPPED_BITS - 1));
    (above >> DROPPED_BITS).max(0) * if size < 0.0 { -1 } else { 1 }
}

fn size_of_steps(steps: i64) -> f32 {
    let bits = LEAST_SIZE + ((steps.unsigned_abs().min(1 << 10) as i64) << DROPPED_BITS);
    f32::from_bits(bits as u32) * steps.signum() as f32
}

/// A rounded hit, without its part.
pub(crate) struct RoughHit {
    template: Arc<[u8]>,
    row: [i64; COUNT],
}

impl RoughHit {
    pub(crate) fn new(hit: &Hit, part: &PartRef, units_per_metre: f32) -> Self {
        let (mut blank, mut row, source) = (*hit, [0; COUNT], hit.source);
        let [point, normal, direction, velocity, impulse] = hit.points().map(Point::vec3);
        let burst = source.burst.unwrap_or(0);
        let (shard_burst, index, path) = source.shard.map_or((burst, 0, 0), split_id);
        for (column, value) in [
            (INSTIGATOR, source.instigator as i64),
            (TAG, source.tag as i64),
            (BURST, burst.into()),
            (SHAPE_TAG, (hit.shape_tag ^ part.body_tag) as i64),
            (SHARD_BURST, (shard_burst ^ burst).into()),
            (SHARD_PATH, path.into()),
            (SHARD_INDEX, index.into()),
            (SPEED, size_steps(velocity.length())),
            (DAMAGE, size_steps(hit.damage)),
            (ABSORBED, size_steps(hit.absorbed)),
            (DISTANCE, size_steps(hit.distance.unwrap_or(0.0))),
            (HEAT, round((hit.heat * HEAT_STEPS).into())),
            (FLAGS, i64::from(hit.embeds) - 2 * i64::from(hit.breaks_bone)),
        ] {
            row[column] = value;
        }
        let scale = f64::from(POINT_STEPS_PER_METRE / units_per_metre);
        for axis in 0..3 {
            row[POINT + axis] = round(f64::from(point[axis]) * scale);
            row[NORMAL + axis] = round((normal[axis] * DIRECTION_STEPS).into());
            row[DIRECTION + axis] = round((direction[axis] * DIRECTION_STEPS).into());
            row[IMPULSE + axis] = size_steps(impulse[axis]);
        }
        blank = blank.with_points([Point::new(Vec3::ZERO, hit.depth.is_some()); 5]);
        (blank.shape, blank.shape_tag, blank.bullet) = (ShapeId::from_bits(0), 0, None);
        (blank.heat, blank.damage, blank.absorbed) = (0.0, 0.0, 0.0);
        (blank.embeds, blank.breaks_bone) = (false, false);
        blank.distance = hit.distance.map(|_| 0.0);
        (blank.source.instigator, blank.source.tag) = (0, 0);
        blank.source.burst = source.burst.map(|_| 0);
        blank.source.shard = source.shard.map(|_| ShardId::from_bits(0));
        Self { template: Writer::encode(&blank).into(), row }
    }

    pub(crate) fn hit(&self, part: &PartRef, units_per_metre: f32) -> Result<Hit> {
        let (mut hit, row): (Hit, _) = (Reader::decode(&self.template)?, &self.row);
        let vector = |first: usize, value: &dyn Fn(i64) -> f32| {
            Vec3::from([0, 1, 2].map(|axis| value(row[first + axis])))
        };
        let step = f64::from(units_per_metre / POINT_STEPS_PER_METRE);
        let [normal, direction] =
            [NORMAL, DIRECTION].map(|first| vector(first, &|it| it as f32).normalize_or_zero());
        let points = [
            vector(POINT, &|it| (it as f64 * step) as f32),
            normal,
            direction,
            direction * size_of_steps(row[SPEED]),
            vector(IMPULSE, &size_of_steps),
        ];
        hit = hit.with_points(points.map(|each| Point::new(each, hit.depth.is_some())));
        hit.shape_tag = row[SHAPE_TAG] as u64 ^ part.body_tag;
        [hit.damage, hit.absorbed] = [row[DAMAGE], row[ABSORBED]].map(size_of_steps);
        hit.distance = hit.distance.map(|_| size_of_steps(row[DISTANCE]));
        hit.heat = (row[HEAT] as f32 / HEAT_STEPS).clamp(0.0, 1.0);
        (hit.embeds, hit.breaks_bone) = (row[FLAGS] & 1 == 1, row[FLAGS] < 0);
        let (source, burst) = (&mut hit.source, row[BURST] as u32);
        (source.instigator, source.tag) = (row[INSTIGATOR] as u64, row[TAG] as u64);
        source.burst = source.burst.map(|_| burst);
        let (index, path) = (row[SHARD_INDEX] as u32, row[SHARD_PATH] as u16);
        source.shard = source.shard.map(|_| join_id(row[SHARD_BURST] as u32 ^ burst, index, path));
        Ok(hit)
    }
}

/// A part, as an entity's number and a place in the state that the client has of it.
pub(crate) type PartPlace = (u32, usize);

/// What both ends remember of the hits since the snapshot.
#[derive(Default)]
pub(crate) struct HitCodec {
    /// The one that was last used comes first.
    templates: VecDeque<Arc<[u8]>>,
    entity: u32,
    row: [i64; COUNT],
}

impl HitCodec {
    pub(crate) fn write(&mut self, (entity, part): PartPlace, hit: &RoughHit, out: &mut BitWriter) {
        out.flag(true);
        out.signed(i64::from(entity) - i64::from(std::mem::replace(&mut self.entity, entity)), 0);
        out.unsigned(part as u64, 3);
        let known = self.templates.iter().position(|each| *each == hit.template);
        out.unsigned(known.map_or(0, |index| index as u64 + 1), 1);
        if known.is_none() {
            out.unsigned(hit.template.len() as u64, 6);
            hit.template.iter().for_each(|byte| write_number((*byte).into(), 6, out));
        }
        self.put_first(known, hit.template.clone());
        for (column, (is_change, order)) in (0..COUNT).map(coding).enumerate() {
            let before = if is_change { self.row[column] } else { 0 };
            write_number(zigzag(hit.row[column].wrapping_sub(before)), order, out);
        }
        self.row = hit.row;
    }

    /// `None` at the end of a message.
    pub(crate) fn read(
        &mut self,
        input: &mut BitReader<'_>,
    ) -> Result<Option<(PartPlace, RoughHit)>> {
        if !input.flag()? {
            return Ok(None);
        }
        self.entity = self.entity.wrapping_add(input.signed(0)? as u32);
        let part = input.unsigned(3)? as usize;
        let known = (input.unsigned(1)? as usize).checked_sub(1);
        let template = match known {
            Some(index) => self.templates.get(index).cloned(),
            None => {
                let mut bytes = Vec::new();
                for _ in 0..input.unsigned(6)? {
                    bytes.push(read_number(6, input)? as u8);
                }
                Some(bytes.into())
            }
        };
        let template: Arc<[u8]> = template.ok_or_else(|| corrupt("a hit follows from nothing"))?;
        self.put_first(known, template.clone());
        for (column, (is_change, order)) in (0..COUNT).map(coding).enumerate() {
            let before = if is_change { self.row[column] } else { 0 };
            self.row[column] = before.wrapping_add(unzigzag(read_number(order, input)?));
        }
        Ok(Some(((self.entity, part), RoughHit { template, row: self.row })))
    }

    fn put_first(&mut self, known: Option<usize>, template: Arc<[u8]>) {
        self.templates.remove(known.unwrap_or(MAX_TEMPLATES - 1));
        self.templates.push_front(template);
    }
}

fn write_number(value: u64, order: u32, out: &mut BitWriter) {
    out.flag(value != 0);
    if value != 0 {
        out.unsigned(value - 1, order);
    }
}

fn read_number(order: u32, input: &mut BitReader<'_>) -> Result<u64> {
    Ok(if input.flag()? { input.unsigned(order)?.wrapping_add(1) } else { 0 })
}
