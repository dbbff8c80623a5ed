//! Applies a changed settings or creature file to the running world.

use std::{path::Path, sync::Arc};

use woundline::{
    BodyDef, BodyId, Creature, Error, ErrorKind, Pose, Posture, World, console::Script,
};
use woundline_host::diagnostic::Failure;
use woundline_net::BodyView;

use super::{GameEvent, LocalGame, history::History};

impl LocalGame {
    /// Reads the settings again. What cannot change in a running world waits for a restart.
    pub(crate) fn reload_settings(&mut self) -> Result<(), Failure> {
        let settings = self.settings_flags.settings()?;
        let in_file = |error: Error| {
            Failure::in_file(self.settings_flags.config.as_deref().unwrap_or(Path::new("")), error)
        };
        // A file can be well formed and still ask for a world that cannot be made.
        World::new(&settings).map_err(in_file)?;
        self.settings = settings;
        let retuned = match self.playback.is_replay() {
            true => Err(Error::new(ErrorKind::Refused, "a replay keeps its own settings")),
            false => self.world.retune(&self.settings),
        };
        retuned.map_err(|error| {
            in_file(Error::new(
                error.kind(),
                format!(
                    "{}. A scenario that you open or restart (F5) will have the new settings",
                    error.message()
                ),
            ))
        })?;
        self.history = self.history.take().map(|_| History::default());
        self.gather_events();
        Ok(())
    }

    /// The settings file, if the world runs with it as it now stands.
    pub(crate) fn config_in_use(&self) -> Option<&Path> {
        self.settings_flags.config.as_deref().filter(|_| {
            self.settings_flags.settings().is_ok_and(|settings| settings == *self.world.settings())
        })
    }

    /// Makes a creature file available for spawning. A broken one is reported, and stops nothing.
    pub(crate) fn add_creature(&mut self, path: &Path) {
        self.game_events.extend(self.scene_files.load_creature(path).err().map(GameEvent::Failed));
    }

    /// Reads a creature file, and respawns each creature of its old version. Returns how many there
    /// were.
    pub(crate) fn reload_creature(&mut self, path: &Path) -> Result<usize, Failure> {
        let (new, Some(old)) = self.scene_files.load_creature(path)? else { return Ok(0) };
        let is_old = |other: &Creature| {
            (other.name(), other.anatomy().digest()) == (old.name(), old.anatomy().digest())
        };
        if is_old(self.player.creature()) {
            self.player.set_creature(new.clone());
        }
        // A parsed scenario holds its creatures, so it is parsed again.
        if let Some((script, text)) = &mut self.playback.script
            && let Ok(fresh) = Script::parse(&World::new(&self.settings)?, &**text, |typed| {
                self.scene_files.read(typed)
            })
        {
            *script = Arc::new(fresh);
        }
        let Some(bodies) = self.world.bodies().ok().filter(|_| !self.playback.is_replay()) else {
            return Ok(0);
        };
        let creature_of =
            |body: BodyId| self.world.creature_of(bodies.parts(body).ok()?.next()?).ok();
        let outdated =
            Vec::from_iter(bodies.bodies().filter(|body| creature_of(*body).is_some_and(is_old)));
        let remade = outdated.iter().try_for_each(|body| remake(&mut self.world, *body, &new));
        // The old bodies' removal is not worth reporting.
        self.world.clear_events();
        remade.map(|()| outdated.len()).map_err(|error| Failure::in_file(path, error))
    }
}

/// Replaces a body with one of `creature`, keeping its place, name and gear. The new one is
/// healthy, since wounds cannot move to another anatomy.
fn remake(world: &mut World, body: BodyId, creature: &Creature) -> woundline::Result<()> {
    let BodyView { vitals, parts, facing, posture, .. } = BodyView::of(world, body)?;
    let new = world.spawn(
        creature,
        world.body_position(body)?,
        BodyDef::new().name(vitals.name).tag(vitals.tag),
    )?;
    // One that stands as it was spawned is left to the new file, which may have another `view`.
    if posture.is_some_and(|posture| posture != Posture::Standing) || facing != Some(Pose::FRONT) {
        let pose = Pose::new(world.body_position(body)?).facing(world.facing(body)?);
        world.pose_body(new, pose.posture(world.posture(body)?))?;
    }
    for part in parts {
        // The new anatomy may have nowhere to put them.
        _ = part.armour.map(|armour| world.wear(new, &armour.kind));
        _ = part.weapon.map(|weapon| world.hold(new, Some(&weapon)));
    }
    world.despawn(body)
}
