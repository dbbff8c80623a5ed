//! Wounding and treating.

use std::ffi::c_char;

use woundline::{Air, BodyId, DamageType, Harm, Layer, Name, PartId, Treatment, WoundKind};

use crate::{
    boundary::{
        arguments::{enum_value, items, no_such_value, text},
        out::Out,
        status::{CallResult, WlStatus},
    },
    handles::{
        owners::WlBodies,
        simulation::{on_bodies, with_instance},
    },
    types::common::WlAttack,
};

/// The kinds of tissue.
#[repr(u32)]
pub enum WlLayer {
    /// Flesh.
    Muscle,
    /// Holds the part on: when it is spent, the part is severed.
    Bone,
    /// Carries blood, and bleeds when damaged.
    Circulatory,
    /// Nerves.
    Nerve,
    /// The working tissue of an organ.
    Organ,
}

/// The kinds of damage.
#[repr(u32)]
pub enum WlDamageType {
    /// Blunt force.
    Crush,
    /// Cuts.
    Slash,
    /// Stabs, shards and bullets.
    Puncture,
    /// Blast waves and vacuum.
    Pressure,
    /// Burns.
    Heat,
    /// Frostbite.
    Cold,
    /// Electricity.
    Shock,
    /// Radiation.
    Rad,
    /// Corrosion.
    Acid,
    /// Poison.
    Toxic,
    /// Lack of oxygen.
    Oxy,
}

/// An amount of one type of damage to one layer. It will never grow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlHarm {
    /// A `WlLayer`.
    pub layer: u32,
    /// A `WlDamageType`.
    pub damage_type: u32,
    /// Before susceptibility.
    pub amount: f32,
}

impl WlHarm {
    fn checked(self) -> CallResult<Harm> {
        Ok(Harm::new(
            enum_value("WlLayer", self.layer, Layer::ALL)?,
            enum_value("WlDamageType", self.damage_type, DamageType::ALL)?,
            self.amount,
        ))
    }
}

/// Treatments. Blood and drugs have their own calls, `wl_bodies_transfuse` and `wl_bodies_dose`.
#[repr(u32)]
pub enum WlTreatment {
    /// Slows the wounds on the part's surface.
    Bandage,
    /// Cuts a limb off from the blood. On the root, it ties off the stumps.
    Tourniquet,
    /// For a fracture.
    Splint,
    /// Takes the shards out.
    Extract,
    /// Closes every wound of a part and its organs.
    Suture,
    /// For the part's body: keeps some blood and air moving.
    Cpr,
    /// For the part's body: restarts its hearts.
    Restart,
    /// For the chest or the root: lets out air and blood, and goes on venting it.
    Needle,
    /// For the chest or the root: covers the holes through which it sucks air.
    ChestSeal,
    /// For the head or the root: holds the airway open.
    Airway,
    /// For the head or the root: a mask of oxygen.
    Oxygen,
    /// For the chest or the root: mends fibrillation.
    Defibrillate,
}

/// What a body has to breathe.
#[repr(u32)]
pub enum WlAir {
    /// A gas with some percentage of oxygen; a room's is 21.
    Oxygen,
    /// Nothing, as under water.
    Blocked,
    /// A vacuum, which also empties the lungs.
    Vacuum,
}

pub(super) fn air_of(number: u32, percent: f64) -> CallResult<Air> {
    enum_value("WlAir", number, &[Air::Oxygen(percent), Air::Blocked, Air::Vacuum])
}

/// What each `WlTreatment` stands for. C's numbers are fixed here, whatever order the library uses.
pub(super) const TREATMENTS: &[(u32, Treatment)] = &[
    (WlTreatment::Bandage as u32, Treatment::Bandage),
    (WlTreatment::Tourniquet as u32, Treatment::Tourniquet),
    (WlTreatment::Splint as u32, Treatment::Splint),
    (WlTreatment::Extract as u32, Treatment::Extract),
    (WlTreatment::Suture as u32, Treatment::Suture),
    (WlTreatment::Cpr as u32, Treatment::Cpr),
    (WlTreatment::Restart as u32, Treatment::Restart),
    (WlTreatment::Needle as u32, Treatment::Needle),
    (WlTreatment::ChestSeal as u32, Treatment::ChestSeal),
    (WlTreatment::Airway as u32, Treatment::Airway),
    (WlTreatment::Oxygen as u32, Treatment::Oxygen),
    (WlTreatment::Defibrillate as u32, Treatment::Defibrillate),
];

pub(super) fn treatment(number: u32) -> CallResult<Treatment> {
    let found = TREATMENTS.iter().find(|(each, _)| *each == number);
    found.map(|(_, treatment)| *treatment).ok_or_else(|| no_such_value("WlTreatment", number))
}

/// Deals harms to one part, ignoring armour. If `damage` is not null, it receives the damage taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_hurt(
    bodies: *mut WlBodies,
    part: u64,
    harms: *const WlHarm,
    count: usize,
    attack: WlAttack,
    damage: *mut f32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let harms: Vec<Harm> = items("harms", harms, count)?
                .iter()
                .map(|harm| harm.checked())
                .collect::<CallResult<_>>()?;
            Out::optional(damage)
                .put(on_bodies!(instance, hurt(PartId::from_bits(part), &harms, attack.into()))?)
        })
    }
}

/// Removes damage, never below 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_heal(
    bodies: *mut WlBodies,
    part: u64,
    harm: WlHarm,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, heal(PartId::from_bits(part), harm.checked()?))?)
        })
    }
}

/// Opens one wound of a `WlWoundKind`. `size` is in points of damage, and 0 means the kind's usual
/// size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_add_wound(
    bodies: *mut WlBodies,
    part: u64,
    kind: u32,
    size: f32,
    attack: WlAttack,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (kind, size) = (
                enum_value("WlWoundKind", kind, WoundKind::ALL)?,
                Some(size).filter(|size| *size != 0.0),
            );
            Ok(on_bodies!(instance, add_wound(PartId::from_bits(part), kind, size, attack.into()))?)
        })
    }
}

/// Gives a `WlTreatment`. One that has nothing to act on is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_treat(bodies: *mut WlBodies, part: u64, kind: u32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, treat(PartId::from_bits(part), treatment(kind)?))?)
        })
    }
}

/// Takes off a treatment that stays in place, such as a bandage or CPR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_undo_treatment(
    bodies: *mut WlBodies,
    part: u64,
    kind: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, undo_treatment(PartId::from_bits(part), treatment(kind)?))?)
        })
    }
}

/// Gives the part's body one dose of a drug from the settings, such as "painkiller".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_dose(
    bodies: *mut WlBodies,
    part: u64,
    drug: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let drug = Treatment::Drug(Name::new(text("drug", drug)?)?);
            Ok(on_bodies!(instance, treat(PartId::from_bits(part), drug))?)
        })
    }
}

/// Gives a body blood. If `taken` is not null, it receives the mL that the body had room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_transfuse(
    bodies: *mut WlBodies,
    body: u64,
    ml: f64,
    taken: *mut f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Out::optional(taken).put(on_bodies!(instance, transfuse(BodyId::from_bits(body), ml))?)
        })
    }
}

/// Sets a body's `WlAir`. `percent` counts only for `WL_AIR_OXYGEN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_set_air(
    bodies: *mut WlBodies,
    body: u64,
    air: u32,
    percent: f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            Ok(on_bodies!(instance, set_air(BodyId::from_bits(body), air_of(air, percent)?))?)
        })
    }
}

#[cfg(test)]
mod tests {
    use woundline::{BlowKind, Condition, Faculty, Posture, Side};

    use super::*;

    /// The values of these C enums are indices into the library's public `ALL` lists.
    #[test]
    fn the_librarys_lists_are_in_the_order_of_the_header() {
        let header = include_str!("../../include/woundline.h");
        let lists = [
            ("LAYER", Vec::from_iter(Layer::ALL.iter().map(|each| each.name()))),
            ("DAMAGE_TYPE", Vec::from_iter(DamageType::ALL.iter().map(|each| each.name()))),
            ("WOUND_KIND", Vec::from_iter(WoundKind::ALL.iter().map(|each| each.name()))),
            ("BLOW_KIND", Vec::from_iter(BlowKind::ALL.iter().map(|each| each.name()))),
            ("FACULTY", Vec::from_iter(Faculty::ALL.iter().map(|each| each.name()))),
            ("CONDITION", Vec::from_iter(Condition::ALL.iter().map(|each| each.name()))),
            ("SIDE", Vec::from_iter(Side::ALL.iter().map(|each| each.name()))),
            ("POSTURE", Vec::from_iter(Posture::ALL.iter().map(|each| each.name()))),
        ];
        for (prefix, words) in lists {
            let prefix = format!("  WL_{prefix}_");
            let stated = header.lines().filter_map(|line| {
                Some(line.strip_prefix(&prefix)?.trim_end_matches(',').to_lowercase())
            });
            assert_eq!(Vec::from_iter(stated), words);
        }
    }

    #[test]
    fn every_treatment_word_has_a_value_in_c() {
        for (word, treatment) in Treatment::WORDS {
            let found = TREATMENTS.iter().any(|(_, each)| each == treatment);
            assert!(found, "add `{word}` to `WlTreatment` and to `TREATMENTS`");
        }
    }
}
