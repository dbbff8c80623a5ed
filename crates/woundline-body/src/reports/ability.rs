//! What a body can still do, from its parts.

use woundline_core::math;

use crate::{
    anatomy::PartKind,
    bodies::Bodies,
    values::{Faculty, WoundKind},
};

impl Bodies {
    /// Walking, grip and sight, from 0 to 1.
    pub(crate) fn abilities(&self, slot: u32) -> [f32; 3] {
        let body = &self.state.bodies[slot];
        let [walking, grip, sight] =
            [|kind: &PartKind| kind.foot, |kind: &PartKind| kind.hand, |kind: &PartKind| kind.eye]
                .map(|serves| self.ability(slot, serves));
        match self.state.plan(slot).physiology() {
            None => [walking, grip, sight],
            Some(_) if body.death.is_some() || !body.history.has(Faculty::Consciousness) => {
                [0.0; 3]
            }
            Some(figures) => {
                let ease = (1.0 - figures.mind.pain_hinders * body.physiology.pain) as f32;
                [walking * ease, grip * ease, sight]
            }
        }
    }

    /// The mean over the parts that the anatomy has for it, of which a missing one counts 0.
    fn ability(&self, body: u32, serves: fn(&PartKind) -> bool) -> f32 {
        let wanted =
            self.state.plan(body).parts.iter().filter(|kind| serves(kind) && !kind.spare).count();
        let present = self
            .state
            .subtree(self.state.bodies[body].root)
            .filter(|part| serves(self.state.kind(*part)));
        let sum = present.fold(0.0, |sum, part| {
            sum + self.state.kind(part).efficiency * self.fitness(body, part)
        });
        if wanted == 0 { 1.0 } else { math::min(sum / wanted as f32, 1.0) }
    }

    /// With a physiology, a part is as fit as the weakest link of its limb.
    fn fitness(&self, body: u32, part: u32) -> f32 {
        let health = |part: u32| self.state.kind(part).health(&self.state.parts[part].damage);
        let Some(figures) = self.state.plan(body).physiology() else { return health(part) };
        let link = |each: u32| {
            let fracture =
                self.state.wounds_on(each).find(|(_, wound)| wound.kind == WoundKind::Fracture);
            let borne = match fracture {
                None => 1.0,
                Some((_, wound)) if wound.dressed => figures.mind.splinted,
                Some(_) => figures.mind.fractured,
            };
            let numb = self.state.parts[each].starving.is_some();
            health(each) * borne as f32 * if numb { 0.5 } else { 1.0 }
        };
        let limb =
            self.state.ancestors(part).filter(|each| self.state.parts[*each].parent.is_some());
        // An eye does not see through the bone around it.
        limb.take(if self.state.kind(part).organ { 1 } else { usize::MAX })
            .map(link)
            .fold(1.0, math::min)
    }
}
