//! Rigs link bodies, which have no place, to the ballistics, which knows only hit shapes. They
//! hold where each part is and which shape stands for it.

pub(crate) mod blows;
pub(crate) mod lines;
pub(crate) mod loose;
pub(crate) mod pose;
mod save;

use pose::{Attitude, Stance};
pub(crate) use save::CarriedPlacement;
use woundline_ballistics::{Applied, Ballistics, Geometry, Input, ShapeDef, ShapeId};
use woundline_body::{Bodies, BodyId, PartId};
use woundline_core::{Result, check, math::Vec2, memory};

use crate::{
    creature::{Blueprint, Bone, Creature, PartRig},
    settings::Settings,
};

pub(crate) struct Rigs {
    pub(crate) creatures: Vec<Creature>,
    /// By the index of a body's id.
    feet: Vec<[f32; 2]>,
    stances: Vec<Stance>,
    /// By the index of a part's id.
    parts: Vec<Option<Placement>>,
    /// The part that each shape stands for, by the index of the shape's id. It is not saved.
    owners: Vec<Option<PartId>>,
}

/// Where one part is. All lengths are in the game's units.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// An index into `Rigs::creatures`.
    creature: u32,
    /// An index into that creature's parts.
    kind: u32,
    pub(crate) shape: Option<ShapeId>,
    /// Its outline, relative to `anchor`.
    pub(crate) pose: Option<Geometry>,
    /// Where the feet of its body are, or would be.
    pub(crate) anchor: [f32; 2],
    pub(crate) mask: u32,
    /// The weapon that it holds, as an index into the settings' weapons.
    pub(crate) weapon: Option<u8>,
    /// `None` is as its rig is drawn.
    pub(crate) attitude: Option<Attitude>,
    /// How fast a loose part falls, or `None` once it has landed.
    falling: Option<f32>,
    /// How fast a loose part moves towards +x.
    drift: f32,
}

impl Placement {
    pub(crate) fn geometry(&self) -> Option<Geometry> {
        self.pose.map(|pose| pose.transformed(1.0, self.anchor))
    }

    fn bounds(&self) -> Option<[Vec2; 2]> {
        Some(self.geometry()?.bounds().ok()?.map(Vec2::from))
    }
}

/// Checks where a creature is to stand. Within these bounds, the ballistics accepts all its shapes.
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

/// The size of a tile in the game's units. Without terrain, a tile is one unit.
pub(crate) fn tile_size(ballistics: Option<&Ballistics>) -> f32 {
    ballistics.map_or(1.0, |ballistics| ballistics.frame().tile_size())
}

/// Changes one of a rig's own shapes. That cannot fail: the id is live and the geometry was checked.
fn change_shape(ballistics: &mut Ballistics, input: Input<'_>) -> Applied {
    ballistics.apply(&input).expect("a rig's shapes are checked before anything changes")
}

/// A creature's index in a list. A new one is appended.
pub(crate) fn intern_creature(creatures: &mut Vec<Creature>, creature: &Creature) -> u32 {
    let same =
        |known: &Creature| (known.0.digest, known.name()) == (creature.0.digest, creature.name());
    creatures.iter().position(same).unwrap_or_else(|| {
        creatures.push(creature.clone());
        creatures.len() - 1
    }) as u32
}

/// An entry of a table, which grows to include it.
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
            stances: memory::reserved(room(settings.bodies.body_capacity()))?,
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

    /// A part has one from its making until the departures stage has handled its end.
    pub(crate) fn placement(&self, part: PartId) -> &Placement {
        self.parts[part.index() as usize].as_ref().expect("every part is placed when it is made")
    }

    pub(crate) fn placement_mut(&mut self, part: PartId) -> &mut Placement {
        self.parts[part.index() as usize].as_mut().expect("every part is placed when it is made")
    }

    pub(crate) fn creature(&self, part: PartId) -> &Creature {
        &self.creatures[self.placement(part).creature as usize]
    }

    pub(crate) fn blueprint(&self, part: PartId) -> &Blueprint {
        &self.creature(part).0
    }

    pub(crate) fn part_rig(&self, part: PartId) -> &PartRig {
        &self.blueprint(part).rig[self.placement(part).kind as usize]
    }

    pub(crate) fn bone(&self, part: PartId) -> &Bone {
        &self.blueprint(part).skeleton.bones[self.placement(part).kind as usize]
    }

    /// The part that a shape stands for.
    pub(crate) fn owner(&self, shape: ShapeId) -> Option<PartId> {
        let part = (*self.owners.get(shape.index() as usize)?)?;
        (self.placement(part).shape == Some(shape)).then_some(part)
    }

    /// Adds the parts under `root`, which were just made from `creature`. They have no shapes
    /// until [`update_shapes`](Self::update_shapes).
    pub(crate) fn add_parts(
        &mut self,
        bodies: &Bodies,
        root: PartId,
        creature: &Creature,
        tile_size: f32,
    ) -> Result<()> {
        let index = intern_creature(&mut self.creatures, creature);
        for part in bodies.subtree(root)? {
            let name = bodies.kind_name(part)?;
            let kind = creature.anatomy().part_names().take_while(|each| **each != name).count();
            *slot(&mut self.parts, part.index()) = Some(Placement {
                creature: index,
                kind: kind as u32,
                shape: None,
                pose: creature.0.rig[kind]
                    .geometry
                    .map(|geometry| geometry.transformed(tile_size, [0.0; 2])),
                anchor: [0.0; 2],
                mask: u32::MAX,
                weapon: None,
                attitude: None,
                falling: None,
                drift: 0.0,
            });
        }
        Ok(())
    }

    /// The anchor that puts the bottom centre of a newly added part on `point`.
    pub(crate) fn anchor_for(&self, part: PartId, point: [f32; 2]) -> [f32; 2] {
        let base = self
            .placement(part)
            .bounds()
            .map_or(Vec2::ZERO, |[low, high]| Vec2::new((low.x + high.x) / 2.0, low.y));
        (Vec2::from(point) - base).into()
    }

    /// Gives the parts under `root` an anchor and a mask, and makes or redefines their shapes. The
    /// shape of a loose part belongs to no body, and does not tread on debris.
    pub(crate) fn update_shapes(
        &mut self,
        bodies: &Bodies,
        mut ballistics: Option<&mut Ballistics>,
        root: PartId,
        anchor: [f32; 2],
        mask: u32,
    ) -> Result<()> {
        for part in bodies.subtree(root)? {
            let (holder, rig) = (bodies.part(part)?.part, *self.part_rig(part));
            let placement = self.placement_mut(part);
            (placement.anchor, placement.mask) = (anchor, mask);
            placement.falling = placement.falling.or(Some(0.0)).filter(|_| !holder.attached);
            placement.drift = if holder.attached { 0.0 } else { placement.drift };
            let (Some(ballistics), Some(geometry)) =
                (ballistics.as_deref_mut(), placement.geometry())
            else {
                continue;
            };
            let def =
                ShapeDef::new(geometry).tag(holder.body_tag).mask(mask).delicate(rig.delicate);
            let def = match holder.body.filter(|_| holder.attached) {
                Some(body) => def.body(body.to_bits()).treads(rig.treads),
                None => def,
            };
            let input = placement
                .shape
                .map_or(Input::AddShape(def), |shape| Input::RedefineShape(shape, def));
            if let Applied::Shape(shape) = change_shape(ballistics, input) {
                placement.shape = Some(shape);
                *slot(&mut self.owners, shape.index()) = Some(part);
            }
        }
        Ok(())
    }

    /// Gives parts another anchor, and moves their shapes with them. This is a game's commonest
    /// call, so it leaves their outlines as they are and checks nothing again.
    #[inline]
    pub(crate) fn move_tree(
        &mut self,
        parts: impl Iterator<Item = PartId>,
        ballistics: Option<&mut Ballistics>,
        anchor: [f32; 2],
    ) {
        let centres = parts.filter_map(|part| {
            let placement = self.placement_mut(part);
            placement.anchor = anchor;
            Some((placement.shape?, Vec2::from(placement.pose?.centre()) + Vec2::from(anchor)))
        });
        match ballistics {
            Some(ballistics) => ballistics.recentre_shapes(centres),
            None => centres.for_each(drop),
        }
    }

    /// Makes a part's shape match its anchor and pose.
    pub(crate) fn move_shape(&self, ballistics: Option<&mut Ballistics>, part: PartId) {
        let placement = self.placement(part);
        if let (Some(ballistics), Some(shape), Some(geometry)) =
            (ballistics, placement.shape, placement.geometry())
        {
            change_shape(ballistics, Input::MoveShape(shape, geometry));
        }
    }

    /// Removes the shape and the placement of a part that is gone.
    pub(crate) fn remove_shape(&mut self, ballistics: Option<&mut Ballistics>, part: PartId) {
        let shape = self.parts[part.index() as usize].take().and_then(|placement| placement.shape);
        if let (Some(ballistics), Some(shape)) = (ballistics, shape) {
            self.owners[shape.index() as usize] = None;
            change_shape(ballistics, Input::RemoveShape(shape));
        }
    }
}
