//! The hits of a blast's pressure on shapes, through whatever cover is in the way.

use woundline_core::{
    math::{self, Vec3},
    random::Random,
    source::Source,
};

use super::{crater::Crater, editor::triangle_damage, hits, launch::Sphere};
use crate::{
    events::{BlastWave, Event, Hit},
    level::{LevelElement, Surface, skin_at},
    rules::{blast, cover, pressure},
    scenery::Scenery,
    settings::{Explosive, Physical},
    shapes::{Form, Group, ShapeId, Shapes},
    state::{Config, Targets},
    terrain::{Material, MaterialId},
};

/// A charge that is less than this deep in a face, in tiles, counts as lying on it.
pub(crate) const SURFACE_DEPTH: f32 = 0.1;

/// The rays that look for the walls of a room.
const ROOM_RAYS: u32 = 32;

/// No blast gets through more triangles than this.
const MAX_SHEETS: u32 = 16;

/// An explosion whose crater has been dug.
pub(crate) struct Blast<'a> {
    pub(crate) config: &'a Config,
    pub(crate) scenery: Scenery<'a>,
    pub(crate) crater: &'a Crater,
    pub(crate) explosive: &'a Explosive,
    pub(crate) origin: Vec3,
    pub(crate) source: Source,
}

/// The shapes around a blast.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    shapes: &'a Shapes,
    /// The slots of those that are cover.
    shields: &'a [u32],
    /// What the walls multiply the pressure by.
    gain: f32,
}

impl Blast<'_> {
    /// Queues a hit on each shape that it reaches, in order of slot. A physical explosive also reports
    /// its wave at each body.
    pub(crate) fn hit_shapes(&self, targets: &mut Targets, mask: u32, events: &mut Vec<Event>) {
        let Targets { shapes, hits, in_blast: [near, shields], .. } = targets;
        let physical = self.explosive.physical.as_ref();
        shapes.collect_near(
            self.origin,
            physical.map_or(self.explosive.range, Physical::reach),
            mask,
            near,
        );
        let group_of = |slot: &u32| shapes.all[*slot].properties.group;
        near.sort_unstable_by_key(|slot| (group_of(slot), *slot));
        shields.clear();
        shields.extend(near.iter().filter(|slot| shapes.all[**slot].material.is_some()));
        let gain = physical
            .filter(|_| !near.is_empty())
            .map_or(1.0, |physical| self.room_factor(physical));

        let (first, around) = (hits.len(), Surroundings { shapes, shields, gain });
        for group in near.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b)) {
            let own = hits.len();
            hits.extend(group.iter().filter_map(|slot| self.hit(around, *slot)));
            gather_impulses(&mut hits[own..]);
            if let Some(physical) =
                physical.filter(|_| matches!(group_of(&group[0]), Some(Group::Body(_))))
            {
                events.extend(self.wave_at(around, group, physical).map(Event::Blast));
            }
        }
        hits[first..].sort_unstable_by_key(|hit| hit.shape.index());
    }

    /// Reports the damage to each mesh, at its nearest triangle that can take any.
    pub(crate) fn report_meshes(&self, events: &mut Vec<Event>) {
        let Some(level) = self.scenery.level else { return };
        let (first, is_breakable) =
            (events.len(), |id: MaterialId| self.scenery.material(id).health.is_some());
        level.pieces.for_each_nearest(
            (self.origin, self.explosive.range),
            is_breakable,
            |point, sheet| {
                let (direction, distance) = (point - self.origin).normalize_and_length();
                let short =
                    self.origin + direction * math::max(distance - 8.0 * skin_at(point), 0.0);
                let amount =
                    blast::terrain_damage(&self.config.settings.blast, self.explosive, distance);
                let element = LevelElement::Triangle(sheet.mesh, sheet.number);
                let surface = Surface {
                    fraction: 0.0,
                    point,
                    normal: Vec3::ZERO,
                    material: sheet.material,
                    element,
                };
                if self.crater.has_line_of_sight(self.scenery, [self.origin, short]) {
                    events.extend(triangle_damage(self.scenery, &surface, amount, self.source));
                }
            },
        );
        // The index finds the meshes in an order that depends on its past.
        events[first..].sort_unstable_by_key(|event| match event {
            Event::LevelDamaged(damage) => Some(damage.element),
            _ => None,
        });
    }

    fn room_factor(&self, physical: &Physical) -> f32 {
        let (mut random, reach) = (Random::new(0, 0, 0), physical.room_reach());
        let sky = Sphere::new(ROOM_RAYS, 0.1, random.clone());
        let weights = (0..ROOM_RAYS).filter_map(|ray| {
            let way = match self.scenery.level {
                Some(_) => sky.direction(ray, &mut random),
                None => math::rough_direction(0.02 + 0.46 * (ray as f32 + 0.5) / ROOM_RAYS as f32)
                    .extend(0.0),
            };
            let wall = self.scenery.first_solid([self.origin, self.origin + way * reach])?;
            wall.cell()
                .is_none_or(|cell| !self.crater.is_open(self.scenery, cell))
                .then(|| pressure::wall_weight(wall.fraction))
        });
        pressure::room_factor(
            self.config.settings.blast.room_gain,
            weights.sum::<f32>() / ROOM_RAYS as f32,
        )
    }

    fn wave_at(
        &self,
        around: Surroundings<'_>,
        body: &[u32],
        physical: &Physical,
    ) -> Option<BlastWave> {
        let size = |slot: u32| {
            around.shapes.form(slot).width(Vec3::X) * around.shapes.form(slot).width(Vec3::Y)
        };
        let chest = body
            .iter()
            .copied()
            .reduce(|most, next| if size(next) > size(most) { next } else { most })?;
        let middle = around.shapes.form(chest).centre();
        let pressure_kpa = math::snap(
            physical.incident_kpa(self.origin.distance(middle))
                * self.share_at(around, chest, middle)
                * around.gain,
        );
        let shape = ShapeId(around.shapes.all.key(chest));
        (pressure_kpa > 0.0).then_some(BlastWave { shape, source: self.source, pressure_kpa })
    }

    fn hit(&self, around: Surroundings<'_>, slot: u32) -> Option<Hit> {
        let (rules, tuning, frame) =
            (&self.config.settings.blast, &self.config.tuning, self.scenery.frame());
        let form = around.shapes.form(slot);
        let (distance, nearest, _) = form.nearest(self.origin);
        blast::pressure_damage(rules, self.explosive, distance, around.gain)?;
        let mut share = self.share_at(around, slot, nearest);
        if share < 1.0 {
            share = math::max(share, self.share_at(around, slot, form.centre()));
        }
        let damage = blast::pressure_damage(rules, self.explosive, distance, share * around.gain)?;

        let away = (form.centre() - self.origin).normalize_or(Vec3::Y);
        let push = blast::impulse(rules, damage, form.width(away) * tuning.metres_per_tile);
        let blank = hits::blank(around.shapes, frame, slot, self.origin, self.source);
        let mut hit = Hit { damage, distance: Some(distance * frame.tile_size), ..blank };
        hit.set_impulse(frame.offset_out(math::snap3(away * push * tuning.tiles_per_metre)));
        Some(hit)
    }

    /// The share of the pressure that reaches a point of the shape in `target`.
    fn share_at(
        &self,
        Surroundings { shapes, shields, .. }: Surroundings<'_>,
        target: u32,
        point: Vec3,
    ) -> f32 {
        let (share, reaches) =
            self.crater.share_towards(self.config, self.scenery, [self.origin, point]);
        let share = if reaches { self.past_meshes(share, point) } else { 0.0 };
        shields.iter().filter(|slot| **slot != target).fold(share, |share, slot| {
            let material = shapes.all[*slot].material.map(|id| self.scenery.material(id));
            let solid = material.filter(|material| share > 0.0 && material.kind.is_solid());
            let Some((material, (distance, chord, sine))) =
                solid.and_then(|solid| Some((solid, self.crossing(shapes.form(*slot), point)?)))
            else {
                return share;
            };
            let length_m =
                material.cover.in_shape_m(chord * self.config.tuning.metres_per_tile, sine);
            self.past(share, material, distance, length_m)
        })
    }

    /// What is left of `share` past a shape or a triangle, neither of which ever breaks.
    fn past(&self, share: f32, material: &Material, distance: f32, length_m: f32) -> f32 {
        let damage = blast::terrain_damage(&self.config.settings.blast, self.explosive, distance);
        share
            * cover::share_past_shape(material.health, damage)
            * cover::blast_share(&self.config.settings.cover, material.cover.kg_per_m2(length_m))
    }

    fn past_meshes(&self, mut share: f32, point: Vec3) -> f32 {
        let Some(level) = self.scenery.level else { return share };
        let ((direction, length), mut passed) = ((point - self.origin).normalize_and_length(), 0.0);
        for _ in 0..MAX_SHEETS {
            let is_next = |id: MaterialId, fraction: f64| {
                fraction > passed && self.scenery.material(id).kind.is_solid()
            };
            let next =
                (share > 0.0).then(|| level.pieces.first_crossing([self.origin, point], is_next));
            let Some((fraction, sheet)) = next.flatten() else { return share };
            let (material, sine) = (
                self.scenery.material(sheet.material),
                direction.dot(sheet.triangle.normal()).abs(),
            );
            share = self.past(
                share,
                material,
                length * fraction as f32,
                material.cover.in_sheet_m(self.config.tuning.sheet_m, sine),
            );
            passed = fraction;
        }
        0.0
    }

    /// If a shape lies between the charge and a point: how far off it is, the length inside it,
    /// and the sine of the angle at which it is met.
    fn crossing(&self, form: Form<'_>, point: Vec3) -> Option<(f32, f32, f32)> {
        let (direction, length) = (point - self.origin).normalize_and_length();
        let distance = length * form.sweep(self.origin, point - self.origin, 0.0)?;
        let entry = self.origin + direction * distance;
        let chord = form.chord(entry, direction);
        // Nothing is between a charge and a person who are both in a car, or a charge on a door and
        // a person on its own side.
        if distance == 0.0
            && (chord >= length || chord <= SURFACE_DEPTH * self.config.released_tile())
        {
            return None;
        }
        let sine = form.normal_near(entry).dot(direction).abs();
        Some((distance, math::min(chord, length - distance), sine))
    }
}

/// Moves the impulses of one body's or group's hits to the hardest of them.
fn gather_impulses(hits: &mut [Hit]) {
    let sum: Vec3 = hits.iter().map(|hit| Vec3::from(hit.impulse_3d())).sum();
    hits.iter_mut().for_each(|hit| hit.set_impulse(Default::default()));
    let hardest =
        hits.iter_mut().reduce(|most, next| if next.damage > most.damage { next } else { most });
    hardest.into_iter().for_each(|hit| hit.set_impulse(sum.to_array().into()));
}
