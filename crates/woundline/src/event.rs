//! What happened in a world.

use serde::{Deserialize, Serialize};
use woundline_ballistics::{
    Armour, BlastWave, BulletImpact, Detonation, Event as Raised, Fired, Hit, ImpactKind,
    LevelDamage, LevelElement, ShapeId, ThrownInfo, TileDamage, TileRect, VoxelBox, Weapon,
};
use woundline_body::{ArmourFate, BodyEvent, ItemFate, PartRef};
use woundline_core::{
    Name, describe::ShapeKey, described_events, point::Point, source::Source, through::Through,
};

/// Something that happened, and when.
///
/// Events come in the order in which they happened. A call raises its own at once: an explosion,
/// for one, then its damage to tiles. A step raises damage to tiles by shards, then each hit
/// followed by all that it caused, then what the metabolic tick found, if one was due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The ticks that had run, including the one that raised it.
    pub tick: u64,
    /// What happened.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// An explosion went off.
    Explosion(Detonation),
    /// A shot was fired.
    Shot(Fired),
    /// A blast, shard or bullet damaged or broke a tile.
    TileDamaged(TileDamage),
    /// Tiles within this rectangle changed, by damage or because the game wrote them.
    TerrainChanged(TileRect),
    /// A shard, a bullet, a blast or debris underfoot met a hit shape.
    #[non_exhaustive]
    Hit {
        /// Where, how hard, and from whom.
        hit: Hit,
        /// The part that the shape stood for, unless it was one of the game's own.
        part: Option<PartRef>,
    },
    /// A shape no longer has its armour.
    #[non_exhaustive]
    ArmourLost {
        /// The shape.
        shape: ShapeId,
        /// The part that the shape stood for, unless it was one of the game's own.
        part: Option<PartRef>,
        /// The armour as it was left.
        armour: Armour,
        /// What became of it.
        fate: ArmourFate,
    },
    /// A departing part no longer holds its weapon.
    #[non_exhaustive]
    WeaponLost {
        /// The part.
        part: PartRef,
        /// The weapon.
        weapon: Weapon,
        /// What became of it.
        fate: ItemFate,
    },
    /// Something happened to a body or a part.
    Body(BodyEvent),
    /// A bullet went into a wall or water, came out of a wall, or glanced off.
    Impact(BulletImpact),
    /// An explosive was thrown.
    Thrown(ThrownInfo),
    /// The wave of a physical explosive reached a body. Any harm follows as hits.
    #[non_exhaustive]
    Blast {
        /// The body's largest part, which for a person is the torso.
        part: PartRef,
        /// The explosion.
        source: Source,
        /// The incident peak at the middle of that part.
        pressure_kpa: f32,
    },
    /// A blast, shard or bullet damaged a voxel or a triangle.
    LevelDamaged(LevelDamage),
    /// Voxels within this box changed. With `None`, a mesh was added or removed, or the whole level
    /// was replaced.
    LevelChanged(Option<VoxelBox>),
}

fn voxel_box(VoxelBox { first: [x, y, z], size: [width, height, depth] }: VoxelBox) -> [u32; 6] {
    [x, y, z, width, height, depth]
}

fn voxel_of(element: Option<LevelElement>) -> Option<[u32; 6]> {
    let LevelElement::Voxel(first) = element? else { return None };
    Some(voxel_box(VoxelBox { first, size: [1; 3] }))
}

fn triangle_of(element: Option<LevelElement>) -> Option<(u64, u32)> {
    let LevelElement::Triangle(mesh, number) = element? else { return None };
    Some((mesh.to_bits(), number))
}

impl EventKind {
    /// An event of the ballistics. `part` is the one that its shape stands for.
    #[inline]
    pub(crate) fn of(event: &Raised, part: &Option<PartRef>) -> Option<Self> {
        Some(match *event {
            Raised::Explosion(detonation) => Self::Explosion(detonation),
            Raised::Shot(fired) => Self::Shot(fired),
            Raised::Impact(impact) => Self::Impact(impact),
            Raised::Thrown(thrown) => Self::Thrown(thrown),
            Raised::TileDamaged(damage) => Self::TileDamaged(damage),
            Raised::TerrainChanged(rect) => Self::TerrainChanged(rect),
            Raised::LevelDamaged(damage) => Self::LevelDamaged(damage),
            Raised::LevelChanged(voxels) => Self::LevelChanged(voxels),
            Raised::Hit(hit) => Self::Hit { hit, part: *part },
            Raised::ArmourWornOut(shape, armour) => {
                Self::ArmourLost { shape, part: *part, armour, fate: ArmourFate::WornOut }
            }
            Raised::Blast(BlastWave { source, pressure_kpa, .. }) => {
                Self::Blast { part: (*part)?, source, pressure_kpa }
            }
        })
    }

    /// For the C library, which shows pending hits as events.
    #[doc(hidden)]
    pub fn hit(hit: Hit, part: Option<PartRef>) -> Self {
        Self::Hit { hit, part }
    }
}

// JSON, replication, C and C# all follow these rows.
described_events! {
    EventKind includes Body(BodyEvent);
    /// An explosion went off.
    "explosion" for ExplicitClients: Self::Explosion(blast) => {
        /// What did it, and who.
        source: Source = blast.source,
        /// Where it happened or began.
        point: Point = blast.points()[0],
        range: f32 = blast.range,
        total_shards: u32 = blast.shards + blast.secondary_shards,
    }
    /// A shot was fired. A ray names the shape or the tile that it met first, if any.
    "shot" for ExplicitClients: Self::Shot(shot) => {
        source: Source = shot.source,
        point: Point = shot.points()[0],
        /// Where a ray first met something, or else ended. For projectiles it is where they start.
        end: Point = shot.points()[1],
        power: f32 = shot.power,
        shape: Option<ShapeKey> = shot.shape.map(|shape| ShapeKey(shape.to_bits())),
        tiles: Option<[u32; 4]> = shot.tile.map(|[x, y]| [x, y, 1, 1]),
        /// The projectiles that took off; 0 for a ray.
        projectiles: u32 = shot.projectiles,
        /// The projectiles that did not, because their pool was full.
        refused_projectiles: u32 = shot.refused,
    }
    /// A blast, shard or bullet damaged or broke one tile.
    "tile_damaged" for Nobody: Self::TileDamaged(damage) => {
        source: Source = damage.source,
        tiles: [u32; 4] = [damage.tile[0], damage.tile[1], 1, 1],
        damage: f32 = damage.damage.into(),
        material: u32 = damage.material.index() as u32,
        /// The tile has no health left.
        broken: bool = damage.broken,
    }
    /// Some tiles within a rectangle have changed.
    "terrain_changed" for Nobody: Self::TerrainChanged(rect) => {
        /// A rectangle of one tile or more.
        tiles: [u32; 4] = [rect.x, rect.y, rect.width, rect.height],
    }
    /// A shard, a bullet, a blast or debris underfoot hit a shape. It names the part, if the shape
    /// belongs to one.
    "hit" for Viewers: Self::Hit { ref hit, part } => {
        part: Option<PartRef> = part,
        source: Source = hit.source,
        /// The hit shape.
        shape: ShapeKey = ShapeKey(hit.shape.to_bits()),
        /// The game's own number for the hit shape.
        shape_tag: u64 = hit.shape_tag,
        point: Point = hit.points()[0],
        /// The outward normal of the shape that was hit.
        normal: Point = hit.points()[1],
        /// The direction of the shard, bullet or blast, with a length of 1.
        direction: Point = hit.points()[2],
        /// The push for the game's physics, in kg times the game's units a second. A blast's whole
        /// push on a body or a group is in one of its hits.
        impulse: Point = hit.points()[4],
        /// The shard's heat, from 0 to 1.
        heat: f32 = hit.heat,
        damage: f32 = hit.damage,
        class: Name = hit.class,
        /// The shard stays in the wound.
        embeds: bool = hit.embeds,
        /// The hit breaks the bone.
        breaks_bone: bool = hit.breaks_bone,
        /// The pending hit has been dropped; or the armour or weapon fell, and was not destroyed.
        dropped: bool = hit.dropped,
        /// The materials and bodies that the bullet came through, in order.
        through: &Through = &hit.through,
        /// The bullet has glanced off something.
        ricocheted: bool = hit.through.ricocheted(),
    }
    /// A shape no longer has its armour. It names the part, if the shape belongs to one.
    "armour_lost" for Viewers: Self::ArmourLost { shape, part, armour, fate } => {
        part: Option<PartRef> = part,
        shape: ShapeKey = ShapeKey(shape.to_bits()),
        armour: Name = armour.kind,
        fate: ArmourFate = fate,
    }
    /// A departing part no longer holds its weapon.
    "weapon_lost" for Viewers: Self::WeaponLost { part, weapon, fate } => {
        part: PartRef = part, weapon: Name = weapon.name(), fate: ItemFate = fate
    }
    /// A bullet went into a wall or water, came out of a wall, or glanced off.
    "impact" for ExplicitClients: Self::Impact(impact) => {
        /// What the bullet did.
        kind: ImpactKind = impact.kind,
        source: Source = impact.source,
        point: Point = impact.points()[0],
        normal: Point = impact.points()[1],
        direction: Point = impact.points()[2],
        /// The speed at which the bullet arrived, or for an exit left.
        speed_mps: f32 = impact.speed_mps,
        tiles: Option<[u32; 4]> = impact.element.is_none().then_some([impact.tile[0], impact.tile[1], 1, 1]),
        material: u32 = impact.material.index() as u32,
        /// A box of one voxel or more.
        voxels: Option<[u32; 6]> = voxel_of(impact.element),
        /// The mesh, by its id in the level.
        mesh: Option<u64> = triangle_of(impact.element).map(|(mesh, _)| mesh),
        /// The triangle's place in that mesh.
        triangle: Option<u32> = triangle_of(impact.element).map(|(_, number)| number),
    }
    /// An explosive was thrown. Its explosion will have the same source.
    "thrown" for ExplicitClients: Self::Thrown(thrown) => {
        source: Source = thrown.source,
        point: Point = thrown.points()[0],
        /// In the game's units a second.
        velocity: Point = thrown.points()[1],
        /// The time until it goes off.
        fuse_s: f32 = thrown.fuse_s,
    }
    /// The wave of a physical explosive reached a body. It names the part at which it is measured.
    "blast" for Carers: Self::Blast { part, source, pressure_kpa } => {
        part: PartRef = part,
        source: Source = source,
        /// The incident peak.
        pressure_kpa: f32 = pressure_kpa,
    }
    /// A blast, shard or bullet damaged one voxel, or reports damage to a triangle.
    "level_damaged" for Nobody: Self::LevelDamaged(damage) => {
        source: Source = damage.source,
        point: Point = damage.point.into(),
        voxels: Option<[u32; 6]> = voxel_of(Some(damage.element)),
        mesh: Option<u64> = triangle_of(Some(damage.element)).map(|(mesh, _)| mesh),
        triangle: Option<u32> = triangle_of(Some(damage.element)).map(|(_, number)| number),
        damage: f32 = damage.damage.into(),
        material: u32 = damage.material.index() as u32,
        broken: bool = damage.broken,
    }
    /// Some voxels within a box have changed; or, without a box, the meshes or the whole level.
    "level_changed" for Nobody: Self::LevelChanged(voxels) => {
        voxels: Option<[u32; 6]> = voxels.map(voxel_box),
    }
}
