//! Reading one part, from a simulation or from a client's view of one.

use woundline::{BodyId, DamageType, Layer, PartId};
use woundline_net::{Client, PartView};

use crate::{
    boundary::{
        arguments::enum_value,
        out::Out,
        status::{CallResult, WlStatus},
    },
    handles::{
        owners::WlBodies,
        simulation::{Simulation, visible_body, visible_part, visible_parts, with_instance},
    },
    types::{
        body::{WlLayerDamage, WlPart},
        common::{WlArray, WlName},
    },
};

/// Fills `buffer` with `root` and all that is on it or in it. A view lists each parent before its
/// children, so one pass finds them all.
fn visible_subtree(client: &Client, root: PartId, buffer: &mut Vec<WlPart>) -> CallResult<WlArray> {
    WlArray::refill(buffer, [visible_part(client, root)?.into()]);
    for part in visible_parts(client) {
        let parent = part.info.parent.map(PartId::to_bits);
        if buffer.iter().any(|each| Some(each.id) == parent) {
            buffer.push(part.into());
        }
    }
    Ok(WlArray::of(buffer))
}

/// The `WlPart` with this id, attached or loose, as an array of one. The array is empty if the part
/// is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_part(
    bodies: *mut WlBodies,
    part: u64,
    found: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("found", found)?, &mut instance.buffers.part);
            let id = PartId::from_bits(part);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => WlArray::refill(
                    buffer,
                    visible_parts(client).find(|part| part.info.part.id == id).map(WlPart::from),
                ),
                other => {
                    let present = other.local_bodies()?.has_part(id).then_some(id);
                    WlArray::refill(buffer, other.c_parts(present.into_iter()))
                }
            })
        })
    }
}

/// The `WlPart` of a part and of everything on it or in it, each parent before its children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_subtree(
    bodies: *mut WlBodies,
    part: u64,
    parts: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("parts", parts)?, &mut instance.buffers.subtree);
            let id = PartId::from_bits(part);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => visible_subtree(client, id, buffer)?,
                other => WlArray::refill(buffer, other.c_parts(other.local_bodies()?.subtree(id)?)),
            })
        })
    }
}

/// The `WlPart` of each organ in a part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_organs(
    bodies: *mut WlBodies,
    part: u64,
    organs: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("organs", organs)?, &mut instance.buffers.organs);
            let id = PartId::from_bits(part);
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => {
                    visible_part(client, id)?;
                    let is_inside =
                        |part: &&PartView| part.info.organ && part.info.parent == Some(id);
                    WlArray::refill(
                        buffer,
                        visible_parts(client).filter(is_inside).map(WlPart::from),
                    )
                }
                other => WlArray::refill(buffer, other.c_parts(other.local_bodies()?.organs(id)?)),
            })
        })
    }
}

/// A `WlLayerDamage` for each layer that a part has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_layers(
    bodies: *mut WlBodies,
    part: u64,
    layers: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, buffer) = (Out::required("layers", layers)?, &mut instance.buffers.layers);
            let id = PartId::from_bits(part);
            let convert =
                |(layer, damage): (Layer, f32)| WlLayerDamage { layer: layer as u32, damage };
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => WlArray::refill(
                    buffer,
                    visible_part(client, id)?.layers.iter().copied().map(convert),
                ),
                other => WlArray::refill(buffer, other.local_bodies()?.layers(id)?.map(convert)),
            })
        })
    }
}

/// The damage of one `WlDamageType` on one `WlLayer` of a part. A client is sent only the sum for
/// each layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_damage(
    bodies: *mut WlBodies,
    part: u64,
    layer: u32,
    damage_type: u32,
    damage: *mut f32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let layer = enum_value("WlLayer", layer, Layer::ALL)?;
            let kind = enum_value("WlDamageType", damage_type, DamageType::ALL)?;
            let found =
                instance.simulation.local_bodies()?.damage(PartId::from_bits(part), layer, kind)?;
            Out::required("damage", damage)?.put(found)
        })
    }
}

/// The weapon that a body holds, or the empty name. If `part` is not null, it receives the part
/// that holds it, or 0. It needs a world, which may be a client's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_held_weapon(
    bodies: *mut WlBodies,
    body: u64,
    weapon: *mut WlName,
    part: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::required("weapon", weapon)?;
            let held = match &instance.simulation {
                Simulation::Client(client, _) => visible_body(client, body)?
                    .parts
                    .iter()
                    .find_map(|part| Some((part.weapon?, part.info.part.id))),
                other => other
                    .world()?
                    .held_weapon(BodyId::from_bits(body))?
                    .map(|(weapon, part)| (weapon.name(), part)),
            };
            Out::optional(part).put(held.map_or(0, |(_, part)| part.to_bits()))?;
            out.put(held.map(|(name, _)| name).unwrap_or_default().into())
        })
    }
}
