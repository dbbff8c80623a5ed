//! Wounds that have left a body, with their part or by healing, but may still answer for its death.

use crate::{
    bodies::Bodies,
    state::{Holder, VitalOrgans, Wound},
};

/// The length of a body's past from which its wounds merge into like ones.
const FULL_PAST: usize = 16;

impl Bodies {
    /// The body that a wound to this part harms: the one that it is in, or the one whose brain it holds.
    pub(crate) fn sufferer(&self, part: u32) -> Option<u32> {
        match self.state.parts[part].holder {
            Holder::Body(body) => Some(body),
            Holder::Loose(_) => {
                let mind =
                    self.state.subtree(part).find_map(|each| self.state.parts[each].brain_of)?;
                self.state.bodies.resolve(mind.0)
            }
        }
    }

    /// Has the wounds on a part that a blow has ended answer for every organ that goes with it.
    pub(crate) fn mark_decisive(&mut self, part: u32) {
        if self.sufferer(part).is_some_and(|body| self.state.bodies[body].death.is_none()) {
            let organs = self.state.subtree(part).fold(VitalOrgans::default(), |all, each| {
                all.union(VitalOrgans::of(self.state.kind(each)))
            });
            self.state.visit_wounds(part, |wound| wound.organs = wound.organs.union(organs));
        }
    }

    /// Takes wounds off a part for good.
    pub(crate) fn retire_wounds(&mut self, part: u32, ended: impl Fn(&Wound) -> bool) {
        let (mut previous, mut next) = (None, self.state.parts[part].first_wound);
        while let Some(at) = next {
            next = self.state.wounds[at].next;
            if !ended(&self.state.wounds[at]) {
                previous = Some(at);
                continue;
            }
            match previous {
                Some(previous) => self.state.wounds[previous].next = next,
                None => self.state.parts[part].first_wound = next,
            }
            let mut wound = self.state.wounds.remove(at);
            if wound.size == 0.0 {
                wound.size_dealt = 0.0;
            }
            if let Some(body) = self.sufferer(part) {
                self.remember(body, wound);
            }
            self.state.wake(part);
        }
    }

    /// The wounds go with the part, and what they have cost stays with the body.
    pub(crate) fn copy_wounds_to_past(&mut self, part: u32, body: u32) {
        let mut next = self.state.parts[part].first_wound;
        while let Some(at) = next {
            let wound = self.state.wounds[at];
            self.state.wounds[at] = Wound { lost_ml: 0.0, size_dealt: 0.0, ..wound };
            self.remember(body, wound);
            next = wound.next;
        }
    }

    pub(crate) fn forget_past_wounds(&mut self, body: u32) {
        while self.pop_past_wound(body) {}
    }

    /// Gives back the room that retiring a wound of this part has just kept.
    pub(super) fn drop_latest_past_wound(&mut self, part: u32) {
        if let Some(body) = self.sufferer(part) {
            self.pop_past_wound(body);
        }
    }

    fn pop_past_wound(&mut self, body: u32) -> bool {
        let first = &mut self.state.bodies[body].history.past_wounds;
        first.inspect(|at| *first = self.state.wounds.remove(*at).next).is_some()
    }

    fn remember(&mut self, body: u32, wound: Wound) {
        if wound.lost_ml == 0.0 && wound.size_dealt == 0.0 {
            return;
        }
        let first = self.state.bodies[body].history.past_wounds;
        let past = self.state.wound_list(first);
        let (crowded, full) = (self.state.wounds.room() == 0, past.clone().count() >= FULL_PAST);
        let alike = past
            .filter(|(_, old)| {
                old.source.instigator == wound.source.instigator && old.organs == wound.organs
            })
            .filter(|(_, old)| {
                crowded || full && old.part_name == wound.part_name && old.kind == wound.kind
            })
            .max_by_key(|(_, old)| (old.part_name == wound.part_name, old.kind == wound.kind));
        if let Some((at, _)) = alike {
            let older = &mut self.state.wounds[at];
            older.lost_ml += wound.lost_ml;
            older.size_dealt += wound.size_dealt;
            older.count = older.count.saturating_add(wound.count);
        } else if self.state.wounds.room() > 0 {
            let added =
                self.state.wounds.insert(Wound { next: first, bleed_rate: 0.0, ..wound }).index;
            self.state.bodies[body].history.past_wounds = Some(added);
        }
    }
}
