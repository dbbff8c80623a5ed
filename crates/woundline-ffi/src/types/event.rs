//! Events.

use std::ffi::{CString, c_char};

use woundline::{ArmourFate, BodyEvent, BodyId, EventKind, Faculty, Hit, ItemFate, Name, PartRef};

use crate::{
    boundary::out::c_text,
    types::{
        common::{WlName, WlRect, WlSource, WlVec2, flags},
        vitals::{WlDeathCause, wound_kind},
    },
};

/// The kinds of event, each with the fields that it sets. Skip any that you do not know.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum WlEventKind {
    /// One that this header has no name for.
    #[default]
    Unknown,
    /// `source`, `point`, `amount` (its range) and `count` (its shards).
    Explosion,
    /// `source`, `point`, `end`, `amount` (its power), and the `shape` or `tiles` that it met.
    Shot,
    /// `source`, `tiles`, `amount` and `detail` (the material), and perhaps `WL_EVENT_FLAGS_BROKEN`.
    TileDamaged,
    /// Some of `tiles` have changed.
    TerrainChanged,
    /// `source`, `shape`, `shape_tag`, `point`, `normal`, `direction`, `impulse`, `heat`, `amount` (the
    /// damage), `name` (the weight class), `flags`, and the part, if the shape is one's.
    Hit,
    /// `shape`, `name`, perhaps `WL_EVENT_FLAGS_DROPPED`, and the part, if the shape is one's.
    ArmourLost,
    /// The part, `name`, and perhaps `WL_EVENT_FLAGS_DROPPED`.
    WeaponLost,
    /// The part, `source` and `amount`.
    Wounded,
    /// The part, `source` and `detail` (a `WlWoundKind`).
    WoundOpened,
    /// The part begins to lose blood.
    Bleeding,
    /// The part has stopped.
    StoppedBleeding,
    /// The part has used up its oxygen.
    Starving,
    /// The part has oxygen again.
    StoppedStarving,
    /// The part has left its body, and still exists.
    Severed,
    /// The part has been destroyed.
    Destroyed,
    /// The game has removed the part.
    Despawned,
    /// The body has lost consciousness.
    Unconscious,
    /// The body has come round.
    Conscious,
    /// The body has no heartbeat.
    HeartStopped,
    /// The body has one again.
    HeartStarted,
    /// The body has stopped breathing.
    BreathingStopped,
    /// The body breathes again.
    BreathingStarted,
    /// The body, `detail` (a `WlDeathCause`), and the `source` that is most to blame.
    Died,
    /// Stepping the part failed, and was given up. `text` says why.
    Fault,
}

/// Bits of `WlEvent.flags`.
#[repr(u32)]
pub enum WlEventFlags {
    /// None of them.
    None = 0,
    /// The part was in a body, and not loose.
    Attached = 1,
    /// The tile has no health left.
    Broken = 2,
    /// The shard stays in the wound.
    Embeds = 4,
    /// It breaks the bone.
    BreaksBone = 8,
    /// The armour or weapon fell, and was not destroyed; or the pending hit has been dropped.
    Dropped = 16,
}

/// Something that happened. Its kind says which fields are set; the others are zero. "The body" is
/// `body`, `body_tag` and `body_name`, and "the part" is those with `part` and `part_name`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlEvent {
    /// What happened.
    pub kind: WlEventKind,
    /// `WlEventFlags`.
    pub flags: u32,
    /// The tick in which it did.
    pub tick: u64,
    /// The body that it befell, or that its part came from.
    pub body: u64,
    /// The game's own number for that.
    pub body_tag: u64,
    /// The part. By now the id may be stale.
    pub part: u64,
    /// The hit shape.
    pub shape: u64,
    /// The game's own number for that.
    pub shape_tag: u64,
    /// What did it, and who.
    pub source: WlSource,
    /// Null, or text that is valid as long as the array.
    pub text: *const c_char,
    /// The body's name.
    pub body_name: WlName,
    /// The part's name, such as "arm_left".
    pub part_name: WlName,
    /// The name of something else.
    pub name: WlName,
    /// A value of an enum.
    pub detail: u32,
    /// A number of things.
    pub count: u32,
    /// Damage, or another figure.
    pub amount: f32,
    /// From 0 to 1.
    pub heat: f32,
    /// Where it happened or began.
    pub point: WlVec2,
    /// Where it ended.
    pub end: WlVec2,
    /// Of the shape, outwards.
    pub normal: WlVec2,
    /// Of the shard, bullet or blast, with a length of 1.
    pub direction: WlVec2,
    /// The shard's momentum, if its class knocks down.
    pub impulse: WlVec2,
    /// One tile or more.
    pub tiles: WlRect,
}

fn one_tile([x, y]: [u32; 2]) -> WlRect {
    WlRect { x, y, width: 1, height: 1 }
}

impl WlEvent {
    fn new(kind: WlEventKind) -> Self {
        Self { kind, ..Self::default() }
    }

    fn of_body(kind: WlEventKind, body: Option<BodyId>, name: Name, tag: u64) -> Self {
        Self {
            body: body.map_or(0, BodyId::to_bits),
            body_name: name.into(),
            body_tag: tag,
            ..Self::new(kind)
        }
    }

    fn of_part(kind: WlEventKind, part: Option<PartRef>) -> Self {
        part.map_or(Self::new(kind), |part| Self {
            part: part.id.to_bits(),
            part_name: part.name.into(),
            flags: flags([(part.attached, WlEventFlags::Attached as u32)]),
            ..Self::of_body(kind, part.body, part.body_name, part.body_tag)
        })
    }

    fn flagged<const N: usize>(self, each: [(bool, WlEventFlags); N]) -> Self {
        Self { flags: self.flags | flags(each.map(|(is, flag)| (is, flag as u32))), ..self }
    }

    pub(crate) fn of_hit(hit: &Hit, part: Option<PartRef>) -> Self {
        let event = Self {
            source: hit.source.into(),
            shape: hit.shape.to_bits(),
            shape_tag: hit.shape_tag,
            point: hit.point.into(),
            normal: hit.normal.into(),
            direction: hit.direction.into(),
            impulse: hit.impulse.into(),
            heat: hit.heat,
            amount: hit.damage,
            name: hit.class.into(),
            ..Self::of_part(WlEventKind::Hit, part)
        };
        event.flagged([
            (hit.embeds, WlEventFlags::Embeds),
            (hit.breaks_bone, WlEventFlags::BreaksBone),
            (hit.dropped, WlEventFlags::Dropped),
        ])
    }

    pub(crate) fn of(kind: &EventKind, texts: &mut Vec<CString>) -> Self {
        match *kind {
            EventKind::Explosion(blast) => Self {
                source: blast.source.into(),
                point: blast.origin.into(),
                amount: blast.range,
                count: blast.shards + blast.secondary_shards,
                ..Self::new(WlEventKind::Explosion)
            },
            EventKind::Shot(shot) => Self {
                source: shot.source.into(),
                point: shot.origin.into(),
                end: shot.end.into(),
                amount: shot.power,
                shape: shot.shape.map_or(0, |shape| shape.to_bits()),
                tiles: shot.tile.map(one_tile).unwrap_or_default(),
                ..Self::new(WlEventKind::Shot)
            },
            EventKind::TileDamaged(damage) => Self {
                source: damage.source.into(),
                tiles: one_tile(damage.tile),
                amount: damage.damage.into(),
                detail: damage.material.index() as u32,
                ..Self::new(WlEventKind::TileDamaged)
                    .flagged([(damage.broken, WlEventFlags::Broken)])
            },
            EventKind::TerrainChanged(rect) => {
                Self { tiles: rect.into(), ..Self::new(WlEventKind::TerrainChanged) }
            }
            EventKind::Hit { ref hit, part, .. } => Self::of_hit(hit, part),
            EventKind::ArmourLost { shape, part, armour, fate, .. } => Self {
                shape: shape.to_bits(),
                name: armour.kind.into(),
                ..Self::of_part(WlEventKind::ArmourLost, part)
                    .flagged([(fate == ArmourFate::Dropped, WlEventFlags::Dropped)])
            },
            EventKind::WeaponLost { part, weapon, fate, .. } => Self {
                name: weapon.name().into(),
                ..Self::of_part(WlEventKind::WeaponLost, Some(part))
                    .flagged([(fate == ItemFate::Dropped, WlEventFlags::Dropped)])
            },
            EventKind::Body(ref event) => Self::of_body_event(event, texts),
            _ => Self::default(),
        }
    }

    pub(crate) fn of_body_event(event: &BodyEvent, texts: &mut Vec<CString>) -> Self {
        use WlEventKind as Kind;
        let about = |kind: Kind, part: PartRef| Self::of_part(kind, Some(part));
        let by_faculty = |faculty: Faculty| match faculty {
            Faculty::Consciousness => (Kind::Unconscious, Kind::Conscious),
            Faculty::Heartbeat => (Kind::HeartStopped, Kind::HeartStarted),
            Faculty::Breathing => (Kind::BreathingStopped, Kind::BreathingStarted),
            _ => (Kind::Unknown, Kind::Unknown),
        };
        match *event {
            BodyEvent::Wounded { part, damage, source, .. } => {
                Self { amount: damage, source: source.into(), ..about(Kind::Wounded, part) }
            }
            BodyEvent::WoundOpened { part, kind, source, .. } => Self {
                detail: wound_kind(kind),
                source: source.into(),
                ..about(Kind::WoundOpened, part)
            },
            BodyEvent::Bleeding { part, .. } => about(Kind::Bleeding, part),
            BodyEvent::StoppedBleeding { part, .. } => about(Kind::StoppedBleeding, part),
            BodyEvent::Starving { part, .. } => about(Kind::Starving, part),
            BodyEvent::StoppedStarving { part, .. } => about(Kind::StoppedStarving, part),
            BodyEvent::Severed { part, .. } => about(Kind::Severed, part),
            BodyEvent::Destroyed { part, .. } => about(Kind::Destroyed, part),
            BodyEvent::Despawned { part, .. } => about(Kind::Despawned, part),
            BodyEvent::FacultyLost { body, name, tag, faculty, .. } => {
                Self::of_body(by_faculty(faculty).0, Some(body), name, tag)
            }
            BodyEvent::FacultyRegained { body, name, tag, faculty, .. } => {
                Self::of_body(by_faculty(faculty).1, Some(body), name, tag)
            }
            BodyEvent::Died { body, name, tag, cause, source, .. } => Self {
                detail: WlDeathCause::of(Some(cause)) as u32,
                source: source.unwrap_or_default().into(),
                ..Self::of_body(Kind::Died, Some(body), name, tag)
            },
            BodyEvent::Fault { part, ref message, .. } => {
                Self { text: texts.push_mut(c_text(message)).as_ptr(), ..about(Kind::Fault, part) }
            }
            _ => Self::default(),
        }
    }
}
