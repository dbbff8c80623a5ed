//! Who has which creature, and under what name. A creature outlives its player's connection.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use woundline::{BodyId, Creature, ErrorKind, Name, Result, World, console::Role};
use woundline_net::ClientId;

use crate::play::{key::Owner, player::Player};

/// The most creatures that wait for players who have left.
const MAX_ABSENT: usize = 256;

/// A connected player.
pub(super) struct Seat {
    pub(super) player: Player,
    pub(super) owner: Owner,
    pub(super) has_key: bool,
    pub(super) role: Role,
    pub(super) address: String,
    /// Those that have come, and wait their turn.
    pub(super) inputs: VecDeque<Vec<u8>>,
    pub(super) ticks_played: u64,
}

/// A player who has left, and whose creature is still in play.
pub(super) struct Absentee {
    pub(super) player: Player,
    owner: Owner,
    pub(super) left_s: f64,
    ticks_played: u64,
}

#[derive(Default)]
pub(super) struct Roster {
    pub(super) seats: BTreeMap<ClientId, Seat>,
    pub(super) absent: Vec<Absentee>,
    /// The names that no client may take.
    pub(super) reserved: BTreeSet<Name>,
    /// The tick that the world will have at the next step, unless it has been loaded or rewound.
    next_tick: u64,
}

impl Roster {
    /// The player that an owner was before it left, with the ticks that it had played; or a new one.
    pub(super) fn take_player(
        &mut self,
        owner: Owner,
        (name, creature): (Name, Creature),
        client: ClientId,
    ) -> (Player, u64) {
        let earlier = self.absent.extract_if(.., |absentee| absentee.owner == owner).next();
        earlier.map_or_else(
            || (Player::new(name, creature, client.to_bits()), 0),
            |Absentee { player, ticks_played, .. }| (player, ticks_played),
        )
    }

    pub(super) fn leave(&mut self, world: &mut World, client: ClientId) {
        let Some(seat) = self.seats.remove(&client) else { return };
        let Seat { mut player, owner, has_key, ticks_played, .. } = seat;
        if !owns_body(world, &player, owner) {
            return;
        } else if !has_key {
            return player.leave(world);
        }
        player.stop_walking();
        self.absent.push(Absentee { player, owner, left_s: world.seconds(), ticks_played });
        if self.absent.len() > MAX_ABSENT {
            self.evict(world);
        }
    }

    /// Moves the creatures of the absent by one tick, and removes those whose time is up.
    pub(super) fn step_absent(&mut self, world: &mut World, grace_s: f64) {
        // The creatures of a loaded world wait for their players without limit.
        if std::mem::replace(&mut self.next_tick, world.tick() + 1) != world.tick() {
            self.absent.clear();
        }
        self.absent.retain_mut(|Absentee { player, owner, .. }| {
            owns_body(world, player, *owner) && player.step(world).is_ok()
        });
        let now_s = world.seconds();
        for absentee in self.absent.extract_if(.., |absentee| now_s - absentee.left_s >= grace_s) {
            absentee.player.leave(world);
        }
    }

    /// Gives a seat its body, if it has none: at first, and after a `despawn` or a `load`.
    pub(super) fn find_new_body(
        &mut self,
        world: &mut World,
        client: ClientId,
    ) -> Result<Option<(BodyId, Name)>> {
        let seat = &self.seats[&client];
        if world.bodies().is_err() || owns_body(world, &seat.player, seat.owner) {
            return Ok(None);
        }
        let name = match seat.owner.find_body(world) {
            Some(body) => world.bodies()?.vitals(body)?.name,
            None => self.free_name(world, client),
        };
        loop {
            let Seat { player, owner, .. } = self.seats.get_mut(&client).expect("it was just read");
            player.start_again(name);
            match player.find_new_body(world) {
                Ok(None) => return Ok(None),
                Ok(Some(body)) => return owner.claim(world, body).map(|()| Some((body, name))),
                Err(full) if full.kind() == ErrorKind::Limit && !self.absent.is_empty() => {
                    self.evict(world)
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The name that a seat asks for, with a number added if that is taken. A saved creature that
    /// has no owner yet does not take it from a client with a key, who then gets that creature.
    pub(super) fn free_name(&self, world: &World, client: ClientId) -> Name {
        let Seat { player: Player { name: wanted, .. }, has_key, .. } = &self.seats[&client];
        let others = self.seats.iter().filter(|(other, _)| **other != client);
        let taken = BTreeSet::from_iter(others.map(|(_, seat)| seat.player.name));
        let is_unowned =
            |body: BodyId| Player::is_players(world, body) && Owner::of(world, body).is_none();
        let is_free = |name: &Name| {
            !self.reserved.contains(name)
                && !taken.contains(name)
                && (world.bodies().ok().and_then(|bodies| bodies.find_body(name)))
                    .is_none_or(|body| *has_key && name == wanted && is_unowned(body))
        };
        let numbered = (2..).map(|number: u32| {
            Name::from_label(&format!("{}_{number}", &wanted[..wanted.floor_char_boundary(24)]))
        });
        [*wanted].into_iter().chain(numbered).find(is_free).unwrap_or(*wanted)
    }

    /// Removes the creature that was played least, so that a stream of strangers who come and go
    /// displaces only its own.
    fn evict(&mut self, world: &mut World) {
        let least = (0..self.absent.len()).min_by_key(|index| self.absent[*index].ticks_played);
        if let Some(index) = least {
            self.absent.remove(index).player.leave(world);
        }
    }
}

/// After a `load`, a body of the same id and name may be somebody else's.
fn owns_body(world: &World, player: &Player, owner: Owner) -> bool {
    player.body(world).is_some_and(|body| Owner::of(world, body) == Some(owner))
}
