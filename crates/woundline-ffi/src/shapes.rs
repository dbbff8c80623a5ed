//! Hit shapes for the game's own things, and the hits that have yet to land.

use std::ffi::c_char;

use woundline::{Geometry, ShapeDef, ShapeId};

use crate::{
    boundary::{Growing, Out, bad_argument, check_flags, optional_text, read},
    context::{Outcome, WlStatus},
    events::WlEvent,
    handle::{change, with},
    types::{WlArray, WlVec2},
    world::WlWorld,
};

/// The kinds of outline.
#[repr(u32)]
pub enum WlGeometryKind {
    /// A part without a shape, such as an organ.
    None,
    /// A disc at `a`.
    Circle,
    /// All that is within `radius` of the segment from `a` to `b`.
    Capsule,
    /// A rectangle at `a`, of size `b`, turned by `angle`.
    Box,
}

/// An outline. It will never grow.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlGeometry {
    /// A `WlGeometryKind`.
    pub kind: u32,
    /// The centre, or one end.
    pub a: WlVec2,
    /// The other end, or the size.
    pub b: WlVec2,
    /// Of a circle or a capsule.
    pub radius: f32,
    /// Of a box: anticlockwise, in radians.
    pub angle: f32,
}

impl WlGeometry {
    pub(crate) fn of(geometry: Option<Geometry>) -> Self {
        let (kind, a, b, radius, angle) = match geometry {
            Some(Geometry::Circle { centre, radius }) => {
                (WlGeometryKind::Circle, centre, [0.0; 2], radius, 0.0)
            }
            Some(Geometry::Capsule { from, to, radius }) => {
                (WlGeometryKind::Capsule, from, to, radius, 0.0)
            }
            Some(Geometry::Box { centre, size, angle }) => {
                (WlGeometryKind::Box, centre, size, 0.0, angle)
            }
            _ => (WlGeometryKind::None, [0.0; 2], [0.0; 2], 0.0, 0.0),
        };
        Self { kind: kind as u32, a: a.into(), b: b.into(), radius, angle }
    }

    pub(crate) fn checked(self) -> Outcome<Geometry> {
        let Self { kind, a, b, radius, angle } = self;
        match kind {
            _ if kind == WlGeometryKind::Circle as u32 => {
                Ok(Geometry::Circle { centre: a.into(), radius })
            }
            _ if kind == WlGeometryKind::Capsule as u32 => {
                Ok(Geometry::Capsule { from: a.into(), to: b.into(), radius })
            }
            _ if kind == WlGeometryKind::Box as u32 => {
                Ok(Geometry::Box { centre: a.into(), size: b.into(), angle })
            }
            _ => Err(bad_argument(format!(
                "a shape's `kind` is a circle, a capsule or a box, not {kind}"
            ))),
        }
    }
}

/// Bits of `WlShapeDef.flags`.
#[repr(u32)]
pub enum WlShapeFlags {
    /// None of them.
    None = 0,
    /// It takes the full damage of light shards, as a head does.
    Delicate = 1,
    /// It is cut by the debris that it moves onto, as a foot is.
    Treads = 2,
}

/// How to add a hit shape.
#[repr(C)]
pub struct WlShapeDef {
    /// Set this to the struct's size.
    pub size: u32,
    /// Its outline.
    pub geometry: WlGeometry,
    /// The game's own number, which hits hand back.
    pub tag: u64,
    /// Not 0 for shapes that stay together, such as one character's. A shot can skip a group.
    pub group: u64,
    /// Which attacks hit it: see `WlAttack.spares`. 0 stands for every bit.
    pub mask: u32,
    /// `WlShapeFlags`.
    pub flags: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for WlShapeDef {}

/// Adds a hit shape, and gives its id if `shape` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_add_shape(
    world: *mut WlWorld,
    def: *const WlShapeDef,
    shape: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        change(world, |world| {
            let WlShapeDef { geometry, tag, group, mask, flags, .. } = read("def", def)?;
            let [delicate, treads] = [WlShapeFlags::Delicate as u32, WlShapeFlags::Treads as u32];
            check_flags(flags, delicate | treads)?;
            let def = ShapeDef::new(geometry.checked()?)
                .tag(tag)
                .delicate(flags & delicate != 0)
                .treads(flags & treads != 0);
            let def = if mask == 0 { def } else { def.mask(mask) };
            Out::optional(shape)
                .put(world.add_shape(if group == 0 { def } else { def.group(group) })?.to_bits())
        })
    }
}

/// Gives it another outline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_move_shape(
    world: *mut WlWorld,
    shape: u64,
    geometry: WlGeometry,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        change(world, |world| Ok(world.move_shape(ShapeId::from_bits(shape), geometry.checked()?)?))
    }
}

/// Its id is stale from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_remove_shape(world: *mut WlWorld, shape: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.remove_shape(ShapeId::from_bits(shape))?)) }
}

/// Puts new armour, such as "vest", on a shape. Null takes it off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_armour(
    world: *mut WlWorld,
    shape: u64,
    armour: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        change(world, |world| {
            Ok(world.set_armour(ShapeId::from_bits(shape), optional_text("armour", armour)?)?)
        })
    }
}

/// The hits that will land when the tick finishes, each as a `WlEvent`, with its damage before armour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_pending_hits(
    world: *mut WlWorld,
    hits: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let world = core.simulation.world()?;
            let part =
                |shape: ShapeId| Some(world.bodies().ok()?.part(world.part_of(shape)?).ok()?.part);
            let each = world
                .pending_hits()
                .iter()
                .map(|hit| WlEvent { tick: world.tick(), ..WlEvent::of_hit(hit, part(hit.shape)) });
            Out::needed("hits", hits)?.put(WlArray::filling(&mut core.arrays.hits, each))
        })
    }
}

/// Changes the damage of a pending hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_hit_damage(
    world: *mut WlWorld,
    index: usize,
    damage: f32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.set_hit_damage(index, damage)?)) }
}

/// Keeps a pending hit from wounding, wearing armour or raising an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_drop_hit(world: *mut WlWorld, index: usize) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.drop_hit(index)?)) }
}
