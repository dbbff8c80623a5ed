//! Reading bodies, parts, wounds and tracks, from a simulation or from a client's view of one.

use std::{ffi::c_char, mem::offset_of};

use woundline::{BodyId, Error, PartId, ShapeId, internal};
use woundline_core::point::Point;

use crate::{
    boundary::{arguments::text, out::Out, status::WlStatus, structs::Extensible},
    handles::{
        owners::WlBodies,
        simulation::{Simulation, visible_body, visible_part, with_instance},
    },
    types::{
        anatomy::WlSolid,
        body::{WlPart, WlWound},
        common::WlArray,
        described::WlVitals,
        geometry::WlGeometry3d,
    },
};

impl Simulation {
    pub(super) fn c_parts(
        &self,
        parts: impl Iterator<Item = PartId>,
    ) -> impl Iterator<Item = WlPart> {
        let world = if let Self::World(world, _) = self { Some(world) } else { None };
        parts.filter_map(move |part| {
            let geometry = world.and_then(|world| world.part_geometry(part).ok()?);
            let bodies = self.local_bodies().ok()?;
            let shape =
                world.and_then(|world| world.shape_of(part).ok()?).map_or(0, ShapeId::to_bits);
            let own = WlPart::of(&bodies.part(part).ok()?, geometry, bodies.armour(part).ok()?);
            let solid = world
                .filter(|world| world.is_3d())
                .and_then(|world| world.part_geometry_3d(part).ok()?);
            Some(WlPart { shape, geometry_3d: WlGeometry3d::of(solid), ..own })
        })
    }
}

/// The bodies' clock and pools.
#[repr(C)]
pub struct WlBodiesInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// How many parts there are, attached and loose.
    pub parts: u32,
    /// How many metabolic ticks have run.
    pub tick: u64,
    /// Metabolic ticks a second.
    pub metabolic_rate: f64,
    /// The total of ticks that were given up after stalls: a pool's own, or else its world's.
    pub skipped_ticks: u64,
    /// The total of wounds that were dropped, for lack of both room and a wound to merge into.
    pub refused_wounds: u64,
    /// The wounds on parts, and those that are kept for autopsies.
    pub wounds: u32,
    /// The most bodies that there can be.
    pub body_capacity: u32,
    /// The most parts.
    pub part_capacity: u32,
    /// The most wounds.
    pub wound_capacity: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlBodiesInfo {
    const FIRST_SIZE: usize = offset_of!(Self, wound_capacity) + size_of::<u32>();
}

/// Reads the bodies' clock and the use of their pools. A client has neither.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_info(
    bodies: *mut WlBodies,
    info: *mut WlBodiesInfo,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, bodies) = (Out::sized("info", info)?, instance.simulation.local_bodies()?);
            let (settings, wounds) = (bodies.settings(), bodies.wound_counts());
            out.put(WlBodiesInfo {
                size: 0,
                parts: bodies.part_count(),
                tick: bodies.tick(),
                metabolic_rate: settings.metabolic_rate(),
                skipped_ticks: instance.skipped_ticks,
                refused_wounds: wounds.refused,
                wounds: wounds.held,
                body_capacity: settings.body_capacity(),
                part_capacity: settings.part_capacity(),
                wound_capacity: settings.wound_capacity(),
            })
        })
    }
}

/// Gives the first body with this name, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_find_body(
    bodies: *mut WlBodies,
    name: *const c_char,
    body: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, name) = (Out::required("body", body)?, text("name", name)?);
            let found = match &instance.simulation {
                Simulation::Client(client, _) => client
                    .bodies()
                    .find(|body| !name.is_empty() && body.vitals.name.matches(name))
                    .map(|body| body.id),
                other => other.local_bodies()?.find_body(name),
            };
            out.put(found.map_or(0, BodyId::to_bits))
        })
    }
}

/// Gives the first body with this tag, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_find_tagged(
    bodies: *mut WlBodies,
    tag: u64,
    body: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let found = match &instance.simulation {
                Simulation::Client(client, _) => {
                    client.bodies().find(|body| body.vitals.tag == tag).map(|body| body.id)
                }
                other => other.local_bodies()?.find_tagged(tag),
            };
            Out::required("body", body)?.put(found.map_or(0, BodyId::to_bits))
        })
    }
}

/// The id of every body, living or dead, each a `uint64_t`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_list(bodies: *mut WlBodies, ids: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("ids", ids)?, &mut instance.buffers.bodies);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => {
                    WlArray::refill(buffer, client.bodies().map(|body| body.id.to_bits()))
                }
                other => {
                    WlArray::refill(buffer, other.local_bodies()?.bodies().map(BodyId::to_bits))
                }
            })
        })
    }
}

/// The state of a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_vitals(
    bodies: *mut WlBodies,
    body: u64,
    vitals: *mut WlVitals,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, id) = (Out::sized("vitals", vitals)?, BodyId::from_bits(body));
            let (vitals, feet) = match &instance.simulation {
                Simulation::Client(client, _) => visible_body(client, body).map(|body| {
                    (body.vitals, body.position.map(Point::Xy).or(body.position_3d.map(Point::Xyz)))
                })?,
                Simulation::World(world, _) => {
                    (world.bodies()?.vitals(id)?, Some(internal::feet(world, id)?))
                }
                Simulation::Bodies(bodies) => (bodies.vitals(id)?, None),
            };
            out.put(WlVitals::of(&vitals, feet))
        })
    }
}

/// Every attached `WlPart` of a body, each parent before its children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_parts(
    bodies: *mut WlBodies,
    body: u64,
    parts: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("parts", parts)?, &mut instance.buffers.parts);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => WlArray::refill(
                    buffer,
                    visible_body(client, body)?.parts.iter().map(WlPart::from),
                ),
                other => WlArray::refill(
                    buffer,
                    other.c_parts(other.local_bodies()?.parts(BodyId::from_bits(body))?),
                ),
            })
        })
    }
}

/// Every `WlPart` that is in no body, each parent before its children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_loose_parts(
    bodies: *mut WlBodies,
    parts: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("parts", parts)?, &mut instance.buffers.loose_parts);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => {
                    WlArray::refill(buffer, client.loose_parts().map(WlPart::from))
                }
                other => {
                    let bodies = other.local_bodies()?;
                    WlArray::refill(
                        buffer,
                        other.c_parts(
                            bodies.loose_parts().flat_map(|root| bodies.subtree(root)).flatten(),
                        ),
                    )
                }
            })
        })
    }
}

/// The attached part of a body that has this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_find_part(
    bodies: *mut WlBodies,
    body: u64,
    name: *const c_char,
    part: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, name) = (Out::required("part", part)?, text("name", name)?);
            let found = match &instance.simulation {
                Simulation::Client(client, _) => {
                    let parts = visible_body(client, body)?.parts.iter().map(|part| part.info.part);
                    let found = parts.clone().find(|part| part.name.matches(name));
                    found
                        .ok_or_else(|| Error::unknown("part", name, parts.map(|part| part.name)))?
                        .id
                }
                other => other.local_bodies()?.find_part(BodyId::from_bits(body), name)?,
            };
            out.put(found.to_bits())
        })
    }
}

/// Every `WlWound` on a part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_wounds(
    bodies: *mut WlBodies,
    part: u64,
    wounds: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer, id) = (
                Out::required("wounds", wounds)?,
                &mut instance.buffers.wounds,
                PartId::from_bits(part),
            );
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => {
                    let part = visible_part(client, id)?;
                    WlArray::refill(buffer, part.wounds.iter().copied().map(WlWound::from))
                }
                other => {
                    WlArray::refill(buffer, other.local_bodies()?.wounds(id)?.map(WlWound::from))
                }
            })
        })
    }
}

/// A `WlTrackInfo` for each track that a body remembers, oldest first. It keeps up to 16: those that
/// left the most energy in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_tracks(
    bodies: *mut WlBodies,
    body: u64,
    tracks: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("tracks", tracks)?, &mut instance.buffers.tracks);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => buffer.refill(&visible_body(client, body)?.tracks),
                other => buffer.refill(&other.local_bodies()?.tracks(BodyId::from_bits(body))?),
            })
        })
    }
}

/// Every `WlSolid` of the creature that a body's root part was made from, each part before what is
/// in it. They include the parts that it has lost, unless it has lost them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_solids(
    bodies: *mut WlBodies,
    body: u64,
    solids: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("solids", solids)?, &mut instance.buffers.solids);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => WlArray::refill(
                    buffer,
                    visible_body(client, body)?.solids.iter().copied().map(WlSolid::from),
                ),
                other => {
                    let bodies = other.local_bodies()?;
                    let root = bodies.parts(BodyId::from_bits(body))?.next();
                    let anatomy = root.map(|root| bodies.anatomy_of(root)).transpose()?;
                    WlArray::refill(
                        buffer,
                        anatomy.into_iter().flat_map(|each| each.solids()).map(WlSolid::from),
                    )
                }
            })
        })
    }
}
