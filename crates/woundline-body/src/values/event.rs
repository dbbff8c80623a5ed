//! What happened to bodies.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Name,
    armour::Armour,
    describe::{BodyKey, DescribeEvent, FieldType, Kind, PartKey, Value},
    described_events,
    source::Source,
};

use super::{
    condition::Condition,
    ids::{BodyId, PartId},
    outcome::{ArmourFate, DeathCause, Faculty, ItemFate, Severance},
    track::{Track, TrackPath},
    wound::WoundKind,
};

/// Something that happened, and when.
///
/// Events come in the order in which they happened. Within a metabolic tick, changes of
/// state and `Fault` come first, body by body and then for loose parts. Then come the losses
/// that they caused: each part before what was on it or in it, and `Died` after its brain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The metabolic ticks that had run, including the one that raised it.
    pub tick: u64,
    /// What happened.
    pub kind: BodyEvent,
}

/// A part as it was at the time of an event. By the time it is read, the ids may be stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartRef {
    /// The part.
    pub id: PartId,
    /// Its name, such as `arm_left`.
    pub name: Name,
    /// The game's own number for it.
    pub tag: u64,
    /// Whether it was in a body, and not loose.
    pub attached: bool,
    /// The body that it was in or came from. `None` for a part that was spawned loose.
    pub body: Option<BodyId>,
    /// That body's name, or the name under which the part was spawned loose.
    pub body_name: Name,
    /// The game's own number for that body.
    pub body_tag: u64,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a boxed track would allocate for each hit")]
pub enum BodyEvent {
    /// A part was hurt from outside. Starvation and effects do not raise this.
    #[non_exhaustive]
    Wounded {
        /// The part.
        part: PartRef,
        /// What its layers took in all, after susceptibility.
        damage: f32,
        /// What did it, and who.
        source: Source,
    },
    /// A part has used up its reserve and begins to take `oxy` damage.
    #[non_exhaustive]
    Starving {
        /// The part.
        part: PartRef,
    },
    /// A part begins to lose blood.
    #[non_exhaustive]
    Bleeding {
        /// The part.
        part: PartRef,
    },
    /// A part that was [`Starving`](Self::Starving) has oxygen again.
    #[non_exhaustive]
    StoppedStarving {
        /// The part.
        part: PartRef,
    },
    /// A part that was [`Bleeding`](Self::Bleeding) has stopped, other than by leaving its body.
    #[non_exhaustive]
    StoppedBleeding {
        /// The part.
        part: PartRef,
    },
    /// A part has a new wound, which may have merged with an older one.
    #[non_exhaustive]
    WoundOpened {
        /// The part.
        part: PartRef,
        /// The kind of wound.
        kind: WoundKind,
        /// What did it, and who.
        source: Source,
    },
    /// A living body with a physiology has lost consciousness, its heartbeat or its breathing.
    /// For each faculty, this and [`FacultyRegained`](Self::FacultyRegained) alternate.
    #[non_exhaustive]
    FacultyLost {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// What it lost.
        faculty: Faculty,
    },
    /// A body has regained a faculty.
    #[non_exhaustive]
    FacultyRegained {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// What it regained.
        faculty: Faculty,
    },
    /// A part has left its body, and still exists.
    #[non_exhaustive]
    Severed {
        /// The part.
        part: PartRef,
        /// How it left.
        how: Severance,
    },
    /// A part has been destroyed.
    #[non_exhaustive]
    Destroyed {
        /// The part.
        part: PartRef,
    },
    /// The game has removed a part, or the body or part that held it.
    #[non_exhaustive]
    Despawned {
        /// The part.
        part: PartRef,
    },
    /// A departing part no longer wears or holds an item.
    #[non_exhaustive]
    ItemLost {
        /// The part.
        part: PartRef,
        /// The game's own number for the item.
        item: u64,
        /// What became of it.
        fate: ItemFate,
    },
    /// A creature has died. This is raised once.
    #[non_exhaustive]
    Died {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// Why.
        cause: DeathCause,
        /// The worst wound of the attacker with the largest [share](crate::Autopsy), or without a
        /// physiology the last blow. `None` if no wound led to the death and the game named nobody.
        source: Option<Source>,
    },
    /// Stepping a part or body failed, and that step was given up. Everything else went on.
    #[non_exhaustive]
    Fault {
        /// The part, or the root of the body.
        part: PartRef,
        /// The panic's message, or the value that was not finite.
        message: String,
    },
    /// A blow went into a body, or met its armour. The wounds that it made follow.
    #[non_exhaustive]
    Track {
        /// The part that it met first.
        part: PartRef,
        /// Where it went.
        track: Track,
        /// What did it, and who.
        source: Source,
    },
    /// A body has stopped being able to act. If that is by death, [`Died`](Self::Died) follows.
    /// A body that gets up again can be downed again.
    #[non_exhaustive]
    Downed {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// The source that is most to blame, if any is.
        source: Option<Source>,
    },
    /// A part no longer has its armour. A `World` raises its own `ArmourLost` in place of this,
    /// unless the part has no hit shape.
    #[non_exhaustive]
    ArmourLost {
        /// The part.
        part: PartRef,
        /// The armour as it was left.
        armour: Armour,
        /// What became of it.
        fate: ArmourFate,
    },
    /// A living body's new wound was dropped, since the pool is full even after the wounds of
    /// corpses have been folded away. Raise `bodies.wound_capacity`.
    #[non_exhaustive]
    WoundRefused {
        /// The part.
        part: PartRef,
        /// The kind of wound.
        kind: WoundKind,
    },
    /// A living body has a new condition. For each, this and
    /// [`ConditionEnded`](Self::ConditionEnded) alternate.
    #[non_exhaustive]
    ConditionBegan {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// What it has.
        condition: Condition,
    },
    /// A living body is rid of a condition.
    #[non_exhaustive]
    ConditionEnded {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// What it had.
        condition: Condition,
    },
}

impl BodyEvent {
    /// The body that it happened to, or that its part came from.
    pub fn body(&self) -> Option<BodyId> {
        self.body_bits().map(BodyId::from_bits)
    }
}

// JSON, replication, C and C# all follow these rows.
described_events! {
    BodyEvent;
    /// The part was hurt from outside.
    "wounded" for Carers: Self::Wounded { part, damage, source } => {
        part: PartRef = part, damage: f32 = damage, source: Source = source
    }
    /// The part has a new wound, which may have merged with an older one.
    "wound_opened" for Carers: Self::WoundOpened { part, kind, source } => {
        part: PartRef = part,
        attached: bool = part.attached,
        /// The kind of wound.
        kind: WoundKind = kind,
        source: Source = source,
    }
    /// The part begins to lose blood.
    "bleeding" for Carers: Self::Bleeding { part } => {
        part: PartRef = part,
        /// The part was in a body, and not loose.
        attached: bool = part.attached,
    }
    /// The part has stopped bleeding.
    "stopped_bleeding" for Carers: Self::StoppedBleeding { part } => {
        part: PartRef = part, attached: bool = part.attached
    }
    /// The part has used up its reserve of oxygen.
    "starving" for Carers: Self::Starving { part } => {
        part: PartRef = part, attached: bool = part.attached
    }
    /// The part has oxygen again.
    "stopped_starving" for Carers: Self::StoppedStarving { part } => {
        part: PartRef = part, attached: bool = part.attached
    }
    /// The part has left its body, and still exists.
    "severed" for Viewers: Self::Severed { part, how: _ } => {
        part: PartRef = part, attached: bool = part.attached
    }
    /// The part has been destroyed.
    "destroyed" for Viewers: Self::Destroyed { part } => {
        part: PartRef = part, attached: bool = part.attached
    }
    /// The game has removed the part.
    "despawned" for Viewers: Self::Despawned { part } => { part: PartRef = part }
    /// A departing part no longer wears or holds one of the game's items.
    "item_lost" for Viewers: Self::ItemLost { part, item, fate } => {
        part: PartRef = part,
        /// The game's own number for the item.
        item: u64 = item,
        fate: ItemFate = fate,
    }
    /// The body has lost consciousness.
    "unconscious" for Viewers: Self::FacultyLost { body, name, tag, faculty: Faculty::Consciousness } => {
        body: BodyKey = body_key(body, name, tag)
    }
    /// The body has regained consciousness.
    "conscious" for Viewers: Self::FacultyRegained { body, name, tag, faculty: Faculty::Consciousness } => {
        body: BodyKey = body_key(body, name, tag)
    }
    /// The body has no heartbeat.
    "heart_stopped" for Carers: Self::FacultyLost { body, name, tag, faculty: Faculty::Heartbeat } => {
        body: BodyKey = body_key(body, name, tag)
    }
    /// The body has a heartbeat again.
    "heart_started" for Carers: Self::FacultyRegained { body, name, tag, faculty: Faculty::Heartbeat } => {
        body: BodyKey = body_key(body, name, tag)
    }
    /// The body has stopped breathing.
    "breathing_stopped" for Carers: Self::FacultyLost { body, name, tag, faculty: Faculty::Breathing } => {
        body: BodyKey = body_key(body, name, tag)
    }
    /// The body breathes again.
    "breathing_started" for Carers: Self::FacultyRegained { body, name, tag, faculty: Faculty::Breathing } => {
        body: BodyKey = body_key(body, name, tag)
    }
    /// The body has died. The source is the one that is most to blame.
    "died" for Viewers: Self::Died { body, name, tag, cause, source } => {
        body: BodyKey = body_key(body, name, tag),
        cause: DeathCause = cause,
        source: Option<Source> = source,
    }
    /// Stepping the part failed, and was given up. The message says why.
    "fault" for Carers: Self::Fault { part, ref message } => {
        part: PartRef = part, message: &str = message.as_str()
    }
    /// A blow went into the part, or met its armour.
    "track" for Carers: Self::Track { part, ref track, source } => {
        part: PartRef = part,
        /// The names of the parts, organs and structures that the blow crossed, in order.
        path: &TrackPath = &track.path,
        /// How far the blow went inside the body.
        length_m: f32 = track.length_m,
        /// The energy that the blow left in the body.
        energy_j: f32 = track.energy_j,
        /// The blow came out again.
        exit: bool = track.exit,
        /// The armour that stopped the blow.
        stopped_by: Option<Name> = track.stopped_by,
        source: Source = source,
    }
    /// The body can no longer act. The source is the one that is most to blame.
    "downed" for Viewers: Self::Downed { body, name, tag, source } => {
        body: BodyKey = body_key(body, name, tag), source: Option<Source> = source
    }
    /// The part no longer has its armour.
    "armour_lost" for Viewers: Self::ArmourLost { part, armour, fate } => {
        part: PartRef = part, armour: Name = armour.kind, fate: ArmourFate = fate
    }
    /// A wound was dropped, because `bodies.wound_capacity` is used up by the living.
    "wound_refused" for Carers: Self::WoundRefused { part, kind } => {
        part: PartRef = part, kind: WoundKind = kind }
    /// The body has a new condition.
    "condition_began" for Carers: Self::ConditionBegan { body, name, tag, condition } => {
        body: BodyKey = body_key(body, name, tag),
        /// Something that is wrong with a body, apart from its wounds.
        condition: Condition = condition,
    }
    /// The body is rid of a condition.
    "condition_ended" for Carers: Self::ConditionEnded { body, name, tag, condition } =>
        { body: BodyKey = body_key(body, name, tag), condition: Condition = condition }
}

fn body_key(body: BodyId, name: Name, tag: u64) -> BodyKey {
    BodyKey { id: Some(body.to_bits()), name, tag }
}

#[doc(hidden)]
impl FieldType for PartRef {
    const KIND: Kind = Kind::Part;

    #[inline]
    fn value(&self) -> Value<'_> {
        let Self { id, name, attached, body, body_name, body_tag, .. } = *self;
        let body = BodyKey { id: body.map(BodyId::to_bits), name: body_name, tag: body_tag };
        Value::Part(PartKey { id: id.to_bits(), name, attached, body })
    }
}
