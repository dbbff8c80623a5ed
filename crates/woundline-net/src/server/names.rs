//! Keeping the names of hidden bodies out of what a bullet came through.

use std::{cell::OnceCell, collections::BTreeMap};

use woundline::{BodyId, Name, Through, World, internal};

use crate::id::ClientId;

/// The game's answer to whether a client may see a body. Without one, all may.
pub(super) struct Visibility<'a>(pub(super) Option<&'a mut dyn FnMut(ClientId, BodyId) -> bool>);

impl Visibility<'_> {
    pub(super) fn is_given(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn ask(&mut self, client: ClientId, body: BodyId) -> bool {
        self.0.as_mut().is_none_or(|sees| sees(client, body))
    }
}

/// Stands for a body whose name is withheld.
const UNKNOWN: &str = "someone";

/// Says which names a client may read, during one update.
pub(super) struct NameFilter<'a> {
    world: &'a World,
    /// Whether the game has ever hidden a body. It cannot be asked about one that is gone.
    has_hidden: bool,
    /// Made when it is first needed, since most bullets come through no body.
    bodies: OnceCell<BTreeMap<Name, Vec<BodyId>>>,
}

impl<'a> NameFilter<'a> {
    pub(super) fn new(world: &'a World, has_hidden: bool) -> Self {
        Self { world, has_hidden, bodies: OnceCell::new() }
    }

    /// `through` as it may be sent to all of `clients`.
    pub(super) fn apply(
        &self,
        through: Through,
        clients: &[ClientId],
        sees: &mut Visibility<'_>,
    ) -> Through {
        if through.is_empty() || !(sees.is_given() || self.has_hidden) {
            return through;
        }
        let mut shown = Through::default();
        if through.ricocheted() {
            shown.add_ricochet();
        }
        for name in through.iter().map(Name::lookup) {
            let is_known = self.is_known(&name, clients, sees);
            shown.push(&if is_known { name } else { Name::lookup(UNKNOWN) });
        }
        shown
    }

    fn is_known(&self, name: &Name, clients: &[ClientId], sees: &mut Visibility<'_>) -> bool {
        let mut materials = self.world.materials().into_iter().flatten();
        if materials.any(|material| material.name == *name) {
            return true;
        }
        match self.bodies.get_or_init(|| bodies_by_name(self.world)).get(name) {
            Some(bodies) => {
                clients.iter().all(|client| bodies.iter().any(|body| sees.ask(*client, *body)))
            }
            None => !self.has_hidden,
        }
    }
}

fn bodies_by_name(world: &World) -> BTreeMap<Name, Vec<BodyId>> {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for body in world.bodies().into_iter().flat_map(|bodies| bodies.bodies()) {
        if let Some(name) = internal::name_in_through(world, body) {
            named.entry(name).or_default().push(body);
        }
    }
    named
}
