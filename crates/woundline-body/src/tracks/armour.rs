//! Putting armour on a body, and what it takes out of a blow.

use woundline_core::{
    Error, ErrorKind, Name, Result,
    armour::{Armour, ArmourKind},
    math::{self, Vec3},
    solid::Shape,
    text,
};

use crate::{
    settings::Settings,
    state::{State, Worn, intern},
    values::{ArmourFate, BlowKind, BodyEvent, Event},
};

/// The share of a blast that rated armour absorbs.
const BLAST_SHARE: f32 = 0.1;

/// A blow that goes through rated armour loses this share of the rating.
const PIERCED_SHARE: f32 = 0.5;

/// Puts a new piece on each part that its kind covers, in place of any other.
pub(crate) fn wear(state: &mut State, settings: &Settings, body: u32, kind: Name) -> Result<()> {
    let (covers, piece) = (&settings.armour.get(&kind)?.covers, settings.armour.piece(kind, None)?);
    let (root, mut any) = (state.bodies[body].root, false);
    let mut next = root;
    while let Some((part, root)) = next.zip(root) {
        if covers.contains(&state.kind(part).name) {
            put(state, part, Some(piece));
            any = true;
        }
        next = state.next_in(root, part);
    }
    if !any {
        let why = format!("`{kind}` covers {}, and this body has no such part", text::list(covers));
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    Ok(())
}

/// Returns whether the body wore any armour of this kind.
pub(crate) fn take_off(state: &mut State, body: u32, kind: Name) -> bool {
    let (root, mut any) = (state.bodies[body].root, false);
    let wears =
        |state: &State, part: u32| state.armour_on(part).is_some_and(|worn| worn.kind == kind);
    loop {
        let Some(part) = state.subtree(root).find(|part| wears(state, *part)) else { return any };
        put(state, part, None);
        any = true;
    }
}

pub(crate) fn put(state: &mut State, part: u32, armour: Option<Armour>) {
    let armour = armour.filter(|armour| armour.durability > 0.0);
    state.parts[part].armour =
        armour.map_or(Worn::default(), |Armour { kind, durability, .. }| Worn {
            kind: intern(&mut state.names, kind),
            durability,
        });
}

/// The energy that a piece takes out of a blow of `joules`, which meets `shape` at `point`.
pub(super) fn absorbed_j(
    armour: &ArmourKind,
    (blow, joules): (BlowKind, f32),
    shape: &Shape,
    [point, direction]: [Vec3; 2],
) -> f32 {
    match (blow, armour.stops_j) {
        (BlowKind::Debris, _) => joules,
        (_, None) => joules - joules / armour.divisor(),
        (BlowKind::Blast, Some(_)) => joules * BLAST_SHARE,
        (_, Some(_)) if !covers(armour, shape, point, direction) => 0.0,
        (_, Some(rating)) if joules <= rating => joules,
        (_, Some(rating)) => rating * PIERCED_SHARE,
    }
}

fn covers(armour: &ArmourKind, shape: &Shape, point: Vec3, direction: Vec3) -> bool {
    let height = ((point.y - shape.centre.y) / shape.extent().y / 2.0 + 0.5).clamp(0.0, 1.0);
    let mostly = direction.abs().max_element();
    armour.band.is_none_or(|[low, high]| (low..=high).contains(&height))
        && (armour.sides.is_empty()
            || armour.sides.iter().any(|side| direction.dot(side.inward().into()) >= mostly))
}

/// Wears a part's armour by the points that it absorbed.
pub(super) fn wear_down(state: &mut State, events: &mut Vec<Event>, part: u32, points: f32) {
    let Some(mut armour) = state.armour_on(part).filter(|_| points > 0.0) else { return };
    armour.durability = math::snap(math::max(armour.durability - points, 0.0));
    state.parts[part].armour.durability = armour.durability;
    if armour.durability == 0.0 {
        put(state, part, None);
        let (part, fate) = (state.part_ref(part), ArmourFate::WornOut);
        events.push(state.event(BodyEvent::ArmourLost { part, armour, fate }));
    }
}
