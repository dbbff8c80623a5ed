//! Hit shapes for the game's own objects, and the hits that have yet to land.

use std::{ffi::c_char, mem::offset_of};

use woundline::{EventKind, PartId, ShapeDef, ShapeId};

use crate::{
    boundary::{
        arguments::{check_flags, optional_text},
        out::Out,
        status::{CallResult, WlStatus},
        structs::{Extensible, read_struct},
    },
    handles::{
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
    types::{
        common::{WlArray, WlName},
        described::WlEvent,
        geometry::{WlGeometry, WlGeometry3d},
    },
};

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
    /// A number shared by shapes that stay together, such as one character's, or 0. A shot can skip
    /// a group.
    pub group: u64,
    /// Which attacks hit it: see `WlAttack.spares`. 0 stands for every bit.
    pub mask: u32,
    /// `WlShapeFlags`.
    pub flags: u32,
    /// Null, or a material such as "plank", which makes it cover: it then slows, stops or deflects
    /// bullets, and shelters other shapes from a blast. With null it stops every bullet, and no blast.
    pub material: *const c_char,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlShapeDef {
    const FIRST_SIZE: usize = offset_of!(Self, flags) + size_of::<u32>();
}

impl WlShapeDef {
    /// `pointer` is as the crate's contract says.
    unsafe fn checked(pointer: *const Self, in_3d: Option<WlGeometry3d>) -> CallResult<ShapeDef> {
        // SAFETY: the caller's promise.
        let Self { geometry, tag, group, mask, flags, material, .. } =
            unsafe { read_struct("def", pointer) }?;
        // SAFETY: the caller's promise.
        let material = unsafe { optional_text("material", material) }?;
        let [delicate, treads] = [WlShapeFlags::Delicate as u32, WlShapeFlags::Treads as u32];
        check_flags(flags, delicate | treads)?;
        let def = match in_3d {
            None => ShapeDef::new(geometry.checked()?),
            Some(solid) => ShapeDef::new_3d(solid.in_place_of(geometry)?),
        };
        let def = def.tag(tag).delicate(flags & delicate != 0).treads(flags & treads != 0);
        let def = material.map_or(def, |name| def.material(name));
        let def = if mask == 0 { def } else { def.mask(mask) };
        Ok(if group == 0 { def } else { def.group(group) })
    }
}

/// Adds a hit shape, and gives its id if `shape` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_add_shape(
    world: *mut WlWorld,
    def: *const WlShapeDef,
    shape: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Out::optional(shape).put(world.add_shape(WlShapeDef::checked(def, None)?)?.to_bits())
        })
    }
}

/// Changes all of one of the game's shapes but its id and armour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_redefine_shape(
    world: *mut WlWorld,
    shape: u64,
    def: *const WlShapeDef,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world.redefine_shape(ShapeId::from_bits(shape), WlShapeDef::checked(def, None)?)?)
        })
    }
}

/// A hit shape at one moment.
#[repr(C)]
pub struct WlShapeInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// The damage that its armour can still absorb.
    pub armour_durability: f32,
    /// The game's own number for it.
    pub tag: u64,
    /// The part that it stands for, or 0 if it is the game's own.
    pub part: u64,
    /// The armour on it or on that part, such as "vest", or empty.
    pub armour: WlName,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlShapeInfo {
    const FIRST_SIZE: usize = offset_of!(Self, armour) + size_of::<WlName>();
}

/// Reads a hit shape. A client has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_shape(
    world: *mut WlWorld,
    shape: u64,
    info: *mut WlShapeInfo,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let (out, shape) = (Out::sized("info", info)?, ShapeId::from_bits(shape));
            let armour = world.armour(shape)?;
            out.put(WlShapeInfo {
                size: 0,
                armour_durability: armour.map_or(0.0, |armour| armour.durability),
                tag: world.shape_tag(shape)?,
                part: world.part_of(shape).map_or(0, PartId::to_bits),
                armour: armour.map(|armour| armour.kind).unwrap_or_default().into(),
            })
        })
    }
}

/// Moves or reshapes a hit shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_move_shape(
    world: *mut WlWorld,
    shape: u64,
    geometry: WlGeometry,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world.move_shape(ShapeId::from_bits(shape), geometry.checked()?)?)
        })
    }
}

/// Removes a hit shape. Its id is stale from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_remove_shape(world: *mut WlWorld, shape: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.remove_shape(ShapeId::from_bits(shape))?)) }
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
        with_world(world, |world| {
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
        with_instance(world, |instance| {
            let world = instance.simulation.world()?;
            let part =
                |shape: ShapeId| Some(world.bodies().ok()?.part(world.part_of(shape)?).ok()?.part);
            let (out, buffer) = (Out::required("hits", hits)?, &mut instance.buffers.hits);
            buffer.clear();
            for hit in world.pending_hits() {
                let event = EventKind::hit(*hit, part(hit.shape));
                WlEvent::push(buffer, world.tick(), &event, &mut Vec::new());
            }
            out.put(WlArray::of(buffer))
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
    unsafe { with_world(world, |world| Ok(world.set_hit_damage(index, damage)?)) }
}

/// Keeps a pending hit from wounding, wearing armour or raising an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_drop_hit(world: *mut WlWorld, index: usize) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.drop_hit(index)?)) }
}

/// As `wl_world_add_shape`, in a 3D world. `geometry` stands for the member of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_add_shape_3d(
    world: *mut WlWorld,
    def: *const WlShapeDef,
    geometry: WlGeometry3d,
    shape: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let def = WlShapeDef::checked(def, Some(geometry))?;
            Out::optional(shape).put(world.add_shape(def)?.to_bits())
        })
    }
}

/// As `wl_world_redefine_shape`, in a 3D world. `geometry` stands for the member of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_redefine_shape_3d(
    world: *mut WlWorld,
    shape: u64,
    def: *const WlShapeDef,
    geometry: WlGeometry3d,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let def = WlShapeDef::checked(def, Some(geometry))?;
            Ok(world.redefine_shape(ShapeId::from_bits(shape), def)?)
        })
    }
}

/// As `wl_world_move_shape`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_move_shape_3d(
    world: *mut WlWorld,
    shape: u64,
    geometry: WlGeometry3d,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            Ok(world.move_shape_3d(ShapeId::from_bits(shape), geometry.checked()?)?)
        })
    }
}
