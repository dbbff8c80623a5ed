//! How wounds come about, and how they merge.

use woundline_core::{Error, ErrorKind, Name, Result, check, math, source::Source};

use crate::{
    bodies::Bodies,
    state::{PackedSource, VitalOrgans, Wound},
    values::{BodyEvent, DamageType, Harm, Layer, PartId, WoundKind},
};

/// The length of a part's list from which new wounds merge into like ones.
const FULL_LIST: usize = 4;

const MAX_SIZE: f32 = 1e6;

/// A blow's wounds are opened in this order.
const OF_BLOWS: [WoundKind; 4] =
    [WoundKind::Cut, WoundKind::Puncture, WoundKind::Internal, WoundKind::Burn];

fn wound_from(damage: DamageType, in_organ: bool) -> Option<WoundKind> {
    match damage {
        DamageType::Slash if !in_organ => Some(WoundKind::Cut),
        DamageType::Puncture if !in_organ => Some(WoundKind::Puncture),
        DamageType::Slash | DamageType::Puncture | DamageType::Crush | DamageType::Pressure => {
            Some(WoundKind::Internal)
        }
        DamageType::Heat | DamageType::Cold | DamageType::Shock | DamageType::Acid => {
            Some(WoundKind::Burn)
        }
        DamageType::Rad | DamageType::Toxic | DamageType::Oxy => None,
    }
}

impl Bodies {
    /// Opens one wound, with no damage to the layers: of `size` points, or else of its kind's usual
    /// size. The body must have a physiology. Stumps come only from losing a part.
    pub fn add_wound(
        &mut self,
        part: PartId,
        kind: WoundKind,
        size: Option<f32>,
        source: Source,
    ) -> Result<()> {
        let slot = self.state.part_slot(part)?;
        size.map_or(Ok(0.0), |size| check::within("the size", size, 0.001..=MAX_SIZE))?;
        if let Some(why) = self.obstacle_to(slot, kind) {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                format!("`{}` {why}", self.state.name(slot)),
            ));
        }
        self.open(slot, kind, size, source, true);
        Ok(())
    }

    /// Whether [`add_wound`](Self::add_wound) would take this kind on this part.
    #[doc(hidden)]
    pub fn can_wound(&self, part: PartId, kind: WoundKind) -> bool {
        self.state.parts.resolve(part.0).is_some_and(|part| self.obstacle_to(part, kind).is_none())
    }

    /// Gives a part a bleed that neither follows the pressure nor clots, in place of any that it
    /// has. A rate of 0 ends it. It is listed as a cut, or in an organ as internal.
    pub fn set_bleed(&mut self, part: PartId, ml_per_min: f64, source: Source) -> Result<()> {
        let slot = self.state.part_slot(part)?;
        check::within("the rate of bleeding", ml_per_min, 0.0..=f64::MAX)?;
        let has_one = self.state.wounds_on(slot).any(|(_, wound)| wound.fixed_rate);
        if ml_per_min >= 1e-6 && !self.state.kind(slot).has(Layer::Circulatory) {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                format!("`{}` has no blood vessels", self.state.name(slot)),
            ));
        }
        if ml_per_min >= 1e-6 && !has_one && self.state.wounds.room() == 0 {
            return Err(Error::full(
                "wounds",
                self.state.wounds.capacity(),
                "bodies.wound_capacity",
            ));
        }
        self.retire_wounds(slot, |wound| wound.fixed_rate);
        if ml_per_min >= 1e-6 {
            if self.state.wounds.room() == 0 {
                self.drop_latest_past_wound(slot);
            }
            let kind =
                if self.state.kind(slot).organ { WoundKind::Internal } else { WoundKind::Cut };
            // Far more than any body holds, yet its products stay finite.
            let wound = Wound {
                bleed_rate: math::min(ml_per_min, 1e15),
                fixed_rate: true,
                ..self.blank(slot, kind, source)
            };
            self.enlist(slot, wound, source, true);
            self.note_attack(slot, source);
        }
        Ok(())
    }

    /// `announce` is false for a part that is about to leave.
    pub(crate) fn open_wounds_of_blow(
        &mut self,
        part: u32,
        harms: &[Harm],
        source: Source,
        announce: bool,
    ) {
        let (Some(figures), kind) = (self.state.physiology_of(part), self.state.kind(part)) else {
            return;
        };
        let dealt = |wanted: &dyn Fn(&Harm) -> bool| {
            let each = harms.iter().filter(|harm| wanted(harm));
            math::min(
                each.fold(0.0, |sum, harm| sum + harm.amount * kind.factor(harm.layer, harm.kind)),
                MAX_SIZE,
            )
        };
        let sizes = OF_BLOWS.map(|wound| {
            let size = dealt(&|harm| {
                harm.layer != Layer::Bone && wound_from(harm.kind, kind.organ) == Some(wound)
            });
            // However small, a blow that ends a part is recorded, so that it can take its blame.
            Some(size).filter(|size| {
                *size > 0.0 && (f64::from(*size) >= figures.wound(wound).least_size || !announce)
            })
        });
        let exceeds = |amount: f32, layer: Layer, share: f64| {
            amount > 0.0 && amount >= share as f32 * kind.capacity[layer as usize]
        };
        let is_sharp = |harm: &Harm| matches!(harm.kind, DamageType::Slash | DamageType::Puncture);
        let on_vessels = dealt(&|harm| harm.layer == Layer::Circulatory && is_sharp(harm));
        let arterial = exceeds(on_vessels, Layer::Circulatory, figures.tissue.artery_at);
        let on_bone = dealt(&|harm| {
            harm.layer == Layer::Bone
                && (is_sharp(harm) || wound_from(harm.kind, false) == Some(WoundKind::Internal))
        });
        let fractured = on_bone > 0.0
            && exceeds(
                self.state.parts[part].damage.on(Layer::Bone),
                Layer::Bone,
                figures.tissue.fracture_at,
            );
        // Poison or lack of oxygen that ends a part leaves nothing to see, but someone to blame.
        let unseen = (!announce && !fractured && sizes == [None; 4]).then(|| dealt(&|_| true));

        let sized = OF_BLOWS
            .into_iter()
            .zip(sizes)
            .chain([(WoundKind::Burn, unseen)])
            .filter(|(_, size)| size.is_some());
        let grave = [(WoundKind::Arterial, arterial), (WoundKind::Fracture, fractured)];
        for (wound, size) in
            sized.chain(grave.into_iter().filter(|each| each.1).map(|each| (each.0, None)))
        {
            if self.obstacle_to(part, wound).is_none() {
                self.open(part, wound, size, source, announce);
            }
        }
    }

    /// Opens a stump on the parent of a part that is about to leave.
    pub(crate) fn leave_stump(&mut self, part: u32, bleeds: bool, source: Source) {
        let (lost, kind) = (&self.state.parts[part], self.state.kind(part));
        let Some(parent) =
            lost.parent.filter(|parent| self.state.kind(*parent).has(Layer::Circulatory))
        else {
            return;
        };
        let Some(figures) =
            self.state.physiology_of(parent).filter(|_| kind.has(Layer::Circulatory))
        else {
            return;
        };
        let figures = *figures.wound(WoundKind::Stump);
        let bleed_rate = if bleeds { kind.artery_ml_per_min * figures.artery_share } else { 0.0 };
        let size = if bleeds { figures.size as f32 } else { 1.0 };
        let (stump_of, tied, deep) = (lost.name, lost.tourniquet, kind.organ);
        let blank = self.blank(parent, WoundKind::Stump, source);
        let clot_rate = (bleed_rate / figures.clot_s) as f32;
        self.enlist(
            parent,
            Wound { stump_of, tied, deep, size, bleed_rate, clot_rate, ..blank },
            source,
            bleeds,
        );
    }

    /// Closes the stump that a part which was just attached stands on.
    pub(crate) fn cover_stump(&mut self, part: u32, parent: u32) {
        let (name, kind) = (self.state.name(part), self.state.kind(part));
        let is_stump_of = |wound: &Wound, wanted: &Name| {
            wound.kind == WoundKind::Stump && self.state.names[wound.stump_of as usize] == *wanted
        };
        let found = [name, &kind.name].into_iter().chain(&*kind.replaces).find_map(|wanted| {
            let mut wounds = self.state.wounds_on(parent).map(|(_, wound)| wound);
            wounds.find(|wound| is_stump_of(wound, wanted)).map(|wound| wound.stump_of)
        });
        if let Some(covered) = found {
            self.retire_wounds(parent, |wound| {
                wound.kind == WoundKind::Stump && wound.stump_of == covered
            });
        }
    }

    /// Turns a part's embedded shards into the punctures that they were plugging.
    pub(crate) fn extract_shards(&mut self, part: u32) {
        let kind =
            if self.state.kind(part).organ { WoundKind::Internal } else { WoundKind::Puncture };
        let Some(figures) = self.state.physiology_of(part).map(|figures| *figures.wound(kind))
        else {
            return;
        };
        let artery = self.state.kind(part).artery_ml_per_min;
        self.state.visit_wounds(part, |wound| {
            if wound.kind == WoundKind::Embedded {
                let bleed_rate = math::max(
                    math::min(f64::from(wound.size) * figures.ml_per_min, artery),
                    wound.bleed_rate,
                );
                *wound = Wound {
                    kind,
                    bleed_rate,
                    clot_rate: (bleed_rate / figures.clot_s) as f32,
                    dressed: false,
                    ..*wound
                };
            }
        });
    }

    fn obstacle_to(&self, part: u32, wound: WoundKind) -> Option<&'static str> {
        let kind = self.state.kind(part);
        match wound {
            _ if self.state.physiology_of(part).is_none() => {
                Some("is of a body without a physiology, which has no wounds")
            }
            WoundKind::Stump => Some("gets a stump only when a part on it is severed or destroyed"),
            WoundKind::Fracture => (!kind.has(Layer::Bone) || kind.need_mmol_per_s == 0.0)
                .then_some("has no living bone"),
            _ => (!kind.has(Layer::Circulatory)).then_some("has no blood vessels"),
        }
    }

    fn open(
        &mut self,
        part: u32,
        kind: WoundKind,
        size: Option<f32>,
        source: Source,
        announce: bool,
    ) {
        let Some(figures) = self.state.physiology_of(part).map(|figures| *figures.wound(kind))
        else {
            return;
        };
        // A part has one main artery and one bone. Only a closed artery can be opened again.
        let taken = |wound: &Wound| {
            wound.kind == kind
                && (kind == WoundKind::Fracture
                    || kind == WoundKind::Arterial && wound.bleed_rate > 0.0)
        };
        if self.state.wounds_on(part).any(|(_, wound)| taken(wound)) {
            return;
        }
        let (size, artery) =
            (size.unwrap_or(figures.size as f32), self.state.kind(part).artery_ml_per_min);
        let bleed_rate =
            math::min(f64::from(size) * figures.ml_per_min + artery * figures.artery_share, artery);
        let wound = Wound {
            size,
            bleed_rate,
            clot_rate: (bleed_rate / figures.clot_s) as f32,
            ..self.blank(part, kind, source)
        };
        self.enlist(part, wound, source, announce);
    }

    fn blank(&mut self, part: u32, kind: WoundKind, source: Source) -> Wound {
        let name = self.state.parts[part].name;
        Wound {
            next: None,
            kind,
            part_name: name,
            stump_of: name,
            size: 0.0,
            size_dealt: 0.0,
            bleed_rate: 0.0,
            clot_rate: 0.0,
            lost_ml: 0.0,
            source: PackedSource::new(source, &mut self.state.names),
            organs: VitalOrgans::of(self.state.kind(part)),
            opened_s: self.state.seconds_at(self.state.tick) as f32,
            count: 1,
            dressed: false,
            tied: false,
            fixed_rate: false,
            deep: self.state.kind(part).organ,
            perfused: false,
            next_open: None,
        }
    }

    fn enlist(&mut self, part: u32, mut wound: Wound, source: Source, announce: bool) {
        if let Some(body) =
            self.sufferer(part).filter(|body| self.state.bodies[*body].death.is_none())
        {
            let pang = self
                .state
                .plan(body)
                .physiology()
                .map_or(0.0, |figures| wound.ache(figures) * figures.mind.pang);
            self.state.bodies[body].physiology.pang += pang;
            wound.size_dealt = wound.size;
        }
        match self.merge_target(part, &wound) {
            Some(at) => {
                let older = &mut self.state.wounds[at];
                older.size = math::min(older.size + wound.size, MAX_SIZE);
                older.size_dealt += wound.size_dealt;
                // What has closed has nothing left to clot.
                older.clot_rate =
                    wound.clot_rate + if older.bleed_rate > 0.0 { older.clot_rate } else { 0.0 };
                older.bleed_rate += wound.bleed_rate;
                older.count = older.count.saturating_add(1);
                (older.dressed, older.tied) =
                    (older.dressed && wound.dressed, older.tied && wound.tied);
            }
            None if self.state.wounds.room() == 0 => self.state.refused_wounds += 1,
            None => {
                let last = self.state.wounds_on(part).last().map(|(at, _)| at);
                let added = Some(self.state.wounds.insert(wound).index);
                match last {
                    Some(last) => self.state.wounds[last].next = added,
                    None => self.state.parts[part].first_wound = added,
                }
            }
        }
        self.state.wake(part);
        if announce {
            self.emit(BodyEvent::WoundOpened {
                part: self.state.part_ref(part),
                kind: wound.kind,
                source,
            });
        }
    }

    /// In a full list, only a wound of the same kind, attacker and dressing, so that the sum bleeds
    /// as the two would and the same attacker answers for it. In a full pool, the nearest match.
    fn merge_target(&self, part: u32, new: &Wound) -> Option<u32> {
        let crowded = self.state.wounds.room() == 0;
        let listed = self.state.wounds_on(part);
        let stands_alone = new.fixed_rate || new.kind == WoundKind::Stump;
        if !crowded && (stands_alone || listed.clone().count() < FULL_LIST) {
            return None;
        }
        let likeness = |old: &Wound| {
            let (kind, attacker) =
                (old.kind == new.kind, old.source.instigator == new.source.instigator);
            [kind && attacker && !old.dressed, attacker, kind, old.source.burst == new.source.burst]
        };
        let (at, best) =
            listed.filter(|(_, old)| !old.fixed_rate).max_by_key(|(_, old)| likeness(old))?;
        (crowded || likeness(best)[0]).then_some(at)
    }
}
