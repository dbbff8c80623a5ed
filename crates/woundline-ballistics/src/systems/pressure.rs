//! The hits of a blast's pressure on shapes, through whatever cover is in the way.

use woundline_core::{
    math::{self, Vec2},
    source::Source,
};

use super::{crater::Crater, hits};
use crate::{
    events::Hit,
    rules::{blast, cover},
    settings::Explosive,
    shapes::{Outline, Shapes},
    state::{Config, Targets},
    terrain::Terrain,
};

/// A charge that is less than this deep in a face, in tiles, counts as lying on it.
pub(crate) const SURFACE_DEPTH: f32 = 0.1;

/// An explosion whose crater has been dug.
pub(crate) struct Blast<'a> {
    pub(crate) config: &'a Config,
    pub(crate) terrain: &'a Terrain,
    pub(crate) crater: &'a Crater,
    pub(crate) explosive: &'a Explosive,
    pub(crate) origin: Vec2,
}

impl Blast<'_> {
    /// Queues a hit on each shape that it reaches, in order of slot.
    pub(crate) fn hit_shapes(&self, targets: &mut Targets, source: Source, mask: u32) {
        let Targets { shapes, hits, in_blast: [near, shields], .. } = targets;
        shapes.collect_near(self.origin, self.explosive.range, mask, near);
        let group_of = |slot: &u32| shapes.all[*slot].properties.group;
        near.sort_unstable_by_key(|slot| (group_of(slot), *slot));
        shields.clear();
        shields.extend(near.iter().filter(|slot| shapes.all[**slot].material.is_some()));

        let first = hits.len();
        for group in near.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b)) {
            let own = hits.len();
            hits.extend(group.iter().filter_map(|slot| self.hit(shapes, shields, *slot, source)));
            gather_impulses(&mut hits[own..]);
        }
        hits[first..].sort_unstable_by_key(|hit| hit.shape.index());
    }

    fn hit(&self, shapes: &Shapes, shields: &[u32], slot: u32, source: Source) -> Option<Hit> {
        let (rules, tuning, frame) =
            (&self.config.settings.blast, &self.config.tuning, self.terrain.frame);
        let outline = &shapes.all[slot].outline;
        let (distance, nearest, _) = outline.nearest(self.origin);
        blast::pressure_damage(rules, self.explosive, distance, 1.0)?;
        let share_at = |point: Vec2| self.share_at(shapes, shields, slot, point);
        let mut share = share_at(nearest);
        if share < 1.0 {
            share = math::max(share, share_at(outline.centre()));
        }
        let damage = blast::pressure_damage(rules, self.explosive, distance, share)?;

        let away = (outline.centre() - self.origin).normalize_or(Vec2::Y);
        let push = blast::impulse(rules, damage, outline.width(away) * tuning.metres_per_tile);
        Some(Hit {
            damage,
            distance: Some(distance * frame.tile_size),
            impulse: frame.vector_out(math::snap2(away * push * tuning.tiles_per_metre)),
            ..hits::blank(shapes, frame, slot, self.origin, source)
        })
    }

    /// The share of the pressure that reaches a point of the shape in `target`.
    fn share_at(&self, shapes: &Shapes, shields: &[u32], target: u32, point: Vec2) -> f32 {
        let (share, reaches) =
            self.crater.share_towards(self.config, self.terrain, [self.origin, point]);
        let others = shields.iter().filter(|slot| **slot != target).map(|slot| &shapes.all[*slot]);
        others.fold(if reaches { share } else { 0.0 }, |share, shield| {
            let material = shield.material.map(|id| &self.terrain.materials()[id.index()]);
            let solid = material.filter(|material| share > 0.0 && material.kind.is_solid());
            let Some((material, (distance, chord, sine))) =
                solid.and_then(|solid| Some((solid, self.crossing(&shield.outline, point)?)))
            else {
                return share;
            };
            let damage =
                blast::terrain_damage(&self.config.settings.blast, self.explosive, distance);
            let length_m =
                material.cover.in_shape_m(chord * self.config.tuning.metres_per_tile, sine);
            share
                * cover::share_past_shape(material.health, damage)
                * cover::blast_share(
                    &self.config.settings.cover,
                    material.cover.kg_per_m2(length_m),
                )
        })
    }

    /// If an outline lies between the charge and a point: how far off it is, the length inside it,
    /// and the sine of the angle at which it is met.
    fn crossing(&self, outline: &Outline, point: Vec2) -> Option<(f32, f32, f32)> {
        let (direction, length) = (point - self.origin).normalize_and_length();
        let distance = length * outline.sweep(self.origin, point - self.origin, 0.0)?;
        let entry = self.origin + direction * distance;
        let chord = outline.chord(entry, direction);
        // Nothing is between a charge and a person who are both in a car, or a charge on a door and
        // a person on its own side.
        if distance == 0.0 && (chord >= length || chord <= SURFACE_DEPTH) {
            return None;
        }
        let sine = outline.normal_near(entry).dot(direction).abs();
        Some((distance, math::min(chord, length - distance), sine))
    }
}

/// Moves the impulses of one body's or group's hits to the hardest of them.
fn gather_impulses(hits: &mut [Hit]) {
    let each = hits.iter_mut().map(|hit| Vec2::from(std::mem::take(&mut hit.impulse)));
    let sum: Vec2 = each.sum();
    let hardest =
        hits.iter_mut().reduce(|most, next| if next.damage > most.damage { next } else { most });
    hardest.into_iter().for_each(|hit| hit.impulse = sum.into());
}
