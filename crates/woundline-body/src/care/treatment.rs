//! What a medic can do, and undo.

use woundline_core::{Error, ErrorKind, Name, Result, check};

use crate::{
    bodies::Bodies,
    state::{AttachmentKind, Holder, Rhythm, Wound},
    values::{BodyId, Layer, PartId, Treatment, WoundKind},
};

fn takes_bandage(wound: &Wound) -> bool {
    !wound.deep && !matches!(wound.kind, WoundKind::Internal | WoundKind::Fracture)
}

fn takes_splint(wound: &Wound) -> bool {
    wound.kind == WoundKind::Fracture
}

fn takes_tie(wound: &Wound) -> bool {
    wound.kind == WoundKind::Stump && !wound.deep
}

impl Bodies {
    /// Treats a part. A treatment that has nothing to act on is refused, so that a game can keep
    /// the item. Giving one that is already in place is no error.
    pub fn treat(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        let slot = self.state.part_slot(part)?;
        match treatment {
            Treatment::Bandage => {
                self.dress(slot, takes_bandage, true, "has no wound that a bandage can reach")?
            }
            Treatment::Splint => self.dress(slot, takes_splint, true, "has no fracture")?,
            Treatment::Tourniquet => self.tie(slot, true)?,
            Treatment::Extract => {
                let embedded = |wound: &Wound| wound.kind == WoundKind::Embedded;
                self.operate(slot, embedded, "has no shard in it", Self::extract_shards)?;
            }
            Treatment::Suture => self.operate(
                slot,
                |wound| wound.bleed_rate > 0.0,
                "has no open wound",
                |bodies, part| {
                    bodies.retire_wounds(part, |wound| wound.fixed_rate);
                    bodies.state.visit_wounds(part, |wound| wound.bleed_rate = 0.0);
                },
            )?,
            Treatment::Cpr => {
                let body = self.patient(slot, true)?;
                self.state.bodies[body].physiology.cpr = true;
            }
            Treatment::Restart => self.restart_hearts(slot)?,
            Treatment::Transfusion(ml) => {
                let Holder::Body(body) = self.state.parts[slot].holder else {
                    return Err(self.state.refusal(slot, "is in no body"));
                };
                self.transfuse(self.state.body_id(body), ml)?;
            }
            Treatment::Drug(drug) => {
                let (root, drug) = (self.dosing_site(slot)?, self.known_drug(drug)?);
                self.state.add_attachment(root, AttachmentKind::Dose { drug, age_s: 0.0 })?;
            }
        }
        self.state.wake(slot);
        Ok(())
    }

    /// Takes off a bandage, tourniquet or splint, stops CPR, or removes a drug. It is an error if
    /// the treatment is not in place, or is of another kind.
    pub fn undo_treatment(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        let slot = self.state.part_slot(part)?;
        match treatment {
            Treatment::Bandage => self.dress(
                slot,
                |wound| wound.dressed && takes_bandage(wound),
                false,
                "has no bandage",
            )?,
            Treatment::Splint => self.dress(
                slot,
                |wound| wound.dressed && takes_splint(wound),
                false,
                "has no splint",
            )?,
            Treatment::Tourniquet => self.tie(slot, false)?,
            Treatment::Cpr => {
                let body = self.patient(slot, true)?;
                if !std::mem::take(&mut self.state.bodies[body].physiology.cpr) {
                    return Err(self
                        .state
                        .refusal(slot, "is in a body that is not being given CPR"));
                }
            }
            Treatment::Drug(drug) => {
                let (root, wanted) = (self.dosing_site(slot)?, self.known_drug(drug)?);
                if !self.state.remove_attachments(
                    root,
                    |what| matches!(what, AttachmentKind::Dose { drug, .. } if *drug == wanted),
                ) {
                    return Err(self
                        .state
                        .refusal(slot, &format!("is in a body that has no dose of `{wanted}`")));
                }
            }
            _ => {
                return Err(Error::new(
                    ErrorKind::NotApplicable,
                    format!("`{treatment}` cannot be undone"),
                ));
            }
        }
        self.state.wake(slot);
        Ok(())
    }

    /// Gives a body blood, and returns the mL that it had room for.
    pub fn transfuse(&mut self, body: BodyId, ml: f64) -> Result<f64> {
        let body = self.state.body_slot(body)?;
        check::within("the volume", ml, 0.0..=f64::MAX)?;
        let full_ml = self.state.plan(body).full_blood_ml;
        self.state.invalidate(Holder::Body(body));
        Ok(self.state.bodies[body].blood.gain(if ml < 1e-6 { 0.0 } else { ml }, full_ml))
    }

    fn dress(
        &mut self,
        part: u32,
        suits: fn(&Wound) -> bool,
        dressed: bool,
        lack: &str,
    ) -> Result<()> {
        if self.state.physiology_of(part).is_none() {
            return Err(self
                .state
                .refusal(part, "is of a body without a physiology, which takes no dressing"));
        }
        if !self.state.has_wound(part, suits) {
            return Err(self.state.refusal(part, lack));
        }
        self.state.visit_wounds(part, |wound| {
            wound.dressed = if suits(wound) { dressed } else { wound.dressed }
        });
        Ok(())
    }

    fn tie(&mut self, slot: u32, tight: bool) -> Result<()> {
        let (part, kind) = (&self.state.parts[slot], self.state.kind(slot));
        let is_limb = part.parent.is_some() && !kind.organ && kind.has(Layer::Circulatory);
        if !tight && !part.tourniquet && !self.state.has_wound(slot, |wound| wound.tied) {
            return Err(self.state.refusal(slot, "has no tourniquet"));
        }
        if tight && !is_limb && !self.state.has_wound(slot, takes_tie) {
            return Err(self.state.refusal(
                slot,
                "is no attached limb with blood vessels, and has no stump to tie off",
            ));
        }
        self.state.parts[slot].tourniquet = tight && is_limb;
        if !tight || !is_limb {
            self.state.visit_wounds(slot, |wound| wound.tied = tight && takes_tie(wound));
        }
        Ok(())
    }

    /// Works on a part and on each organ in it.
    fn operate(
        &mut self,
        slot: u32,
        needs: fn(&Wound) -> bool,
        lack: &str,
        work: fn(&mut Self, u32),
    ) -> Result<()> {
        let organs = self.state.children(slot).filter(|child| self.state.kind(*child).organ);
        if !organs.chain([slot]).any(|part| self.state.has_wound(part, needs)) {
            return Err(self.state.refusal(slot, lack));
        }
        work(self, slot);
        let mut next = self.state.parts[slot].first_child;
        while let Some(child) = next {
            if self.state.kind(child).organ {
                work(self, child);
            }
            next = self.state.parts[child].next_sibling;
        }
        Ok(())
    }

    fn restart_hearts(&mut self, slot: u32) -> Result<()> {
        let body = self.patient(slot, false)?;
        let root = self.state.bodies[body].root;
        let stopped = |bodies: &Self| {
            bodies.state.subtree(root).find(|part| bodies.state.parts[*part].rhythm != Rhythm::Free)
        };
        if stopped(self).is_none() {
            return Err(self
                .state
                .refusal(slot, "is in a body with no heart that has stopped or is held"));
        }
        while let Some(heart) = stopped(self) {
            self.set_rhythm(heart, Rhythm::Free, self.state.kind(heart).heart_bpm.unwrap_or(0.0));
        }
        self.state.bodies[body].physiology.cpr = false;
        Ok(())
    }

    /// The living body that a part is in.
    fn patient(&self, part: u32, needs_physiology: bool) -> Result<u32> {
        let why = match self.state.parts[part].holder {
            Holder::Loose(_) => "is in no body",
            Holder::Body(body) if self.state.bodies[body].death.is_some() => {
                "is in a body that is dead"
            }
            Holder::Body(body)
                if needs_physiology && self.state.plan(body).physiology().is_none() =>
            {
                "is in a body without a physiology, on which this has no effect"
            }
            Holder::Body(body) => return Ok(body),
        };
        Err(self.state.refusal(part, why))
    }

    fn dosing_site(&self, part: u32) -> Result<u32> {
        Ok(self.state.bodies[self.patient(part, true)?].root.unwrap_or(part))
    }

    fn known_drug(&self, drug: Name) -> Result<Name> {
        let known = self.settings.drugs.contains_key(&drug).then_some(drug);
        known.ok_or_else(|| Error::unknown("drug", &drug, self.settings.drugs()))
    }
}
