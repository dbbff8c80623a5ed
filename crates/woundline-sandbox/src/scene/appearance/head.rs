//! A person's head, from any side.

use woundline_core::math::{Vec2, vec2};
use woundline_net::PartView;

use super::{Appearance, Shape, armour_colour, flat, limb};

const INK: [u8; 3] = [24, 20, 26];

impl Appearance<'_> {
    /// `shape`'s axis points to the right of the picture when the head is upright.
    pub(super) fn draw_head(&self, part: &PartView, shape: Shape, into: &mut Vec<Shape>) {
        let (radius, facing) = (shape.radius, self.bearing.facing);
        let at = |x: f32, y: f32| shape.at(vec2(x, y));
        // From the front, it glances where it aims.
        let glance = self.bearing.aim.map_or(0.0, |aim| aim.x.clamp(-0.6, 0.6)) * facing.y.abs();
        let turned = (facing.x + glance).clamp(-1.0, 1.0);
        let hair = limb(Shape::disc(at(-0.14 * turned, 0.12), radius), self.hair);
        // In profile the face is smaller, which leaves hair at the back of the head.
        let profile = facing.x.abs();
        let centre = at(0.12 * turned + 0.16 * facing.x, -0.12 - 0.06 * profile);
        let face = Shape::block(
            centre,
            shape.axis(),
            Vec2::Y * 0.08 * profile * radius,
            radius * (0.88 - 0.2 * profile),
        );
        if facing.y < -0.5 {
            into.push(limb(Shape::disc(shape.centre(), radius), self.hair));
        } else {
            into.push(hair);
            if profile > 0.5 {
                let nose = Shape::line(
                    at(0.9 * facing.x, -0.04),
                    at(1.1 * facing.x, -0.26),
                    radius * 0.11,
                );
                into.push(limb(nose, self.skin));
            }
            into.push(self.flesh(part, face));
            self.draw_face(&shape, turned, into);
        }
        if let Some(armour) = part.armour {
            let half = vec2(radius * 0.55, 0.001);
            let helmet = Shape::block(at(-0.1 * turned, 0.68), shape.axis(), half, radius * 0.52);
            into.push(limb(helmet, armour_colour(&armour.kind)));
        }
    }

    fn draw_face(&self, shape: &Shape, turned: f32, into: &mut Vec<Shape>) {
        let (radius, facing) = (shape.radius, self.bearing.facing);
        let at = |x: f32, y: f32| shape.at(vec2(x, y));
        let (lid, width) =
            if self.awake { (vec2(0.0, 0.07), 0.09) } else { (vec2(0.1, 0.0), 0.05) };
        // In profile the two eyes meet.
        for side in [-0.3, 0.3] {
            let eye = vec2(side * facing.y + turned * 0.56, -0.03);
            into.push(flat(
                Shape::line(shape.at(eye - lid), shape.at(eye + lid), radius * width),
                INK,
            ));
        }
        if facing.x.abs() > 0.5 {
            let mouth =
                Shape::line(at(0.52 * facing.x, -0.56), at(0.76 * facing.x, -0.54), radius * 0.035);
            into.push(flat(mouth, INK));
        }
    }
}
