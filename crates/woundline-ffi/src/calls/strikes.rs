//! The game's own hits: a blow, where it is aimed, and the track that it makes.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Aim, Blow, BlowKind, PartId, Side, Track};
use woundline_core::check;

use crate::{
    boundary::{
        arguments::{check_flags, enum_value, optional_name, optional_text},
        out::Out,
        status::{CallResult, WlStatus, bad_argument},
        structs::{Extensible, read_struct},
    },
    handles::{
        owners::WlBodies,
        simulation::{Simulation, on_bodies, with_instance},
    },
    types::common::{WlAttack, WlName, WlPath, WlVec2, WlVec3},
};

/// What makes a blow.
#[repr(u32)]
pub enum WlBlowKind {
    /// It pierces, and lodges or comes out.
    Bullet,
    /// A shard, which pierces as a bullet does.
    Fragment,
    /// It cuts, and is the best at cutting through bone.
    Blade,
    /// It crushes and breaks bones, and leaves the skin whole.
    Club,
    /// It half pierces and half crushes.
    Bite,
    /// The ground, which crushes as a club does.
    Fall,
    /// Pressure on the whole of one part. It leaves no track.
    Blast,
    /// Something sharp underfoot. It leaves no track, and any armour stops it.
    Debris,
}

/// One blow. Give it in one of three ways: by `preset`; by `kind`, `points` and `depth_m`; or, for a
/// bullet, a fragment or a fall, by `kind`, `mass_g` and `speed_mps`.
#[repr(C)]
pub struct WlBlow {
    /// Set this to the struct's size.
    pub size: u32,
    /// A `WlBlowKind`.
    pub kind: u32,
    /// Null, or a blow from the settings, such as "knife". A world also has one for each of its
    /// weapons, such as "rifle", and for one bullet or pellet of each cartridge at the muzzle, such as
    /// "rifle_762".
    pub preset: *const c_char,
    /// Its size in points of damage, each of which stands for 50 J.
    pub points: f32,
    /// How far into flesh it goes before its points are spent.
    pub depth_m: f32,
    /// The mass of the missile, or of the body that falls.
    pub mass_g: f32,
    /// The speed at which it arrives.
    pub speed_mps: f32,
    /// Its width or calibre, which a missile with a mass needs. 0 keeps a preset's.
    pub width_mm: f32,
    /// From 0 to 1. A hot blow also burns. 0 keeps a preset's.
    pub heat: f32,
    /// For a blast, how far the part is from the charge. One that almost touches the part does far
    /// more. 0 means that it is not near.
    pub distance_m: f32,
    /// Null, or the weapon's name for events and the autopsy, in place of a preset's.
    pub weapon: *const c_char,
    /// Who is to blame.
    pub attack: WlAttack,
    /// For a bullet with a mass, the depth of flesh after which it turns sideways, and so loses its
    /// energy faster. 0 keeps a preset's, or else means never.
    pub tumbles_after_m: f32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and raw pointers.
unsafe impl Extensible for WlBlow {
    const FIRST_SIZE: usize = offset_of!(Self, attack) + size_of::<WlAttack>();
}

impl WlBlow {
    /// `pointer` is as the crate's contract says.
    pub(super) unsafe fn checked(
        pointer: *const Self,
        simulation: &Simulation,
    ) -> CallResult<Blow> {
        // SAFETY: the caller's promise.
        let (own, preset, weapon) = unsafe {
            let own = read_struct("blow", pointer)?;
            let names =
                (optional_text("preset", own.preset)?, optional_name("weapon", own.weapon)?);
            (own, names.0, names.1)
        };
        let mut blow = own.of_its_strength(preset, simulation)?.source(own.attack.into());
        if own.width_mm != 0.0 {
            blow = blow.width_mm(own.width_mm);
        }
        if own.tumbles_after_m != 0.0 {
            blow = blow.tumbles_after_m(own.tumbles_after_m);
        }
        if own.heat != 0.0 {
            blow = blow.heat(own.heat);
        }
        if own.distance_m != 0.0 {
            blow = blow.distance_m(own.distance_m);
        }
        Ok(if weapon.is_empty() { blow } else { blow.weapon(weapon) })
    }

    fn of_its_strength(&self, preset: Option<&str>, simulation: &Simulation) -> CallResult<Blow> {
        let Self { points, depth_m, mass_g, speed_mps, width_mm, .. } = *self;
        let kind = enum_value("WlBlowKind", self.kind, BlowKind::ALL)?;
        let [in_points, is_physical] =
            [[points, depth_m], [mass_g, speed_mps]].map(|pair| pair != [0.0; 2]);
        Ok(match (preset, in_points, is_physical, kind) {
            (Some(name), false, false, BlowKind::Bullet) => match simulation {
                Simulation::Bodies(bodies) => bodies.settings().blow(name)?,
                other => other.world()?.blow(name)?,
            },
            (None, _, false, _) => Blow::new(kind, points, depth_m),
            (None, false, true, BlowKind::Bullet) => Blow::bullet(mass_g, width_mm, speed_mps),
            (None, false, true, BlowKind::Fragment) => Blow::fragment(mass_g, width_mm, speed_mps),
            // A fall keeps only its points, so the strike could no longer check these.
            (None, false, true, BlowKind::Fall) => Blow::fall(
                check::within("the blow's mass in g", mass_g, 0.0001..=1e9)? / 1000.0,
                check::within("the blow's speed", speed_mps, 0.0..=2e5)?,
            ),
            _ => {
                return Err(bad_argument(String::from(
                    "a blow has either a `preset`; or a `kind`, `points` and `depth_m`; or, for a \
                     bullet, a fragment or a fall, a `kind`, `mass_g` and `speed_mps`",
                )));
            }
        })
    }
}

/// A side of a body, which is the same however the body faces or lies.
#[repr(u32)]
pub enum WlSide {
    /// Where its face is.
    Front,
    /// Behind it.
    Back,
    /// Its own left.
    Left,
    /// Its own right.
    Right,
    /// Where its head is.
    Above,
    /// Where its feet are.
    Below,
}

/// Bits of `WlAim.flags`.
#[repr(u32)]
pub enum WlAimFlags {
    /// None of them.
    None = 0,
    /// The blow follows `point` and `direction`, and not `side`.
    Line = 1,
}

/// Where a blow meets a part: from a side, or along a line.
#[repr(C)]
pub struct WlAim {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlAimFlags`.
    pub flags: u32,
    /// A `WlSide`. The point is drawn by seed from the middle half of the target's outline.
    pub side: u32,
    /// A point on the line. If the line misses the target, the blow takes the nearest parallel line
    /// that runs just under its surface.
    pub point: WlVec3,
    /// The way that the blow goes. It may have any length but 0.
    pub direction: WlVec3,
    /// Null, or a structure to aim at, such as "spine". It may be in any part of the same body.
    pub structure: *const c_char,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlAim {
    const FIRST_SIZE: usize = offset_of!(Self, structure) + size_of::<*const c_char>();
}

impl WlAim {
    /// `pointer` is as the crate's contract says.
    unsafe fn checked(pointer: *const Self) -> CallResult<Aim> {
        if pointer.is_null() {
            return Ok(Aim::default());
        }
        // SAFETY: the caller's promise.
        let (own, structure) = unsafe {
            let own = read_struct("aim", pointer)?;
            let structure = optional_name("structure", own.structure)?;
            (own, structure)
        };
        check_flags(own.flags, WlAimFlags::Line as u32)?;
        let (side, point, direction) =
            (enum_value("WlSide", own.side, Side::ALL)?, own.point.into(), own.direction.into());
        let aim = match own.flags & WlAimFlags::Line as u32 {
            0 if [point, direction] == [[0.0; 3]; 2] => Aim::side(side),
            0 => {
                let why = "`aim` has a point or a direction, and lacks `WL_AIM_FLAGS_LINE`";
                return Err(bad_argument(why.into()));
            }
            _ => Aim::line(point, direction),
        };
        Ok(if structure.is_empty() { aim } else { aim.at_structure(&structure) })
    }
}

/// The straight line of one blow through one body.
#[repr(C)]
pub struct WlTrack {
    /// Set this to the struct's size.
    pub size: u32,
    /// 1 if it came out again, otherwise 0.
    pub exit: u32,
    /// Where it met the first part.
    pub entry: WlVec3,
    /// The way that it went, with a length of 1.
    pub direction: WlVec3,
    /// How far it went inside the body.
    pub length_m: f32,
    /// The energy that it left in the body.
    pub energy_j: f32,
    /// The energy with which it came out.
    pub exit_energy_j: f32,
    /// The speed at which it came out. It is 0 for a blow that was given in points.
    pub exit_speed_mps: f32,
    /// The points of damage that armour took.
    pub absorbed: f32,
    /// The armour that stopped it, if any did.
    pub stopped_by: WlName,
    /// What it crossed. If armour stopped it, only the part under that.
    pub path: WlPath,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlTrack {
    const FIRST_SIZE: usize = offset_of!(Self, path) + size_of::<WlPath>();
}

impl From<Track> for WlTrack {
    fn from(track: Track) -> Self {
        Self {
            size: 0,
            exit: track.exit.into(),
            entry: track.entry.into(),
            direction: track.direction.into(),
            length_m: track.length_m,
            energy_j: track.energy_j,
            exit_energy_j: track.exit_energy_j,
            exit_speed_mps: track.exit_speed_mps,
            absorbed: track.absorbed,
            stopped_by: track.stopped_by.unwrap_or_default().into(),
            path: WlPath::of(track.path.iter()),
        }
    }
}

/// Lands a blow on a part or an organ: "my attack hit this". It goes through armour, tissue, bones
/// and organs, and on through any other part in its line. A null `aim` is from the front, and
/// `track` may be null. It needs neither a world nor ballistics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_strike(
    bodies: *mut WlBodies,
    part: u64,
    blow: *const WlBlow,
    aim: *const WlAim,
    track: *mut WlTrack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::optional_sized("track", track)?;
            let (blow, aim) = (WlBlow::checked(blow, &instance.simulation)?, WlAim::checked(aim)?);
            out.put(on_bodies!(instance, strike(PartId::from_bits(part), blow, aim))?.into())
        })
    }
}

/// Gives the track that `wl_bodies_strike` would make if it were called now. It changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_trace(
    bodies: *mut WlBodies,
    part: u64,
    blow: *const WlBlow,
    aim: *const WlAim,
    track: *mut WlTrack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::sized("track", track)?;
            let (blow, aim) = (WlBlow::checked(blow, &instance.simulation)?, WlAim::checked(aim)?);
            out.put(on_bodies!(instance, trace(PartId::from_bits(part), blow, aim))?.into())
        })
    }
}

/// As `wl_bodies_strike`, along a line in the world's plane, such as `wl_world_cast_shapes` gives.
/// A line that misses the part's outline counts as just inside it. It needs a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_strike_at(
    bodies: *mut WlBodies,
    part: u64,
    blow: *const WlBlow,
    point: WlVec2,
    direction: WlVec2,
    track: *mut WlTrack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::optional_sized("track", track)?;
            let (part, blow) =
                (PartId::from_bits(part), WlBlow::checked(blow, &instance.simulation)?);
            let world = instance.simulation.world_mut()?;
            out.put(world.strike_at(part, blow, point.into(), direction.into())?.into())
        })
    }
}
