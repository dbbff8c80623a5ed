//! Wounding and treating.

use std::ffi::c_char;

use woundline::{Air, BodyId, DamageType, Harm, Layer, Name, PartId, Treatment, WoundKind};

use crate::{
    bodies::WlBodies,
    boundary::{Out, choose, items, text},
    context::{Outcome, WlStatus},
    handle::{on_bodies, with},
    types::WlAttack,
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
    fn checked(self) -> Outcome<Harm> {
        Ok(Harm::new(
            choose("WlLayer", self.layer, Layer::ALL)?,
            choose("WlDamageType", self.damage_type, DamageType::ALL)?,
            self.amount,
        ))
    }
}

/// What a medic can do, beside giving blood or a drug.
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

fn treatment(number: u32) -> Outcome<Treatment> {
    Ok(choose("WlTreatment", number, Treatment::WORDS)?.1)
}

/// Deals one blow, past any armour, and gives the damage taken if `damage` is not null.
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
        with(bodies, |core| {
            let harms: Vec<Harm> = items("harms", harms, count)?
                .iter()
                .map(|harm| harm.checked())
                .collect::<Outcome<_>>()?;
            Out::optional(damage)
                .put(on_bodies!(core, hurt(PartId::from_bits(part), &harms, attack.into()))?)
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
        with(bodies, |core| Ok(on_bodies!(core, heal(PartId::from_bits(part), harm.checked()?))?))
    }
}

/// Opens one wound of a `WlWoundKind`: of `size` points, or with 0 of its kind's usual size.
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
        with(bodies, |core| {
            let (kind, size) = (
                choose("WlWoundKind", kind, WoundKind::ALL)?,
                Some(size).filter(|size| *size != 0.0),
            );
            Ok(on_bodies!(core, add_wound(PartId::from_bits(part), kind, size, attack.into()))?)
        })
    }
}

/// Gives a `WlTreatment`. One that has nothing to act on is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_treat(bodies: *mut WlBodies, part: u64, kind: u32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(bodies, |core| Ok(on_bodies!(core, treat(PartId::from_bits(part), treatment(kind)?))?))
    }
}

/// Takes off a bandage, tourniquet or splint, or stops CPR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_undo_treatment(
    bodies: *mut WlBodies,
    part: u64,
    kind: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(bodies, |core| {
            Ok(on_bodies!(core, undo_treatment(PartId::from_bits(part), treatment(kind)?))?)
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
        with(bodies, |core| {
            let drug = Treatment::Drug(Name::new(text("drug", drug)?)?);
            Ok(on_bodies!(core, treat(PartId::from_bits(part), drug))?)
        })
    }
}

/// Gives a body blood, and gives the mL that it had room for if `taken` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_transfuse(
    bodies: *mut WlBodies,
    body: u64,
    ml: f64,
    taken: *mut f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(bodies, |core| {
            Out::optional(taken).put(on_bodies!(core, transfuse(BodyId::from_bits(body), ml))?)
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
        with(bodies, |core| {
            let air = choose("WlAir", air, &[Air::Oxygen(percent), Air::Blocked, Air::Vacuum])?;
            Ok(on_bodies!(core, set_air(BodyId::from_bits(body), air))?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers of these enums are places in the library's lists, so those may only grow at the end.
    #[test]
    fn the_librarys_lists_are_in_the_order_of_the_header() {
        let header = include_str!("../include/woundline.h");
        let lists = [
            ("LAYER", Vec::from_iter(Layer::ALL.iter().map(|each| each.name()))),
            ("DAMAGE_TYPE", Vec::from_iter(DamageType::ALL.iter().map(|each| each.name()))),
            ("WOUND_KIND", Vec::from_iter(WoundKind::ALL.iter().map(|each| each.name()))),
            ("TREATMENT", Vec::from_iter(Treatment::WORDS.iter().map(|(word, _)| *word))),
        ];
        for (prefix, words) in lists {
            let prefix = format!("  WL_{prefix}_");
            let stated = header.lines().filter_map(|line| {
                Some(line.strip_prefix(&prefix)?.trim_end_matches(',').to_lowercase())
            });
            assert_eq!(Vec::from_iter(stated), words);
        }
    }
}
