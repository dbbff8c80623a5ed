//! The bodies, parts and places that commands name: checked when a line is read, and found when
//! it runs.

use woundline_core::{Error, ErrorKind, Name, Result, math::Vec2, text};

use super::{
    Session,
    narrate::label,
    script::Scope,
    words::{Word, Words},
};
use crate::{BodyId, PartId, PartRef};

/// A part as a command names it.
#[derive(Clone, Copy)]
pub(super) enum PartWord {
    /// `alice.arm_left`, or a bare `arm_left`.
    Of { owner: Option<Name>, part: Name },
    /// The name under which a part was spawned loose.
    Spawned(Name),
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Point([f32; 2]),
    Cursor,
    Player,
    Body(Name),
}

impl Scope<'_> {
    pub(super) fn name(&self, word: &str) -> Result<Name> {
        self.names.get(word).copied().ok_or_else(|| Error::unknown("creature", word, &self.names))
    }

    pub(super) fn part(&self, word: &Word) -> Result<PartWord> {
        match word.text.split_once('.') {
            Some((owner, part)) => {
                Ok(PartWord::Of { owner: Some(self.name(owner)?), part: self.part_name(part)? })
            }
            None => match (self.names.get(word.text.as_str()), self.part_name(&word.text)) {
                (Some(name), Err(_)) => Ok(PartWord::Spawned(*name)),
                (_, part) => Ok(PartWord::Of { owner: None, part: part? }),
            },
        }
    }

    /// Also takes Space Station 3D's spelling, such as `HumanArmLeft(Clone)`.
    pub(super) fn part_name(&self, word: &str) -> Result<Name> {
        let bare = word.strip_suffix("(clone)").unwrap_or(word);
        let bare = bare.strip_prefix("human").unwrap_or(bare);
        let spelled = || self.part_names.iter().find(|name| name.replace('_', "") == bare);
        self.part_names
            .get(word)
            .or_else(spelled)
            .copied()
            .ok_or_else(|| Error::unknown("part", word, &self.part_names))
    }

    /// Reads `by NAME`, if that comes next.
    pub(super) fn attacker(&self, words: &mut Words) -> Result<Option<Name>> {
        if words.peek().is_none_or(|word| word.text != "by") {
            return Ok(None);
        }
        words.optional();
        self.name(&words.required("NAME")?.text).map(Some)
    }

    pub(super) fn has_place(&self, word: &Word) -> bool {
        self.places.iter().any(|(name, _)| *name == word.text.as_str())
    }

    /// `X,Y`, or a named place of the map.
    pub(super) fn point(&self, word: &Word) -> Result<[f32; 2]> {
        if word.is_point() || word.is_number() || self.places.is_empty() {
            return word.point();
        }
        crate::map::find_place(&self.places, &word.text)
    }

    /// A tile as `X,Y`, or the one that holds a named place.
    pub(super) fn tile(&self, word: &Word) -> Result<[u32; 2]> {
        if word.is_point() {
            return word.tile();
        }
        let in_tiles =
            self.world.ballistics()?.frame().origin_in("the place", self.point(word)?)?;
        Ok(in_tiles.to_array().map(|coordinate| coordinate as u32))
    }

    /// `None` if the word is no kind of origin. A creature's name comes before any other meaning.
    pub(super) fn origin(&self, word: &Word) -> Result<Option<Origin>> {
        Ok(match (self.names.get(word.text.as_str()), word.text.as_str()) {
            (Some(name), _) => Some(Origin::Body(*name)),
            _ if word.is_point() || self.has_place(word) => Some(Origin::Point(self.point(word)?)),
            (_, "cursor") => Some(Origin::Cursor),
            (_, "player") => Some(Origin::Player),
            _ => None,
        })
    }

    pub(super) fn origin_words(&self) -> impl Iterator<Item = &str> {
        let names = self.names.iter().chain(self.places.iter().map(|(name, _)| name));
        ["cursor", "player"].into_iter().chain(names.map(Name::as_str))
    }
}

impl Session<'_> {
    pub(super) fn body(&self, name: Name) -> Result<BodyId> {
        let gone =
            || Error::new(ErrorKind::StaleId, format!("`{name}` is not a body in this world"));
        self.world.bodies()?.find_body(&name).ok_or_else(gone)
    }

    /// The number of the body that is named, or else of the sender's own, or else 0.
    pub(super) fn instigator(&self, by: Option<Name>) -> Result<u64> {
        match by {
            Some(name) => Ok(self.world.bodies()?.vitals(self.body(name)?)?.tag),
            None => {
                let own = self
                    .console
                    .player
                    .and_then(|body| self.world.bodies().ok()?.vitals(body).ok());
                Ok(own.map_or(0, |vitals| vitals.tag))
            }
        }
    }

    pub(super) fn unused_tag(&self) -> Result<u64> {
        let bodies = self.world.bodies()?;
        let mut tag = self.console.latest_tag + 1;
        while bodies.find_tagged(tag).is_some() {
            tag += 1;
        }
        Ok(tag)
    }

    /// The sender's own body, or else the only one. `suffix` completes each candidate in the error.
    pub(super) fn own_body(&self, suffix: &str) -> Result<BodyId> {
        let bodies = self.world.bodies()?;
        let all: Vec<BodyId> = bodies.bodies().collect();
        match (self.console.player, all.as_slice()) {
            (Some(player), _) => bodies.vitals(player).map(|_| player),
            (None, [only]) => Ok(*only),
            (None, []) => {
                Err(Error::new(ErrorKind::NotApplicable, "there is no body; `spawn` one first"))
            }
            (None, _) => {
                let candidate =
                    |body: &BodyId| Ok(label(bodies.vitals(*body)?.name, Some(*body)) + suffix);
                let candidates = all.iter().map(candidate).collect::<Result<Vec<String>>>()?;
                Err(Error::new(
                    ErrorKind::NotApplicable,
                    format!("there are several bodies; write one of {}", text::list(&candidates)),
                ))
            }
        }
    }

    /// Every part that is not in a body: loose, or in or on a loose one.
    pub(super) fn unattached(&self) -> Result<Vec<PartRef>> {
        let bodies = self.world.bodies()?;
        let mut parts = Vec::new();
        for root in bodies.loose_parts() {
            for part in bodies.subtree(root)? {
                parts.push(bodies.part(part)?.part);
            }
        }
        Ok(parts)
    }

    /// The attached part that a word names, and the one outside any body. Either may be missing.
    pub(super) fn find_parts(&self, word: PartWord) -> Result<[Option<PartId>; 2]> {
        let (bodies, unattached) = (self.world.bodies()?, self.unattached()?);
        // Another console, or the game, may have spawned it; then only the name on its events is known.
        let spawned = |name: Name| match self.console.spawned_loose.get(&name) {
            Some(part) => Some(*part).filter(|part| bodies.has_part(*part)),
            None => unattached
                .iter()
                .find(|each| each.body.is_none() && each.body_name == name)
                .map(|each| each.id),
        };
        let (body, owner, part) = match word {
            PartWord::Spawned(name) if bodies.find_body(&name).is_some() => {
                let why =
                    format!("`{name}` is a whole body; name a part of it, such as `{name}.torso`");
                return Err(Error::new(ErrorKind::NotApplicable, why));
            }
            PartWord::Spawned(name) => return Ok([None, spawned(name)]),
            PartWord::Of { owner: None, part } if spawned(part).is_some() => {
                return Ok([None, spawned(part)]);
            }
            PartWord::Of { owner: None, part } => {
                (Some(self.own_body(&format!(".{part}"))?), None, part)
            }
            PartWord::Of { owner: Some(owner), part } => {
                (bodies.find_body(&owner), Some(owner), part)
            }
        };
        let owned = |each: &&PartRef| {
            if body.is_some() { each.body == body } else { Some(each.body_name) == owner }
        };
        let outside = unattached.iter().filter(owned).find(|each| each.name == part);
        let within = |root: PartId| {
            bodies
                .subtree(root)
                .ok()?
                .find(|each| bodies.part(*each).is_ok_and(|info| info.part.name == part))
        };
        let attached = body
            .map_or_else(|| within(spawned(owner?)?), |body| bodies.find_part(body, &part).ok());
        Ok([attached, outside.map(|each| each.id)])
    }

    pub(super) fn part(&self, word: PartWord) -> Result<PartId> {
        let [attached, outside] = self.find_parts(word)?;
        attached.or(outside).ok_or_else(|| word.gone())
    }

    /// The creature that an origin stands for, if it does.
    pub(super) fn body_at(&self, origin: Origin) -> Result<Option<BodyId>> {
        match origin {
            Origin::Player => self.own_body("").map(Some),
            Origin::Body(name) => self.body(name).map(Some),
            Origin::Point(_) | Origin::Cursor => Ok(None),
        }
    }

    pub(super) fn locate(&self, origin: Origin) -> Result<[f32; 2]> {
        match origin {
            Origin::Point(point) => Ok(point),
            Origin::Player => self.world.body_position(self.own_body("")?),
            Origin::Body(name) => self.world.body_position(self.body(name)?),
            Origin::Cursor => Ok(self.console.cursor.unwrap_or_else(|| {
                self.world.ballistics.as_ref().map_or([0.0; 2], |ballistics| {
                    let size = ballistics.terrain().size().map(|side| side as f32);
                    ballistics.frame().point_out(Vec2::from(size) / 2.0)
                })
            })),
        }
    }

    /// The point, or else the cursor. A typed point that is off the map is more likely a slip than
    /// a wish, so it is refused here although the library allows it.
    pub(super) fn standing_point(&self, point: Option<[f32; 2]>) -> Result<[f32; 2]> {
        let point = self.locate(point.map_or(Origin::Cursor, Origin::Point))?;
        if let Some(ballistics) = &self.world.ballistics {
            ballistics.start_point(point)?;
        }
        Ok(point)
    }
}

impl PartWord {
    pub(super) fn gone(self) -> Error {
        Error::new(
            ErrorKind::StaleId,
            format!("there is no `{self}`: it was destroyed, removed or never attached"),
        )
    }
}

impl std::fmt::Display for PartWord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Of { owner: Some(owner), part } => write!(f, "{owner}.{part}"),
            Self::Of { owner: None, part: name } | Self::Spawned(name) => write!(f, "{name}"),
        }
    }
}
