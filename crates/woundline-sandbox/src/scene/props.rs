//! Things that are neither tiles nor creatures: cover shapes and thrown explosives.

use woundline::{Geometry, ThrownInfo, World};
use woundline_core::math::{Vec2, vec2};
use woundline_host::play::cover::CoverShape;

use super::{Grid, Shape, ground, shape::Style};

/// In tiles, and larger than life, so that a player sees what has landed.
const CHARGE_RADIUS: f32 = 0.2;
/// Above this speed, in tiles a second, a stick tumbles. Below it, it settles flat.
const TUMBLING_SPEED: f32 = 8.0;

pub(super) fn draw_cover(world: &World, cover: &[CoverShape], into: &mut Vec<Shape>) {
    let (Ok(terrain), grid) = (world.terrain(), Grid::of(world)) else { return };
    into.extend(cover.iter().filter_map(|shape| {
        let material = terrain.materials().get(shape.material.index())?;
        // Only a tyre is rounded as a body's boxes are, since that shows gaps where there are none.
        let outline = match shape.geometry {
            Geometry::Box { centre, size, angle } => {
                let half = Vec2::from(size) / grid.tile / 2.0;
                let is_tyre = material.name == "rubber";
                let radius = half.min_element().min(if is_tyre { 1.0 } else { 0.12 });
                Shape::block(grid.tiles(centre), Vec2::from_angle(angle), half - radius, radius)
            }
            other => Shape::of(other, grid)?,
        };
        // Black would be lost against the wall behind it.
        let [red, green, blue] = material.dust.map(|channel| channel.max(84));
        let alpha = if ground::is_clear(material) { 90 } else { 255 };
        Some(outline.styled(Style::Limb, [red, green, blue, alpha]))
    }));
}

/// Each has a light on it, which blinks faster in its last second.
pub(super) fn draw_thrown(
    world: &World,
    lag_s: f32,
    solid: &mut Vec<Shape>,
    glowing: &mut Vec<Shape>,
) {
    let grid = Grid::of(world);
    for ThrownInfo { source, position, velocity, fuse_s, .. } in world.thrown() {
        let (velocity, fuse_s) = (Vec2::from(velocity) / grid.tile, fuse_s + lag_s);
        let (half, colour) = match source.weapon.as_str() {
            "dynamite" => (vec2(0.26, 0.12), [205, 48, 36, 255]),
            _ => (Vec2::splat(CHARGE_RADIUS), [96, 110, 72, 255]),
        };
        // The simulation has it as a point, which would be drawn half buried.
        let centre = grid.tiles(position) - velocity * lag_s + Vec2::Y * half.y;
        let tumbling = (velocity.length() / TUMBLING_SPEED).min(1.0);
        let axis = Vec2::from_angle((fuse_s * 7.0).sin() * 1.5 * tumbling);
        let shape = Shape::line(
            centre - axis * (half.x - half.y),
            centre + axis * (half.x - half.y),
            half.y,
        );
        solid.push(shape.styled(Style::Limb, colour));
        let is_lit = (fuse_s * if fuse_s < 1.0 { 10.0 } else { 3.0 }).fract() < 0.5;
        let light = Shape::disc(centre + axis * (half.x + 0.05), if is_lit { 0.1 } else { 0.05 });
        glowing.push(light.styled(Style::Beam, [255, 170, 70, 255]));
    }
}
