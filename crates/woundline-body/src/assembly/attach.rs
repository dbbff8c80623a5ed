//! Attaching parts and items, and keeping the names in one tree of parts distinct.

use woundline_core::{Error, ErrorKind, Name, Result};

use crate::{
    anatomy::MAX_PARTS,
    injury::{incapacity, past_wounds},
    state::{AttachmentKind, Holder, State, intern},
    values::WoundKind,
};

pub(crate) fn loose_part(state: &mut State, part: u32, parent: u32) -> Result<()> {
    let (name, holder) = (state.name(part), state.parts[part].holder);
    if state.parts[part].parent.is_some() || matches!(holder, Holder::Body(_)) {
        let why = format!("`{name}` is not loose, and a part cannot have a second parent");
        return Err(Error::new(ErrorKind::Anatomy, why));
    }
    if state.parts[parent].holder == holder {
        let why = format!("attaching `{name}` to `{}` would make a cycle", state.name(parent));
        return Err(Error::new(ErrorKind::Anatomy, why));
    }
    check_fit(state, state.subtree(part).map(|each| state.name(each)), parent)?;
    state.unlink(part);
    join(state, part, parent);
    Ok(())
}

pub(crate) fn item(state: &mut State, part: u32, item: u64) -> Result<()> {
    if state.items_on(part).any(|held| held == item) {
        return Err(state.refusal(part, &format!("already has item {item}")));
    }
    state.add_attachment(part, AttachmentKind::Item(item), None)
}

pub(crate) fn rename(state: &mut State, part: u32, name: Name) -> Result<()> {
    // Refuses the empty name, by which no command could reach the part.
    Name::new(&name)?;
    if *state.name(part) != name {
        check_unique(state, &name, state.parts[part].holder)?;
    }
    state.parts[part].name = intern(&mut state.names, name);
    state.list_given_names(part);
    Ok(())
}

/// Checks that parts with these names can be attached to `parent`.
pub(super) fn check_fit<'a>(
    state: &State,
    mut names: impl Iterator<Item = &'a Name> + Clone,
    parent: u32,
) -> Result<()> {
    if state.kind(parent).organ {
        let why = format!("`{}` is an organ, and nothing attaches to an organ", state.name(parent));
        return Err(Error::new(ErrorKind::Anatomy, why));
    }
    let holder = state.parts[parent].holder;
    if state.subtree(state.root_of(holder)).count() + names.clone().count() > MAX_PARTS {
        return Err(Error::new(ErrorKind::Limit, format!("a body has at most {MAX_PARTS} parts")));
    }
    names.try_for_each(|name| check_unique(state, name, holder))
}

fn check_unique(state: &State, name: &Name, holder: Holder) -> Result<()> {
    if state.subtree(state.root_of(holder)).any(|each| state.name(each) == name) {
        let why = format!("repeated name: there is already a part called `{name}` there");
        return Err(Error::new(ErrorKind::Anatomy, why));
    }
    Ok(())
}

/// Attaches a part that has no parent and has passed [`check_fit`].
pub(super) fn join(state: &mut State, part: u32, parent: u32) {
    state.link(part, parent);
    adopt_brains(state, part);
    exchange_brains(state, part);
    close_stump(state, part, parent);
    // A brain may have come back. A part whose spine is cut downs its new body without an event.
    if let Holder::Body(body) = state.parts[part].holder {
        state.bodies[body].down = incapacity::is_down(state, body);
    }
}

/// A living body adopts unowned brains until it has as many as its anatomy. So a body that is built
/// in stages comes to own its brain.
pub(super) fn adopt_brains(state: &mut State, root: u32) {
    let Holder::Body(body) = state.parts[root].holder else { return };
    let wanted = state.plan(body).brains as usize;
    while state.bodies[body].death.is_none() && state.bodies[body].brains.len() < wanted {
        let unowned = |part: &u32| state.kind(*part).brain && state.parts[*part].brain_of.is_none();
        let Some(brain) = state.subtree(root).find(unowned) else { return };
        state.parts[brain].brain_of = Some(state.body_id(body));
        state.bodies[body].brains.push(brain);
    }
}

/// With a physiology, a brain drives the body that it is in. A body whose own brain is elsewhere
/// takes the one that has come, and leaves its own to that one's last owner.
fn exchange_brains(state: &mut State, root: u32) {
    let Holder::Body(body) = state.parts[root].holder else { return };
    let (here, id) = (Holder::Body(body), Some(state.body_id(body)));
    while state.plan(body).physiology().is_some() {
        let has_come = |part: &u32| {
            state.kind(*part).brain
                && state.parts[*part].brain_of != id
                && state.is_in_its_place(*part)
        };
        let own = &state.bodies[body].brains;
        let absent = own.iter().position(|brain| state.parts[*brain].holder != here);
        let (Some(new), Some(place)) = (state.subtree(root).find(has_come), absent) else { return };
        let old = std::mem::replace(&mut state.bodies[body].brains[place], new);
        let donor = std::mem::replace(&mut state.parts[new].brain_of, id);
        state.parts[old].brain_of = donor;
        if let Some(donor) = donor.and_then(|donor| state.bodies.resolve(donor.0)) {
            let theirs = state.bodies[donor].brains.iter_mut();
            theirs.filter(|brain| **brain == new).for_each(|brain| *brain = old);
            state.invalidate(Holder::Body(donor));
            state.bodies[donor].down = incapacity::is_down(state, donor);
        }
    }
}

/// Closes the stump that `part`, or a part that it replaces, left on `parent`.
fn close_stump(state: &mut State, part: u32, parent: u32) {
    let (name, kind) = (state.name(part), state.kind(part));
    let found = [name, &kind.name].into_iter().chain(&*kind.replaces).find_map(|wanted| {
        let stumps = state.wounds_on(parent).filter(|(_, wound)| wound.kind == WoundKind::Stump);
        stumps.map(|(_, wound)| wound.stump_of).find(|name| state.names[*name as usize] == *wanted)
    });
    if let Some(name) = found {
        past_wounds::retire(state, parent, |wound| {
            wound.kind == WoundKind::Stump && wound.stump_of == name
        });
    }
}
