//! Reading bodies. A client has all of this but forecasts and blame.

use std::ffi::c_char;

use woundline::{
    BodyId, DeathCause, Error, ErrorKind, Geometry, PartId, PartInfo, WoundInfo, WoundKind,
};
use woundline_net::{BodyView, Client};

use crate::{
    bodies::WlBodies,
    boundary::{Growing, Out, text},
    context::{Outcome, WlStatus},
    handle::{Simulation, with},
    shapes::WlGeometry,
    types::{WlArray, WlName, WlSource, WlVec2, flags},
};

/// Why a creature died.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlDeathCause {
    /// It has not.
    None,
    /// Its brain, or the part around that, was destroyed.
    Trauma,
    /// Too little blood was left.
    BloodLoss,
    /// Its heart was missing, stopped or too slow.
    HeartFailure,
    /// Its blood had too little oxygen.
    Suffocation,
    /// Its brain was cut off from the blood.
    BrainCutOff,
    /// The game killed it.
    Killed,
}

impl WlDeathCause {
    pub(crate) fn of(cause: Option<DeathCause>) -> Self {
        match cause {
            None => Self::None,
            Some(DeathCause::BloodLoss) => Self::BloodLoss,
            Some(DeathCause::HeartFailure) => Self::HeartFailure,
            Some(DeathCause::Suffocation) => Self::Suffocation,
            Some(DeathCause::BrainCutOff) => Self::BrainCutOff,
            Some(DeathCause::Killed) => Self::Killed,
            Some(_) => Self::Trauma,
        }
    }
}

/// The kinds of wound.
#[repr(u32)]
pub enum WlWoundKind {
    /// From `slash` damage.
    Cut,
    /// From `puncture` damage.
    Puncture,
    /// The part's main artery is open.
    Arterial,
    /// No bandage reaches it.
    Internal,
    /// From heat, cold, shock or acid.
    Burn,
    /// A broken bone.
    Fracture,
    /// Where another part was.
    Stump,
    /// A shard that is still there.
    Embedded,
}

pub(crate) fn wound_kind(kind: WoundKind) -> u32 {
    WoundKind::ALL.iter().take_while(|each| **each != kind).count() as u32
}

/// Bits of `WlVitals.flags`.
#[repr(u32)]
pub enum WlBodyFlags {
    /// None of them.
    None = 0,
    /// It lives.
    Alive = 1,
    /// It can act.
    Conscious = 2,
    /// It is being given CPR.
    Cpr = 4,
    /// It has a physiology, and so a pressure, a breath rate and a saturation.
    Physiology = 8,
}

/// A body at one moment.
#[repr(C)]
pub struct WlVitals {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlBodyFlags`.
    pub flags: u32,
    /// The game's own number for it.
    pub tag: u64,
    /// The blood that it holds.
    pub blood_ml: f64,
    /// The blood that it has spilled.
    pub blood_lost_ml: f64,
    /// The blood that it is losing.
    pub bleeding_ml_per_min: f64,
    /// Beats a minute.
    pub heart_rate: f64,
    /// Mean arterial pressure, in mmHg.
    pub mean_pressure: f64,
    /// Breaths a minute.
    pub breath_rate: f64,
    /// Of its blood with oxygen, as a percentage.
    pub saturation: f64,
    /// From 0 to 1.
    pub pain: f64,
    /// On all its attached parts.
    pub damage: f32,
    /// From 0 to 1, by the state of its feet and legs.
    pub walking_speed: f32,
    /// The same for its hands and arms.
    pub grip: f32,
    /// The same for its eyes.
    pub sight: f32,
    /// Where its feet are, if it is in a world.
    pub feet: WlVec2,
    /// What it died of.
    pub death: WlDeathCause,
    /// Its name.
    pub name: WlName,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Growing for WlVitals {}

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
    /// On all its layers.
    pub damage: f32,
    /// The damage at which it is destroyed.
    pub destroyed_at: f32,
    /// `WlPartFlags`.
    pub flags: u32,
    /// Where it is, if it has a shape and is in a world.
    pub geometry: WlGeometry,
    /// Such as "arm_left".
    pub name: WlName,
}

impl WlPart {
    fn of(info: &PartInfo, geometry: Option<Geometry>) -> Self {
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
            ]),
            geometry: WlGeometry::of(geometry),
            name: info.part.name.into(),
        }
    }
}

/// A wound at one moment.
#[repr(C)]
pub struct WlWound {
    /// What did it, and who.
    pub source: WlSource,
    /// What it loses now.
    pub bleeding_ml_per_min: f64,
    /// What it has lost.
    pub lost_ml: f64,
    /// A `WlWoundKind`.
    pub kind: u32,
    /// In points of damage.
    pub size: f32,
    /// 1 if it is bandaged or splinted, and else 0.
    pub dressed: u32,
    /// For a stump, the part that is missing.
    pub stump_of: WlName,
}

impl From<WoundInfo> for WlWound {
    fn from(wound: WoundInfo) -> Self {
        Self {
            source: wound.source.into(),
            bleeding_ml_per_min: wound.bleeding_ml_per_min,
            lost_ml: wound.lost_ml,
            kind: wound_kind(wound.kind),
            size: wound.size,
            dressed: wound.dressed.into(),
            stump_of: wound.stump_of.unwrap_or_default().into(),
        }
    }
}

/// What becomes of a body if nothing more is done to it. A time is -1 if it is past the horizon.
#[repr(C)]
pub struct WlForecast {
    /// Set this to the struct's size.
    pub size: u32,
    /// What it dies of.
    pub cause: WlDeathCause,
    /// The seconds until it is not conscious.
    pub collapse_s: f64,
    /// The seconds until it dies.
    pub death_s: f64,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Growing for WlForecast {}

/// One attacker's part in a death, or in what a living body has suffered.
#[repr(C)]
pub struct WlBlame {
    /// The game's own number for them.
    pub instigator: u64,
    /// From 0 to 1.
    pub share: f64,
    /// The blood that their wounds let out.
    pub lost_ml: f64,
}

fn unseen(what: &str) -> Error {
    Error::new(ErrorKind::StaleId, format!("the client sees no such {what}"))
}

fn seen(client: &Client, body: u64) -> Outcome<&BodyView> {
    Ok(client.body(BodyId::from_bits(body)).ok_or_else(|| unseen("body"))?)
}

impl Simulation {
    fn describe(&self, parts: impl Iterator<Item = PartId>) -> impl Iterator<Item = WlPart> {
        let world = if let Self::World(world, _) = self { Some(world) } else { None };
        parts.filter_map(move |part| {
            let geometry = world.and_then(|world| world.part_geometry(part).ok()?);
            Some(WlPart::of(&self.own_bodies().ok()?.part(part).ok()?, geometry))
        })
    }
}

/// The id of every body, living or dead, each a `uint64_t`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_list(bodies: *mut WlBodies, ids: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(bodies, |core| {
            let (out, buffer) = (Out::needed("ids", ids)?, &mut core.arrays.bodies);
            out.put(match &core.simulation {
                Simulation::Client(client, _) => {
                    WlArray::filling(buffer, client.bodies().map(|body| body.id.to_bits()))
                }
                other => {
                    WlArray::filling(buffer, other.own_bodies()?.bodies().map(BodyId::to_bits))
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
        with(bodies, |core| {
            let (out, id) = (Out::sized("vitals", vitals)?, BodyId::from_bits(body));
            let (vitals, feet) = match &core.simulation {
                Simulation::Client(client, _) => {
                    seen(client, body).map(|body| (body.vitals, body.position))?
                }
                Simulation::World(world, _) => {
                    (world.bodies()?.vitals(id)?, Some(world.body_position(id)?))
                }
                Simulation::Bodies(bodies) => (bodies.vitals(id)?, None),
            };
            out.put(WlVitals {
                size: 0,
                flags: flags([
                    (vitals.alive, WlBodyFlags::Alive as u32),
                    (vitals.conscious, WlBodyFlags::Conscious as u32),
                    (vitals.cpr, WlBodyFlags::Cpr as u32),
                    (vitals.mean_pressure.is_some(), WlBodyFlags::Physiology as u32),
                ]),
                tag: vitals.tag,
                blood_ml: vitals.blood_ml,
                blood_lost_ml: vitals.blood_lost_ml,
                bleeding_ml_per_min: vitals.bleeding_ml_per_min,
                heart_rate: vitals.heart_rate,
                mean_pressure: vitals.mean_pressure.unwrap_or(0.0),
                breath_rate: vitals.breath_rate.unwrap_or(0.0),
                saturation: vitals.saturation.unwrap_or(0.0),
                pain: vitals.pain,
                damage: vitals.damage,
                walking_speed: vitals.walking_speed,
                grip: vitals.grip,
                sight: vitals.sight,
                feet: feet.unwrap_or_default().into(),
                death: WlDeathCause::of(vitals.death),
                name: vitals.name.into(),
            })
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
        with(bodies, |core| {
            let (out, buffer) = (Out::needed("parts", parts)?, &mut core.arrays.parts);
            out.put(match &core.simulation {
                Simulation::Client(client, _) => WlArray::filling(
                    buffer,
                    seen(client, body)?
                        .parts
                        .iter()
                        .map(|part| WlPart::of(&part.info, part.geometry)),
                ),
                other => WlArray::filling(
                    buffer,
                    other.describe(other.own_bodies()?.parts(BodyId::from_bits(body))?),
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
        with(bodies, |core| {
            let (out, buffer) = (Out::needed("parts", parts)?, &mut core.arrays.loose_parts);
            out.put(match &core.simulation {
                Simulation::Client(client, _) => WlArray::filling(
                    buffer,
                    client.loose_parts().map(|part| WlPart::of(&part.info, part.geometry)),
                ),
                other => {
                    let bodies = other.own_bodies()?;
                    WlArray::filling(
                        buffer,
                        other.describe(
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
        with(bodies, |core| {
            let (out, name) = (Out::needed("part", part)?, text("name", name)?);
            let found = match &core.simulation {
                Simulation::Client(client, _) => {
                    let parts = seen(client, body)?.parts.iter().map(|part| part.info.part);
                    let found = parts.clone().find(|part| part.name.matches(name));
                    found
                        .ok_or_else(|| Error::unknown("part", name, parts.map(|part| part.name)))?
                        .id
                }
                other => other.own_bodies()?.find_part(BodyId::from_bits(body), name)?,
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
        with(bodies, |core| {
            let (out, buffer, id) =
                (Out::needed("wounds", wounds)?, &mut core.arrays.wounds, PartId::from_bits(part));
            out.put(match &core.simulation {
                Simulation::Client(client, _) => {
                    let mut parts =
                        client.bodies().flat_map(|body| &body.parts).chain(client.loose_parts());
                    let part =
                        parts.find(|part| part.info.part.id == id).ok_or_else(|| unseen("part"))?;
                    WlArray::filling(buffer, part.wounds.iter().copied().map(WlWound::from))
                }
                other => {
                    WlArray::filling(buffer, other.own_bodies()?.wounds(id)?.map(WlWound::from))
                }
            })
        })
    }
}

/// Runs a copy of a body for up to `horizon_s`, which costs what those ticks would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_forecast(
    bodies: *mut WlBodies,
    body: u64,
    horizon_s: f64,
    forecast: *mut WlForecast,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(bodies, |core| {
            let out = Out::sized("forecast", forecast)?;
            let found =
                core.simulation.own_bodies()?.forecast(BodyId::from_bits(body), &[], horizon_s)?;
            let [collapse_s, death_s] =
                [found.collapse_s, found.death_s].map(|seconds| seconds.unwrap_or(-1.0));
            out.put(WlForecast {
                size: 0,
                cause: WlDeathCause::of(found.cause),
                collapse_s,
                death_s,
            })
        })
    }
}

/// A `WlBlame` for each of a body's attackers, the largest share first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_blame(
    bodies: *mut WlBodies,
    body: u64,
    blame: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(bodies, |core| {
            let attackers =
                core.simulation.own_bodies()?.autopsy(BodyId::from_bits(body))?.attackers;
            let each = attackers.iter().map(|each| WlBlame {
                instigator: each.instigator,
                share: each.share,
                lost_ml: each.lost_ml,
            });
            Out::needed("blame", blame)?.put(WlArray::filling(&mut core.arrays.blame, each))
        })
    }
}
