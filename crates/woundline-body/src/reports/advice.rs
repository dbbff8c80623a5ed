//! The treatments that would help a body, ranked by how soon what they treat would kill it.

use woundline_core::{Name, math};

use super::readings::Readings;
use crate::{
    anatomy::Physiology,
    care::treatment::takes_bandage,
    circulation::summary,
    conditions::{self, chest, drugs, infection},
    injury::incapacity,
    settings::{Drug, Settings},
    state::{Cavity, PartSummary, Rhythm, State, VitalOrgans, Wound},
    values::{Air, Faculty, PartId, Treatment, WoundKind},
};

/// From this many mL a minute, no bandage is enough.
const TOURNIQUET_FLOW: f64 = 150.0;

/// Drugs that leave less than this share of the breath will kill.
const APNOEA: f64 = 0.25;

/// What one transfusion gives.
const UNIT_ML: f64 = 500.0;

/// A treatment that would help.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The part to give it to, which is the root if it is for the whole body.
    pub part: PartId,
    /// What to give.
    pub treatment: Treatment,
    /// From 0 to 1, and comparable between bodies. Above 0.8 it has minutes to live, and below 0.3
    /// the treatment can wait.
    pub urgency: f32,
}

pub(crate) fn of(state: &State, settings: &Settings, slot: u32) -> Vec<Advice> {
    let body = &state.bodies[slot];
    let Some(root) =
        body.root.filter(|_| body.death.is_none() && !incapacity::is_cut_off(state, slot))
    else {
        return Vec::new();
    };
    let summary = &summary::of(state, slot);
    let mut triage = Triage { state, settings, slot, root, summary, list: Vec::new() };
    triage.circulation();
    if let Some(readings) = Readings::of(state, slot, summary) {
        triage.breathing(&readings);
        let outer = state.subtree(root).filter(|part| !state.kind(*part).organ);
        outer.for_each(|part| triage.wounds(part, readings.figures));
        triage.drugs(readings.figures);
    }
    triage.list.sort_by(|a, b| b.urgency.total_cmp(&a.urgency));
    triage.list
}

struct Triage<'a> {
    state: &'a State,
    settings: &'a Settings,
    slot: u32,
    root: u32,
    summary: &'a PartSummary,
    list: Vec<Advice>,
}

impl Triage<'_> {
    fn add(&mut self, is_needed: bool, part: u32, treatment: Treatment, urgency: f64) {
        let (part, urgency) = (self.state.part_id(part), math::min(urgency, 1.0) as f32);
        self.list.extend(is_needed.then_some(Advice { part, treatment, urgency }));
    }

    fn circulation(&mut self) {
        let Self { state, settings, slot, root, summary, .. } = *self;
        let (body, plan) = (&state.bodies[slot], state.plan(slot));
        let (now, has_physiology) = (&body.conditions, plan.physiology().is_some());
        let is_stopped = summary.has_heart && summary.heart_rate(1.0) == 0.0;
        let can_restart = state.subtree(root).any(|part| state.parts[part].rhythm != Rhythm::Free);
        let missing = 1.0 - body.blood.volume_ml / plan.full_blood_ml;
        // Whatever stopped a heart comes first, or it would only stop again.
        let (mut is_futile, mut has_cause) = (false, missing >= 0.4 || now.choking);
        if let Some(figures) = plan.physiology() {
            let dosing = drugs::of(state, settings, root);
            is_futile = conditions::stops_heart(now, figures, &dosing);
            has_cause |= dosing.factors.breathing < APNOEA
                || chest::tension(now, figures) + chest::tamponade(now, figures) > 0.5;
        }
        let restart =
            if summary.fibrillating { Treatment::Defibrillate } else { Treatment::Restart };
        let needs_restart = summary.fibrillating || (is_stopped && can_restart);
        self.add(needs_restart && !is_futile, root, restart, if has_cause { 0.85 } else { 0.99 });
        let is_breathless =
            !body.history.has(Faculty::Breathing) && now.breathed(body.air).oxygen_ratio() > 0.0;
        let needs_cpr = has_physiology && !body.physiology.cpr && (is_stopped || is_breathless);
        self.add(needs_cpr, root, Treatment::Cpr, 0.88);

        let cell_free = settings.fluids.iter().filter(|(_, fluid)| fluid.red_cells == 0.0);
        let plasma = cell_free.min_by(|a, b| a.1.leaks.total_cmp(&b.1.leaks));
        let ml = UNIT_ML * plan.physiology().map_or(1.0, |figures| figures.scale);
        let fluid = match plasma.filter(|_| now.thinning < -0.1) {
            Some((name, _)) => Treatment::Fluid(*name, ml),
            None => Treatment::Transfusion(ml),
        };
        let lack = math::max(missing, now.thinning / 2.0);
        self.add(lack >= 0.15, root, fluid, math::min(2.2 * lack, 0.9));
    }

    fn breathing(&mut self, readings: &Readings<'_>) {
        let Self { state, slot, root, summary, .. } = *self;
        let (body, figures) = (&state.bodies[slot], readings.figures);
        let now = &body.conditions;
        self.add(now.choking, root, Treatment::Airway, 0.96);
        let tamponade = chest::tamponade(now, figures);
        let (squeeze, collapse) =
            (chest::tension(now, figures) + tamponade, chest::collapse(now, figures));
        let needs_needle = tamponade >= 0.1 || (!now.needle && collapse >= 0.25);
        self.add(
            needs_needle,
            root,
            Treatment::Needle,
            math::min(0.4 + 0.2 * collapse + 0.7 * squeeze, 0.98),
        );
        self.add(summary.sucks_air, root, Treatment::ChestSeal, 0.62);
        let can_enrich = !now.oxygen && !now.choking && matches!(body.air, Air::Oxygen(_));
        let lack = 1.0 - readings.saturation;
        self.add(
            can_enrich && lack > 0.035,
            root,
            Treatment::Oxygen,
            math::min(0.3 + 2.0 * lack, 0.8),
        );
    }

    /// In mL a minute at the resting pressure, so that a body in shock is not judged to bleed less.
    fn flow(&self, part: u32, figures: &Physiology, counts: impl Fn(&Wound) -> bool) -> f64 {
        let wounds = self.state.wounds_on(part).filter(|(_, wound)| counts(wound));
        let pace = self.state.plan(self.slot).pacing.bleeding;
        let flow = wounds.fold(0.0, |sum, (_, wound)| sum + wound.flow(figures, pace));
        if summary::is_perfused(self.state, part) { flow / figures.scale } else { 0.0 }
    }

    fn wounds(&mut self, part: u32, figures: &Physiology) {
        let state = self.state;
        let urgency = |flow: f64| flow / (flow + 40.0);
        let with_organs = || state.organs(part).chain([part]);
        let has = |wanted: &dyn Fn(&Wound) -> bool| {
            with_organs().any(|each| state.has_wound(each, wanted))
        };
        let is_bare = |wound: &Wound| takes_bandage(wound) && !wound.dressed;

        let is_vital = |each: u32| VitalOrgans::of(state.kind(each)) != VitalOrgans::default();
        let tieable = match state.parts[part].parent {
            None => self.flow(part, figures, |wound| wound.kind == WoundKind::Stump && !wound.deep),
            Some(_) if state.subtree(part).any(is_vital) => 0.0,
            Some(_) => self.flow(part, figures, |_| true),
        };
        self.add(tieable >= TOURNIQUET_FLOW, part, Treatment::Tourniquet, 0.03 + urgency(tieable));

        let festers = figures.paces.infection > 0.0;
        let bare = self.flow(part, figures, is_bare);
        let needs_cover = state.has_wound(part, |wound| {
            is_bare(wound) && (wound.kind == WoundKind::Burn || (festers && wound.can_fester()))
        });
        self.add(
            bare > 0.0 || needs_cover,
            part,
            Treatment::Bandage,
            math::max(urgency(bare / 2.0), 0.2),
        );

        // Surgery takes longer than first aid, so it ranks below whatever else would do.
        let hidden: f64 =
            with_organs().map(|each| self.flow(each, figures, |wound| !is_bare(wound))).sum();
        let is_foul = festers
            && with_organs().any(|each| {
                state.has_wound(each, |wound| {
                    wound.kind == WoundKind::Internal
                        && infection::dirt_of(state, each, wound) > 0.0
                })
            });
        let fills_sac = with_organs().any(|each| {
            state.has_wound(each, |wound| {
                wound.is_open()
                    && chest::cavity_of(state, each, wound, figures) == Some(Cavity::Pericardium)
            })
        });
        // A needle would drain the heart's sac only until it had filled again.
        let least = match chest::tamponade(&state.bodies[self.slot].conditions, figures) {
            tamponade if fills_sac && tamponade >= 0.1 => 0.99,
            _ if fills_sac || is_foul || has(&Wound::leaks_air) => 0.35,
            _ => 0.0,
        };
        let is_open = with_organs().any(|each| self.flow(each, figures, |_| true) >= 10.0);
        let is_tied = state.parts[part].tourniquet && has(&Wound::is_open);
        let need =
            math::max(0.95 * urgency(hidden), if is_tied { math::max(least, 0.3) } else { least });
        self.add(
            least > 0.0 || is_tied || (is_open && hidden >= 10.0),
            part,
            Treatment::Suture,
            need,
        );

        let is_broken =
            state.has_wound(part, |wound| wound.kind == WoundKind::Fracture && !wound.dressed);
        self.add(is_broken, part, Treatment::Splint, 0.18);
        let holds_shard = has(&|wound| wound.kind == WoundKind::Embedded);
        self.add(holds_shard, part, Treatment::Extract, if festers { 0.25 } else { 0.05 });
    }

    /// Drugs are chosen by what they do, so that the user's own are advised too.
    fn drugs(&mut self, figures: &Physiology) {
        let Self { state, settings, slot, root, .. } = *self;
        let (body, dosing) = (&state.bodies[slot], drugs::of(state, settings, root));
        let given = || state.attachments_on(root).filter_map(|(_, kind)| kind.drug());
        // None is advised while a dose that does the same is in the body.
        let best = |good: &dyn Fn(&Drug) -> f64| -> Option<Name> {
            let useful = settings.drugs.iter().filter(|(_, drug)| good(drug) > 0.0);
            let best = useful.max_by(|a, b| good(a.1).total_cmp(&good(b.1)))?;
            given().all(|name| good(&settings.drugs[&name]) <= 0.0).then_some(*best.0)
        };
        let is_harmful = |name: &Name| {
            let drug = &settings.drugs[name];
            given().any(|each| each == *name)
                && ((drug.breathing < 0.0 && dosing.factors.breathing < APNOEA)
                    || (drug.safe_doses > 0.0 && dosing.excess > 0.0))
        };
        let can_clot = |wound: &Wound| !wound.fixed_rate;
        let flow: f64 = state.subtree(root).map(|part| self.flow(part, figures, can_clot)).sum();
        let mild = |drug: &Drug| {
            if drug.sedation < 0.25 && drug.pressure <= 0.0 { drug.pain_relief } else { 0.0 }
        };
        let infection = body.conditions.infection;
        for (drug, is_needed, urgency) in [
            (best(&|drug| f64::from(drug.blocks.iter().any(is_harmful))), true, 0.93),
            (best(&|drug| drug.antibiotic), infection >= 0.05, 0.3 + 0.6 * infection),
            (best(&|drug| drug.clotting), flow >= 30.0, 0.32),
            (
                best(&mild),
                body.physiology.pain > 0.5
                    && body.history.has(Faculty::Heartbeat)
                    && dosing.factors.breathing > 0.7,
                0.22,
            ),
        ] {
            if let Some(drug) = drug.filter(|_| state.attachments.room() > 0) {
                self.add(is_needed, root, Treatment::Drug(drug), urgency);
            }
        }
    }
}
