//! Rigs link bodies, which have no place, to the ballistics, which knows only hit shapes. They
//! hold where each part is and which shape stands for it.

pub(crate) mod blows;
pub(crate) mod bones;
mod hash;
pub(crate) mod lines;
pub(crate) mod loose;
pub(crate) mod mount;
pub(crate) mod pose;
mod save;

use mount::Mount;
use pose::{Attitude, Stance};
pub(crate) use save::CarriedPlacement;
use woundline_ballistics::{AnyGeometry, Applied, Ballistics, Geometry, Input, ShapeDef, ShapeId};
use woundline_body::{Bodies, BodyId, PartId};
use woundline_core::{
    Result, check,
    checksum::TableChecksum,
    math::{Vec2, Vec3},
    memory,
    point::Point,
};

use crate::{
    creature::{Blueprint, Bone, Creature, PartRig, Posture},
    settings::Settings,
};

pub(crate) struct Rigs {
    pub(crate) creatures: Vec<Creature>,
    /// By the index of a body's id.
    feet: Vec<[f32; 2]>,
    /// Their z. It is shorter, or empty, where they have none.
    feet_z: Vec<f32>,
    stances: Vec<Stance>,
    /// By the index of a part's id.
    parts: Vec<Option<Placement>>,
    /// The part that each shape stands for, by the index of the shape's id. It is not saved.
    owners: Vec<Option<PartId>>,
    /// Caches for a replay: of the tables by body, and of that by part.
    body_checksum: TableChecksum,
    part_checksum: TableChecksum,
}

/// Where one part is. All lengths are in the game's units.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// An index into `Rigs::creatures`.
    creature: u32,
    /// An index into that creature's parts.
    kind: u32,
    pub(crate) shape: Option<ShapeId>,
    /// Its outline, relative to `anchor`. In a 3D world it says only that the part has a shape.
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
    /// Every part of a 3D world has one, and no other does.
    pub(crate) mount: Option<Mount>,
}

impl Placement {
    pub(crate) fn geometry(&self) -> Option<Geometry> {
        self.pose.map(|pose| pose.transformed(1.0, self.anchor))
    }

    #[inline]
    pub(crate) fn anchor(&self) -> Vec3 {
        Vec2::from(self.anchor).extend(self.mount.map_or(0.0, |mount| mount.anchor_z))
    }

    #[inline]
    pub(crate) fn set_anchor(&mut self, anchor: Vec3) {
        self.anchor = anchor.truncate().into();
        self.mount.iter_mut().for_each(|mount| mount.anchor_z = anchor.z);
    }
}

/// How far from the origin a creature may stand in a 3D world, which leaves room for the largest.
pub(crate) const FARTHEST_M: f32 = 20_000.0;

/// Checks where a creature is to stand. Within these bounds, the ballistics accepts all its shapes.
#[inline]
pub(crate) fn check_anchor(point: Point, ballistics: Option<&Ballistics>) -> Result<Vec3> {
    let is_3d = is_3d(ballistics);
    woundline_core::point::check_dimension("the creature's position", point.z().is_some(), is_3d)?;
    let farthest = if is_3d { FARTHEST_M } else { 0.9 * check::MAX_COORDINATE };
    for coordinate in point.coordinates() {
        check::within("a creature's position", *coordinate, -farthest..=farthest)?;
    }
    if let Some(ballistics) = ballistics {
        let tiles =
            ballistics.frame().point_in("a creature's position", point.xy())?.abs().max_element();
        check::within("a creature's distance from the map in tiles", tiles, 0.0..=1e6)?;
    }
    Ok(point.vec3())
}

/// A world without ballistics is 2D.
#[inline]
pub(crate) fn is_3d(ballistics: Option<&Ballistics>) -> bool {
    ballistics.is_some_and(|ballistics| ballistics.frame().is_3d())
}

/// The size of a tile in the game's units. Without terrain, a tile is one unit.
pub(crate) fn tile_size(ballistics: Option<&Ballistics>) -> f32 {
    ballistics.map_or(1.0, Ballistics::tile_size)
}

/// Changes one of a rig's own shapes. That cannot fail: the id is live and the geometry was checked.
fn change_shape(ballistics: &mut Ballistics, input: Input<'_>) -> Applied {
    ballistics.apply(&input).expect("a rig's shapes are checked before anything changes")
}

/// A creature's index in a list. A new one is appended.
pub(crate) fn intern_creature(creatures: &mut Vec<Creature>, creature: &Creature) -> u32 {
    creatures.iter().position(|known| known.is_same_as(creature)).unwrap_or_else(|| {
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
            feet_z: Vec::new(),
            stances: memory::reserved(room(settings.bodies.body_capacity()))?,
            parts: memory::reserved(room(settings.bodies.part_capacity()))?,
            owners: memory::reserved(room(settings.ballistics.shape_capacity()))?,
            body_checksum: TableChecksum::default(),
            part_checksum: TableChecksum::default(),
        })
    }

    pub(crate) fn feet(&self, body: BodyId) -> Vec3 {
        let at = body.index() as usize;
        Vec2::from(self.feet[at]).extend(self.feet_z.get(at).copied().unwrap_or(0.0))
    }

    #[inline]
    pub(crate) fn set_feet(&mut self, body: BodyId, feet: Vec3) {
        self.body_checksum.mark(body.index());
        *slot(&mut self.feet, body.index()) = feet.truncate().into();
        if feet.z != 0.0 || (body.index() as usize) < self.feet_z.len() {
            *slot(&mut self.feet_z, body.index()) = feet.z;
        }
    }

    /// A part's hit shape, measured from its anchor.
    pub(crate) fn relative_geometry(&self, part: PartId) -> Option<AnyGeometry> {
        let placement = self.placement(part);
        let outline = AnyGeometry::Flat(placement.pose?);
        Some(
            placement
                .mount
                .map_or(outline, |mount| AnyGeometry::Solid(mount.geometry(self.bone(part)))),
        )
    }

    /// A part's hit shape, where it is in the world.
    pub(crate) fn geometry(&self, part: PartId) -> Option<AnyGeometry> {
        Some(self.relative_geometry(part)?.moved(self.placement(part).anchor()))
    }

    /// A part has one from its making until the departures stage has handled its end.
    pub(crate) fn placement(&self, part: PartId) -> &Placement {
        self.parts[part.index() as usize].as_ref().expect("every part is placed when it is made")
    }

    pub(crate) fn placement_mut(&mut self, part: PartId) -> &mut Placement {
        self.part_checksum.mark(part.index());
        self.parts[part.index() as usize].as_mut().expect("every part is placed when it is made")
    }

    /// Reads these placements, if they exist. Among many bodies they are seldom in the cache, and
    /// reading them all at once lets the misses overlap.
    #[inline]
    pub(crate) fn fetch(&self, parts: impl Iterator<Item = PartId>) {
        let found = parts.filter_map(|part| self.parts.get(part.index() as usize)?.as_ref());
        let ends = |it: &Placement| it.mask ^ u32::from(it.pose.is_some() ^ it.mount.is_some());
        std::hint::black_box(found.fold(0, |all, each| all ^ ends(each)));
    }

    /// A part's entry in the table, which grows to include it.
    fn entry(&mut self, part: PartId) -> &mut Option<Placement> {
        self.part_checksum.mark(part.index());
        slot(&mut self.parts, part.index())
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
        ballistics: Option<&Ballistics>,
    ) -> Result<()> {
        let (tile_size, skeleton) = (tile_size(ballistics), &creature.0.skeleton);
        let index = intern_creature(&mut self.creatures, creature);
        for part in bodies.subtree(root)? {
            let name = bodies.kind_name(part)?;
            let kind = creature.anatomy().part_names().take_while(|each| **each != name).count();
            *self.entry(part) = Some(Placement {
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
                mount: is_3d(ballistics).then(|| {
                    Mount::default().in_stance(
                        skeleton,
                        &skeleton.bones[kind],
                        (skeleton.view, Posture::Standing),
                    )
                }),
            });
        }
        Ok(())
    }

    /// The anchor that puts the bottom centre of a newly added part on `point`.
    pub(crate) fn anchor_for(&self, part: PartId, point: Vec3) -> Vec3 {
        let bounds = self.geometry(part).and_then(AnyGeometry::bounds);
        point - bounds.map_or(Vec3::ZERO, |[low, high]| low.midpoint(high).with_y(low.y))
    }

    /// Gives the parts under `root` an anchor and a mask, and makes or redefines their shapes. The
    /// shape of a loose part belongs to no body, and does not tread on debris.
    pub(crate) fn update_shapes(
        &mut self,
        bodies: &Bodies,
        mut ballistics: Option<&mut Ballistics>,
        root: PartId,
        anchor: Vec3,
        mask: u32,
    ) -> Result<()> {
        for part in bodies.subtree(root)? {
            let (holder, rig) = (bodies.part(part)?.part, *self.part_rig(part));
            let placement = self.placement_mut(part);
            placement.set_anchor(anchor);
            placement.mask = mask;
            placement.falling = placement.falling.or(Some(0.0)).filter(|_| !holder.attached);
            if holder.attached {
                placement.set_drift(Vec3::ZERO);
            }
            let (Some(ballistics), Some(geometry)) =
                (ballistics.as_deref_mut(), self.geometry(part))
            else {
                continue;
            };
            let def = ShapeDef::of(geometry).tag(holder.body_tag).mask(mask).delicate(rig.delicate);
            let def = match holder.body.filter(|_| holder.attached) {
                Some(body) => def.body(body.to_bits()).treads(rig.treads),
                None => def,
            };
            let placement = self.placement_mut(part);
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
        anchor: Vec3,
    ) {
        let centres = parts.filter_map(|part| {
            let placement = self.placement_mut(part);
            placement.set_anchor(anchor);
            let (shape, centre) =
                (placement.shape?, Vec2::from(placement.pose?.centre()).extend(0.0));
            Some((
                shape,
                anchor
                    + placement
                        .mount
                        .map_or(centre, |mount| mount.place(self.bone(part).solid.centre)),
            ))
        });
        match ballistics {
            Some(ballistics) => ballistics.recentre_shapes(centres),
            None => centres.for_each(drop),
        }
    }

    /// Makes a part's shape match its anchor and pose.
    pub(crate) fn move_shape(&self, ballistics: Option<&mut Ballistics>, part: PartId) {
        if let (Some(ballistics), Some(shape), Some(geometry)) =
            (ballistics, self.placement(part).shape, self.geometry(part))
        {
            change_shape(ballistics, Input::MoveShape(shape, geometry));
        }
    }

    /// Removes the shape and the placement of a part that is gone.
    pub(crate) fn remove_shape(&mut self, ballistics: Option<&mut Ballistics>, part: PartId) {
        let shape = self.entry(part).take().and_then(|placement| placement.shape);
        if let (Some(ballistics), Some(shape)) = (ballistics, shape) {
            self.owners[shape.index() as usize] = None;
            change_shape(ballistics, Input::RemoveShape(shape));
        }
    }
}
