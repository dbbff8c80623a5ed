//! Small types that many calls share. None of them will ever grow.

use std::ffi::c_void;

use woundline::{Attack, Name, Source, SourceKind, TileRect, VoxelBox};
use woundline_core::point::Point;

use crate::boundary::status::{CallResult, bad_argument};

/// A point or a direction, in the game's units, with y up.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlVec2 {
    /// Rightwards.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

impl From<[f32; 2]> for WlVec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<WlVec2> for [f32; 2] {
    fn from(WlVec2 { x, y }: WlVec2) -> Self {
        [x, y]
    }
}

/// A point or a direction, in metres, with right-handed axes. In a call that ends in `_3d` it is in the
/// world. Elsewhere it is in a part's frame, which is that of its creature standing at rest, measured
/// from the point between the feet.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlVec3 {
    /// In a part's frame, to the creature's right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
    /// In a part's frame, behind the creature.
    pub z: f32,
}

impl From<[f32; 3]> for WlVec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<WlVec3> for [f32; 3] {
    fn from(WlVec3 { x, y, z }: WlVec3) -> Self {
        [x, y, z]
    }
}

impl WlVec2 {
    /// This member of a request, or the argument that a 3D call takes in its place.
    pub(crate) fn or_3d(self, what: &str, argument: Option<WlVec3>) -> CallResult<Point> {
        match ([self.x, self.y], argument) {
            (member, None) => Ok(Point::Xy(member)),
            ([0.0, 0.0], Some(argument)) => Ok(Point::Xyz(argument.into())),
            _ => Err(bad_argument(format!(
                "a 3D call takes `{what}` as an argument; leave the member zero"
            ))),
        }
    }
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlRect {
    /// The leftmost column.
    pub x: u32,
    /// The lowest row.
    pub y: u32,
    /// How many columns.
    pub width: u32,
    /// How many rows.
    pub height: u32,
}

impl From<WlRect> for TileRect {
    fn from(WlRect { x, y, width, height }: WlRect) -> Self {
        Self { x, y, width, height }
    }
}

/// A box of voxels.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlVoxelBox {
    /// The least x.
    pub x: u32,
    /// The least y.
    pub y: u32,
    /// The least z.
    pub z: u32,
    /// How many there are along x.
    pub width: u32,
    /// How many along y.
    pub height: u32,
    /// How many along z.
    pub depth: u32,
}

impl WlVoxelBox {
    pub(crate) fn one(first: [u32; 3]) -> Self {
        VoxelBox { first, size: [1; 3] }.into()
    }
}

impl From<VoxelBox> for WlVoxelBox {
    fn from(VoxelBox { first: [x, y, z], size: [width, height, depth] }: VoxelBox) -> Self {
        Self { x, y, z, width, height, depth }
    }
}

impl From<WlVoxelBox> for VoxelBox {
    fn from(WlVoxelBox { x, y, z, width, height, depth }: WlVoxelBox) -> Self {
        Self { first: [x, y, z], size: [width, height, depth] }
    }
}

/// The name of a body, part, material or the like.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlName {
    /// UTF-8 that ends in a zero. It may be empty.
    pub text: [std::ffi::c_char; 36],
}

impl Default for WlName {
    fn default() -> Self {
        Self { text: [0; 36] }
    }
}

impl From<Name> for WlName {
    fn from(name: Name) -> Self {
        let mut own = Self::default();
        own.text[..35].iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte as _);
        own
    }
}

/// A list of names, such as those of the parts, organs and structures that a blow crossed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlPath {
    /// UTF-8 that ends in a zero, with a space between names. A long path ends at the last name that
    /// fits.
    pub text: [std::ffi::c_char; 132],
}

impl Default for WlPath {
    fn default() -> Self {
        Self { text: [0; 132] }
    }
}

impl WlPath {
    pub(crate) fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let (mut own, mut end) = (Self::default(), 0);
        for name in names {
            let space = if end == 0 { "" } else { " " };
            if end + space.len() + name.len() >= own.text.len() {
                break;
            }
            for byte in space.bytes().chain(name.bytes()) {
                own.text[end] = byte as _;
                end += 1;
            }
        }
        own
    }
}

/// An array that the library owns. It is valid until the function that returned it is called again
/// on the same simulation, or the simulation is freed. Read it with `WL_AT`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlArray {
    /// The first element.
    pub data: *const c_void,
    /// How many there are.
    pub count: usize,
    /// The bytes from one element to the next. A later release may raise it.
    pub stride: usize,
}

impl WlArray {
    pub(crate) fn of<T>(items: &[T]) -> Self {
        Self { data: items.as_ptr().cast(), count: items.len(), stride: size_of::<T>() }
    }

    pub(crate) fn refill<T>(buffer: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        buffer.clear();
        buffer.extend(items);
        Self::of(buffer)
    }
}

/// Who caused an explosion or a shot, and what it can hit. All zeros means no attacker, and that it
/// hits every shape.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlAttack {
    /// The game's own number for whoever is to blame.
    pub instigator: u64,
    /// The game's own number for this one attack.
    pub tag: u64,
    /// The attack passes through a shape if every bit of the shape's mask is set here.
    pub spares: u32,
}

impl From<WlAttack> for Attack {
    fn from(attack: WlAttack) -> Self {
        Self::by(attack.instigator).tag(attack.tag).mask(!attack.spares)
    }
}

impl From<WlAttack> for Source {
    fn from(attack: WlAttack) -> Self {
        Self::direct(attack.instigator, attack.tag)
    }
}

/// What did some harm.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum WlSourceKind {
    /// The game or a command.
    #[default]
    Direct,
    /// A shard in flight.
    Shard,
    /// The pressure of an explosion.
    Blast,
    /// A shard on the ground, stepped on.
    Debris,
    /// A shot.
    Bullet,
}

/// The cause of a hit or wound: the attacker, the attack, and the shard or bullet.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlSource {
    /// The attack's `instigator`.
    pub instigator: u64,
    /// The attack's `tag`.
    pub tag: u64,
    /// The shard's id, or 0.
    pub shard: u64,
    /// What did it.
    pub kind: WlSourceKind,
    /// The number of the explosion or shot, or 0.
    pub burst: u32,
    /// The explosive or gun from the settings, if it was one.
    pub weapon: WlName,
}

impl From<Source> for WlSource {
    fn from(source: Source) -> Self {
        Self {
            instigator: source.instigator,
            tag: source.tag,
            shard: source.shard.map_or(0, |shard| shard.to_bits()),
            kind: match source.kind {
                SourceKind::Shard => WlSourceKind::Shard,
                SourceKind::Blast => WlSourceKind::Blast,
                SourceKind::Debris => WlSourceKind::Debris,
                SourceKind::Bullet => WlSourceKind::Bullet,
                _ => WlSourceKind::Direct,
            },
            burst: source.burst.unwrap_or(0),
            weapon: source.weapon.into(),
        }
    }
}

/// Combines the bits whose condition holds.
pub(crate) fn flags<const N: usize>(each: [(bool, u32); N]) -> u32 {
    each.into_iter().filter(|(is, _)| *is).fold(0, |all, (_, bit)| all | bit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_ends_in_a_whole_name_and_a_zero() {
        let path = WlPath::of(std::iter::repeat_n("lung_right", 20));
        let text = Vec::from_iter(path.text.iter().map(|byte| *byte as u8));
        assert_eq!(text, (["lung_right"; 12].join(" ") + "\0").as_bytes());
    }
}
