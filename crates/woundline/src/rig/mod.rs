//! Rigs: where parts are. They give each part its hit shape, and let loose parts fall.

mod save;

pub(crate) use save::Fitting;
use woundline_ballistics::{Applied, Armour, Ballistics, Geometry, Input, ShapeDef, ShapeId};
use woundline_body::{Bodies, BodyId, PartId};
use woundline_core::{
    Result, check,
    math::{self, Vec2},
    memory,
};

use crate::{
    Creature, Settings,
    creature::{Blueprint, PartRig},
};

/// In tiles a second.
const MAX_FALLING_SPEED: f32 = 60.0;

/// In tiles. A part without a shape, such as an organ that was taken out, falls as a box this big.
const SHAPELESS_SIZE: f32 = 0.2;

pub(crate) struct Rigs {
    pub(crate) creatures: Vec<Creature>,
    /// By the index of a body's id.
    feet: Vec<[f32; 2]>,
    /// By the index of a part's id.
    parts: Vec<Option<Placed>>,
    /// A cache, by the index of a shape's id.
    owners: Vec<Option<PartId>>,
}

/// All lengths are in the game's units.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    creature: u32,
    kind: u32,
    pub(crate) shape: Option<ShapeId>,
    /// From `anchor`.
    pub(crate) pose: Option<Geometry>,
    /// Where the feet of its body are, or would be.
    pub(crate) anchor: [f32; 2],
    pub(crate) mask: u32,
    /// The place among the settings' weapons of the one that it holds.
    pub(crate) weapon: Option<u8>,
    /// How fast a loose part falls, or `None` once it has landed.
    falling: Option<f32>,
}

impl Placed {
    pub(crate) fn geometry(&self) -> Option<Geometry> {
        self.pose.map(|pose| pose.transformed(1.0, self.anchor))
    }

    fn bounds(&self) -> Option<[Vec2; 2]> {
        Some(self.geometry()?.bounds().ok()?.map(Vec2::from))
    }
}

/// Checks where a creature is to stand. Within these bounds no shape of its can be refused.
pub(crate) fn check_anchor(point: [f32; 2], ballistics: Option<&Ballistics>) -> Result<()> {
    const FARTHEST: f32 = 0.9 * check::MAX_COORDINATE;
    for coordinate in point {
        check::within("a creature's position", coordinate, -FARTHEST..=FARTHEST)?;
    }
    if let Some(ballistics) = ballistics {
        let tiles =
            ballistics.frame().point_in("a creature's position", point)?.abs().max_element();
        check::within("a creature's distance from the map in tiles", tiles, 0.0..=1e6)?;
    }
    Ok(())
}

/// For changes to a rig's own shapes, whose ids are live and whose geometry was checked.
fn shape_input(ballistics: &mut Ballistics, input: Input<'_>) -> Applied {
    ballistics.apply(&input).expect("a rig's shapes are checked before anything changes")
}

/// A creature's place in a list, which it joins if it is new.
pub(crate) fn place_among(creatures: &mut Vec<Creature>, creature: &Creature) -> u32 {
    let same =
        |known: &Creature| (known.0.digest, known.name()) == (creature.0.digest, creature.name());
    creatures.iter().position(same).unwrap_or_else(|| {
        creatures.push(creature.clone());
        creatures.len() - 1
    }) as u32
}

fn slot<T: Copy + Default>(table: &mut Vec<T>, index: u32) -> &mut T {
    if table.len() <= index as usize {
        table.resize(index as usize + 1, T::default());
    }
    &mut table[index as usize]
}

impl Rigs {
    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        let room = |capacity: u32| if settings.world.bodies { capacity } else { 0 };
        Ok(Self {
            creatures: Vec::new(),
            feet: memory::reserved(room(settings.bodies.body_capacity()))?,
            parts: memory::reserved(room(settings.bodies.part_capacity()))?,
            owners: memory::reserved(room(settings.ballistics.shape_capacity()))?,
        })
    }

    pub(crate) fn feet(&self, body: BodyId) -> [f32; 2] {
        self.feet[body.index() as usize]
    }

    pub(crate) fn set_feet(&mut self, body: BodyId, feet: [f32; 2]) {
        *slot(&mut self.feet, body.index()) = feet;
    }

    /// Of a part that exists.
    pub(crate) fn placed(&self, part: PartId) -> &Placed {
        self.parts[part.index() as usize].as_ref().expect("every part is placed when it is made")
    }

    pub(crate) fn placed_mut(&mut self, part: PartId) -> &mut Placed {
        self.parts[part.index() as usize].as_mut().expect("every part is placed when it is made")
    }

    pub(crate) fn creature(&self, part: PartId) -> &Creature {
        &self.creatures[self.placed(part).creature as usize]
    }

    pub(crate) fn blueprint(&self, part: PartId) -> &Blueprint {
        &self.creature(part).0
    }

    pub(crate) fn rig(&self, part: PartId) -> &PartRig {
        &self.blueprint(part).rig[self.placed(part).kind as usize]
    }

    /// The part that a shape stands for.
    pub(crate) fn owner(&self, shape: ShapeId) -> Option<PartId> {
        let part = (*self.owners.get(shape.index() as usize)?)?;
        (self.placed(part).shape == Some(shape)).then_some(part)
    }

    /// Places the parts under `root`, which were just made from `creature`. They get their shapes
    /// when they are [refitted](Self::refit).
    pub(crate) fn enrol(
        &mut self,
        bodies: &Bodies,
        root: PartId,
        creature: &Creature,
        tile_size: f32,
    ) -> Result<()> {
        let index = place_among(&mut self.creatures, creature);
        for part in bodies.subtree(root)? {
            let name = bodies.kind_name(part)?;
            let kind = creature.anatomy().part_names().take_while(|each| **each != name).count();
            *slot(&mut self.parts, part.index()) = Some(Placed {
                creature: index,
                kind: kind as u32,
                shape: None,
                pose: creature.0.rig[kind]
                    .geometry
                    .map(|geometry| geometry.transformed(tile_size, [0.0; 2])),
                anchor: [0.0; 2],
                mask: u32::MAX,
                weapon: None,
                falling: None,
            });
        }
        Ok(())
    }

    /// The anchor that would stand a part that is not yet fitted on `point`.
    pub(crate) fn anchor_for(&self, part: PartId, point: [f32; 2]) -> [f32; 2] {
        let base = self
            .placed(part)
            .bounds()
            .map_or(Vec2::ZERO, |[low, high]| Vec2::new((low.x + high.x) / 2.0, low.y));
        (Vec2::from(point) - base).into()
    }

    /// Gives the parts under `root` an anchor, a mask, and shapes to suit what now holds them.
    pub(crate) fn refit(
        &mut self,
        bodies: &Bodies,
        mut ballistics: Option<&mut Ballistics>,
        root: PartId,
        anchor: [f32; 2],
        mask: u32,
    ) -> Result<()> {
        for part in bodies.subtree(root)? {
            let (holder, rig) = (bodies.part(part)?.part, *self.rig(part));
            let placed = self.placed_mut(part);
            (placed.anchor, placed.mask, placed.falling) =
                (anchor, mask, (!holder.attached).then_some(0.0));
            let (Some(ballistics), Some(geometry)) = (ballistics.as_deref_mut(), placed.geometry())
            else {
                continue;
            };
            let def =
                ShapeDef::new(geometry).tag(holder.body_tag).mask(mask).delicate(rig.delicate);
            let def = match holder.body.filter(|_| holder.attached) {
                Some(body) => def.body(body.to_bits()).treads(rig.treads),
                None => def,
            };
            let input =
                placed.shape.map_or(Input::AddShape(def), |shape| Input::RedefineShape(shape, def));
            if let Applied::Shape(shape) = shape_input(ballistics, input) {
                placed.shape = Some(shape);
                *slot(&mut self.owners, shape.index()) = Some(part);
            }
        }
        Ok(())
    }

    /// Changes a part's anchor or pose, and moves its shape to match.
    pub(crate) fn shift(
        &mut self,
        ballistics: Option<&mut Ballistics>,
        part: PartId,
        anchor: [f32; 2],
        pose: Option<Geometry>,
    ) {
        let placed = self.placed_mut(part);
        (placed.anchor, placed.pose) = (anchor, pose.or(placed.pose));
        if let (Some(ballistics), Some(shape), Some(geometry)) =
            (ballistics, placed.shape, placed.geometry())
        {
            shape_input(ballistics, Input::MoveShape(shape, geometry));
        }
    }

    /// Takes a part's armour off, and returns it.
    pub(crate) fn strip(
        &self,
        ballistics: &mut Ballistics,
        part: PartId,
    ) -> Option<(ShapeId, Armour)> {
        let shape = self.placed(part).shape?;
        let armour = ballistics.armour(shape).ok()??;
        shape_input(ballistics, Input::SetArmour(shape, None));
        Some((shape, armour))
    }

    /// Forgets a part that is gone.
    pub(crate) fn discharge(&mut self, ballistics: Option<&mut Ballistics>, part: PartId) {
        let shape = self.parts[part.index() as usize].take().and_then(|placed| placed.shape);
        if let (Some(ballistics), Some(shape)) = (ballistics, shape) {
            self.owners[shape.index() as usize] = None;
            shape_input(ballistics, Input::RemoveShape(shape));
        }
    }

    /// Has each loose part that has landed check its footing again.
    pub(crate) fn unsettle(&mut self, bodies: &Bodies) {
        for part in bodies.loose_parts() {
            self.placed_mut(part).falling.get_or_insert(0.0);
        }
    }

    /// Drops loose parts straight down, onto a tile or else onto the bottom edge of the map, so
    /// that a part with a brain in it is never lost.
    pub(crate) fn fall(
        &mut self,
        bodies: &Bodies,
        ballistics: &mut Ballistics,
        gravity: f32,
        seconds: f32,
    ) -> Result<()> {
        let frame = ballistics.frame();
        let (tile, bottom) = (frame.tile_size(), frame.point_out(Vec2::ZERO)[1]);
        for root in bodies.loose_parts() {
            let Placed { falling: Some(speed), anchor, .. } = *self.placed(root) else { continue };
            let speed = math::min(speed + gravity * tile * seconds, MAX_FALLING_SPEED * tile);
            let shapeless = [[-0.5, 0.0], [0.5, 1.0]]
                .map(|corner| Vec2::from(anchor) + Vec2::from(corner) * SHAPELESS_SIZE * tile);
            let each = bodies.subtree(root)?.filter_map(|part| self.placed(part).bounds());
            let [low, high] =
                each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or(shapeless);

            let wanted = speed * seconds;
            let cast = ballistics.terrain().cast_box(
                ((low + high) / 2.0).into(),
                (high - low).into(),
                [0.0, -wanted],
            )?;
            let free = math::min(
                wanted * cast.map_or(1.0, |cast| cast.fraction),
                math::max(low.y - bottom, 0.0),
            );
            for part in bodies.subtree(root)? {
                self.shift(Some(ballistics), part, [anchor[0], anchor[1] - free], None);
            }
            self.placed_mut(root).falling = (free == wanted && wanted > 0.0).then_some(speed);
        }
        Ok(())
    }
}
