//! Parts, wounds and blame, as elements of the arrays that C reads.

use woundline::{Armour, BodyId, Geometry, PartId, PartInfo, WoundInfo};
use woundline_core::describe::FieldType;
use woundline_net::PartView;

use crate::types::{
    common::{WlName, WlSource, WlVec3, flags},
    described::WlWoundKind,
    geometry::{WlGeometry, WlGeometry3d},
    value::FromValue,
};

/// Bits of `WlPart.flags`.
#[repr(u32)]
pub enum WlPartFlags {
    /// None of them.
    None = 0,
    /// It belongs inside another part.
    Organ = 1,
    /// Blood vessels reach it.
    Perfused = 2,
    /// It is short of oxygen.
    Starving = 4,
    /// It is losing blood.
    Bleeding = 8,
    /// It has a tourniquet around it.
    Tourniquet = 16,
    /// It is in no body.
    Loose = 32,
    /// It is a heart, and so has a `heart_rate`.
    Heart = 64,
}

/// A part at one moment.
#[repr(C)]
pub struct WlPart {
    /// Its id.
    pub id: u64,
    /// The part that it is on or in, or 0.
    pub parent: u64,
    /// The body that it is in or came from, or 0.
    pub body: u64,
    /// The seconds that it can go on without oxygen.
    pub reserve_s: f64,
    /// The damage on all its layers.
    pub damage: f32,
    /// The damage at which it is destroyed.
    pub destroyed_at: f32,
    /// `WlPartFlags`.
    pub flags: u32,
    /// Where it is, if it has a shape and is in a world.
    pub geometry: WlGeometry,
    /// Such as "arm_left".
    pub name: WlName,
    /// The armour on it, such as "vest", or empty.
    pub armour: WlName,
    /// The damage that its armour can still absorb.
    pub armour_durability: f32,
    /// The game's own number for it.
    pub tag: u64,
    /// The hit shape that stands for it, or 0. A client has none.
    pub shape: u64,
    /// Its beats a minute, if it is a heart.
    pub heart_rate: f64,
    /// In a 3D world, this takes the place of `geometry`.
    pub geometry_3d: WlGeometry3d,
}

impl WlPart {
    pub(crate) fn of(info: &PartInfo, geometry: Option<Geometry>, armour: Option<Armour>) -> Self {
        Self {
            id: info.part.id.to_bits(),
            parent: info.parent.map_or(0, PartId::to_bits),
            body: info.part.body.map_or(0, BodyId::to_bits),
            reserve_s: info.reserve_s,
            damage: info.damage,
            destroyed_at: info.destroyed_at,
            flags: flags([
                (info.organ, WlPartFlags::Organ as u32),
                (info.perfused, WlPartFlags::Perfused as u32),
                (info.starving, WlPartFlags::Starving as u32),
                (info.bleeding, WlPartFlags::Bleeding as u32),
                (info.tourniquet, WlPartFlags::Tourniquet as u32),
                (!info.part.attached, WlPartFlags::Loose as u32),
                (info.heart_rate.is_some(), WlPartFlags::Heart as u32),
            ]),
            geometry: WlGeometry::of(geometry),
            name: info.part.name.into(),
            armour: armour.map(|armour| armour.kind).unwrap_or_default().into(),
            armour_durability: armour.map_or(0.0, |armour| armour.durability),
            tag: info.part.tag,
            shape: 0,
            heart_rate: info.heart_rate.unwrap_or(0.0),
            geometry_3d: WlGeometry3d::default(),
        }
    }
}

impl From<&PartView> for WlPart {
    fn from(view: &PartView) -> Self {
        Self {
            geometry_3d: WlGeometry3d::of(view.geometry_3d),
            ..Self::of(&view.info, view.geometry, view.armour)
        }
    }
}

/// The damage of all types on one layer of a part.
#[repr(C)]
pub struct WlLayerDamage {
    /// A `WlLayer`.
    pub layer: u32,
    /// In points.
    pub damage: f32,
}

/// Bits of `WlWound.flags`.
#[repr(u32)]
pub enum WlWoundFlags {
    /// None of them.
    None = 0,
    /// A track made it, so it has a `place`.
    Placed = 1,
    /// A track came out there.
    Exit = 2,
    /// It is a stump with a tourniquet of its own.
    Tied = 4,
}

/// A wound at one moment.
#[repr(C)]
pub struct WlWound {
    /// What did it, and who.
    pub source: WlSource,
    /// The rate at which it bleeds now.
    pub bleeding_ml_per_min: f64,
    /// The blood that it has let out so far.
    pub lost_ml: f64,
    /// A `WlWoundKind`.
    pub kind: u32,
    /// In points of damage.
    pub size: f32,
    /// 1 if it is bandaged or splinted, otherwise 0.
    pub dressed: u32,
    /// For a stump, the part that is missing.
    pub stump_of: WlName,
    /// `WlWoundFlags`.
    pub flags: u32,
    /// Where it is on its part, for a decal. Of wounds that have merged, it is the first one's.
    pub place: WlVec3,
    /// The structure that it is in, such as "liver", or empty.
    pub structure: WlName,
    /// The part that it was opened on.
    pub part_name: WlName,
    /// How many wounds have merged into this one.
    pub count: u32,
    /// The simulated time at which it was opened.
    pub opened_s: f64,
}

impl From<WoundInfo> for WlWound {
    fn from(wound: WoundInfo) -> Self {
        Self {
            source: wound.source.into(),
            bleeding_ml_per_min: wound.bleeding_ml_per_min,
            lost_ml: wound.lost_ml,
            kind: WlWoundKind::from_value(wound.kind.value()) as u32,
            size: wound.size,
            dressed: wound.dressed.into(),
            stump_of: wound.stump_of.unwrap_or_default().into(),
            flags: flags([
                (wound.place.is_some(), WlWoundFlags::Placed as u32),
                (wound.exit, WlWoundFlags::Exit as u32),
                (wound.tied, WlWoundFlags::Tied as u32),
            ]),
            place: wound.place.unwrap_or_default().into(),
            structure: wound.structure.unwrap_or_default().into(),
            part_name: wound.part.into(),
            count: wound.count,
            opened_s: wound.opened_s,
        }
    }
}

/// One attacker's share of the blame for a death, or for a living body's wounds.
#[repr(C)]
pub struct WlBlame {
    /// The game's own number for the attacker.
    pub instigator: u64,
    /// From 0 to 1.
    pub share: f64,
    /// The blood that their wounds let out.
    pub lost_ml: f64,
}
