//! The methods that read bodies. None changes the state or its hash.

use woundline_core::{Name, Result};

use super::Bodies;
use crate::{
    injury::effect,
    reports::{
        advice::{self, Advice},
        autopsy::{self, Autopsy},
        parts, signs, vitals,
    },
    state::EffectState,
    values::{
        BodyId, DamageType, Layer, PartId, PartInfo, PartRef, Signs, TrackInfo, VisibleWound,
        Vitals, WoundCounts, WoundInfo,
    },
};

/// Finding bodies and parts.
impl Bodies {
    /// Every body, living or dead.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.state.bodies.iter().map(|(body, _)| self.state.body_id(body))
    }

    /// Every part that is in no body and in no other part.
    pub fn loose_parts(&self) -> impl Iterator<Item = PartId> {
        self.state.loose.iter().map(|(_, loose)| self.state.part_id(loose.root))
    }

    /// How many parts there are, attached and loose.
    pub fn part_count(&self) -> u32 {
        self.state.parts.count()
    }

    /// The first body with this name.
    pub fn find_body(&self, name: &str) -> Option<BodyId> {
        self.state.find_body(name)
    }

    /// The first body with this tag.
    pub fn find_tagged(&self, tag: u64) -> Option<BodyId> {
        self.state.find_tagged(tag)
    }

    /// A body's attached parts, each parent before its children.
    pub fn parts(&self, body: BodyId) -> Result<impl Iterator<Item = PartId>> {
        let root = self.state.bodies[self.state.body_slot(body)?].root;
        Ok(self.state.subtree(root).map(|part| self.state.part_id(part)))
    }

    /// A part and everything on it or in it, each parent before its children.
    pub fn subtree(&self, part: PartId) -> Result<impl Iterator<Item = PartId>> {
        Ok(self.state.subtree(self.state.part_slot(part)?).map(|part| self.state.part_id(part)))
    }

    /// The organs in a part.
    pub fn organs(&self, part: PartId) -> Result<impl Iterator<Item = PartId>> {
        Ok(self.state.organs(self.state.part_slot(part)?).map(|part| self.state.part_id(part)))
    }

    /// The attached part of a body that has this name.
    pub fn find_part(&self, body: BodyId, name: &str) -> Result<PartId> {
        self.state.find_part(self.state.body_slot(body)?, name)
    }

    /// Whether the part still exists.
    pub fn has_part(&self, part: PartId) -> bool {
        self.state.parts.resolve(part.0).is_some()
    }
}

/// Look-ups for the console, none of which walks a pool.
#[doc(hidden)]
impl Bodies {
    /// How many bodies there are, living and dead.
    pub fn body_count(&self) -> usize {
        self.state.bodies.count() as usize
    }

    /// A body's name and tag, for less than its [`vitals`](Self::vitals) cost.
    pub fn name_and_tag(&self, body: BodyId) -> Result<(Name, u64)> {
        let body = &self.state.bodies[self.state.body_slot(body)?];
        Ok((body.name, body.tag))
    }

    /// The names that bodies and loose parts carry. Some may be repeated, or empty.
    pub fn owner_names(&self) -> impl Iterator<Item = &Name> {
        self.state.origins.iter().map(|(_, origin)| &origin.owner.name)
    }

    /// Whether a body or a loose part carries this name.
    pub fn has_owner_name(&self, name: Name) -> bool {
        self.state.origins_named(name).next().is_some()
    }

    /// In order, at least those names of parts and stumps that their anatomies lack.
    pub fn given_part_names(&self) -> &[Name] {
        &self.state.directory.given_names
    }

    /// Those of the [`loose_parts`](Self::loose_parts) that came from a body.
    pub fn pieces_of(&self, body: BodyId) -> Result<Vec<PartId>> {
        let origin = self.state.bodies[self.state.body_slot(body)?].origin;
        Ok(self.state.pieces([origin]).into_iter().map(|root| self.state.part_id(root)).collect())
    }

    /// Those of the [`loose_parts`](Self::loose_parts) that carry this name as their body's.
    pub fn pieces_named(&self, name: Name) -> Vec<PartId> {
        let roots = self.state.pieces(self.state.origins_named(name));
        roots.into_iter().map(|root| self.state.part_id(root)).collect()
    }
}

/// Reports.
impl Bodies {
    /// The state of a body.
    pub fn vitals(&self, body: BodyId) -> Result<Vitals> {
        Ok(vitals::of(&self.state, self.state.body_slot(body)?))
    }

    /// What a medic could find out without instruments.
    pub fn signs(&self, body: BodyId) -> Result<Signs> {
        self.vitals_and_signs(body).map(|(_, signs)| signs)
    }

    /// Both at the cost of the signs alone.
    #[doc(hidden)]
    pub fn vitals_and_signs(&self, body: BodyId) -> Result<(Vitals, Signs)> {
        let vitals = self.vitals(body)?;
        Ok((vitals, signs::of(&self.state, self.state.body_slot(body)?, &vitals)))
    }

    /// As [`PartInfo::organ`], without the cost of the rest.
    #[doc(hidden)]
    pub fn is_organ(&self, part: PartId) -> bool {
        self.state.part_slot(part).is_ok_and(|slot| self.state.kind(slot).organ)
    }

    /// What an onlooker sees of a part. `wounds` is replaced by those of its wounds that show.
    #[doc(hidden)]
    pub fn outward_part(&self, part: PartId, wounds: &mut Vec<VisibleWound>) -> Result<PartInfo> {
        Ok(parts::outward(&self.state, self.state.part_slot(part)?, wounds))
    }

    /// The treatments that would help a body now, best first. [`treat`](Self::treat) accepts each;
    /// ask again after giving one. It allocates, but runs no forecast.
    pub fn advice(&self, body: BodyId) -> Result<Vec<Advice>> {
        Ok(advice::of(&self.state, &self.settings, self.state.body_slot(body)?))
    }

    /// Examines a body, dead or living.
    pub fn autopsy(&self, body: BodyId) -> Result<Autopsy> {
        Ok(autopsy::of(&self.state, self.state.body_slot(body)?))
    }

    /// The tracks that a body remembers, oldest first. It keeps the 16 that left the most energy in
    /// it. There is room for one track to every four wounds, and when that runs out, a body that has
    /// more than three gives up its weakest.
    pub fn tracks(&self, body: BodyId) -> Result<Vec<TrackInfo>> {
        Ok(parts::tracks(&self.state, self.state.body_slot(body)?))
    }

    /// The drug of each dose that is still in a body, oldest first, and then those that wait
    /// beyond a tourniquet.
    pub fn doses(&self, body: BodyId) -> Result<impl Iterator<Item = Name>> {
        let root = self.state.bodies[self.state.body_slot(body)?].root;
        let attachments = self.state.subtree(root).flat_map(|part| self.state.attachments_on(part));
        Ok(attachments.filter_map(|(_, kind)| kind.drug()))
    }

    /// The state of a part.
    pub fn part(&self, part: PartId) -> Result<PartInfo> {
        Ok(parts::info(&self.state, self.state.part_slot(part)?))
    }

    /// The layers that a part has, each with its damage of all types.
    pub fn layers(&self, part: PartId) -> Result<impl Iterator<Item = (Layer, f32)>> {
        let part = self.state.part_slot(part)?;
        let present = Layer::ALL.iter().filter(move |layer| self.state.kind(part).has(**layer));
        Ok(present.map(move |layer| (*layer, self.state.parts[part].damage.on(*layer))))
    }

    /// The damage of one type on one layer.
    pub fn damage(&self, part: PartId, layer: Layer, kind: DamageType) -> Result<f32> {
        Ok(self.state.parts[self.state.part_slot(part)?].damage.of(layer, kind))
    }

    /// The wounds on a part, oldest first. In a body with a physiology, they account for all the
    /// blood that it is losing.
    pub fn wounds(&self, part: PartId) -> Result<impl Iterator<Item = WoundInfo>> {
        let part = self.state.part_slot(part)?;
        let wounds = self.state.wounds_on(part);
        Ok(wounds.map(move |(_, wound)| parts::wound_info(&self.state, Some(part), wound)))
    }

    /// How full the pool of wounds is.
    pub fn wound_counts(&self) -> WoundCounts {
        WoundCounts { held: self.state.wounds.count(), refused: self.state.refused_wounds }
    }

    /// What a part wears or holds.
    pub fn items(&self, part: PartId) -> Result<impl Iterator<Item = u64>> {
        Ok(self.state.items_on(self.state.part_slot(part)?))
    }

    /// The effects on a part, in the order in which they run, with their state.
    pub fn effects(&self, part: PartId) -> Result<impl Iterator<Item = (Name, EffectState)>> {
        Ok(self
            .state
            .attachments_on(self.state.part_slot(part)?)
            .filter_map(|(_, kind)| kind.effect()))
    }

    /// The effects from the settings, then the registered ones.
    pub fn effect_names(&self) -> impl Iterator<Item = &Name> + Clone {
        effect::names(&self.settings, &self.effect_code)
    }

    /// The name of the entry in its anatomy that a part was made from, whatever it is called now.
    #[doc(hidden)]
    pub fn kind_name(&self, part: PartId) -> Result<Name> {
        Ok(self.state.kind(self.state.part_slot(part)?).name)
    }

    /// The anatomy that a part was made from.
    #[doc(hidden)]
    pub fn anatomy_of(&self, part: PartId) -> Result<&crate::anatomy::Anatomy> {
        Ok(self.state.anatomies.of_kind(self.state.parts[self.state.part_slot(part)?].kind).0)
    }

    /// Which part it is, and whose, for less than [`part`](Self::part) costs.
    #[doc(hidden)]
    pub fn part_ref(&self, part: PartId) -> Option<PartRef> {
        self.state.parts.resolve(part.0).map(|part| self.state.part_ref(part))
    }

    /// The top of the tree that a part is in.
    #[doc(hidden)]
    pub fn root_of(&self, part: PartId) -> Result<PartId> {
        let part = self.state.part_slot(part)?;
        Ok(self.state.part_id(self.state.ancestors(part).last().unwrap_or(part)))
    }
}
