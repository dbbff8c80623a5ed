//! A world that this window runs.

use std::{
    collections::VecDeque,
    path::Path,
    time::{Duration, Instant},
};

use woundline::{
    BodyId, Creature, Error, ErrorKind, Name, Settings, World,
    console::{Command, Console, Reply, Script},
};
use woundline_host::{
    diagnostic::Failure,
    files,
    flags::{EngineFlags, SettingsFlags},
    play::{
        action::{Action, Target},
        cover::cover_shapes,
        lobby_command::LobbyCommand,
        player::Player,
    },
};
use woundline_net::{BodyView, PartView};

use super::{
    BodyViews, GameCommand, GameEvent, Hosting, Prognosis, free_name, history::History,
    idle_bodies::IdleBodies, playback::Playback, scene_files::SceneFiles,
};

/// A forecast simulates every tick, and must fit in a frame.
const HORIZON_S: f64 = 1800.0;
const STEPS_TIMED: usize = 120;

pub(crate) struct LocalGame {
    pub(crate) world: World,
    pub(crate) playback: Playback,
    pub(crate) scene_files: SceneFiles,
    pub(crate) settings_flags: SettingsFlags,
    /// The last settings that loaded, with which a scenario starts.
    pub(super) settings: Settings,
    pub(super) player: Player,
    /// False while a scenario is only watched, so that it ends as it does in `woundline run`.
    has_player_body: bool,
    walking: f32,
    idle_bodies: IdleBodies,
    pub(super) history: Option<History>,
    pub(crate) hosting: Option<Hosting>,
    /// Queued until the start of a tick, so that a new shard is never drawn before it has moved.
    pub(super) commands: Vec<GameCommand>,
    pub(super) game_events: Vec<GameEvent>,
    /// Ticks that a typed `wait` has asked for.
    pub(crate) fast_forward_ticks: u64,
    pub(crate) tick_fraction: f64,
    /// How long the latest calls of `World::step` took.
    pub(crate) step_times: VecDeque<Duration>,
    /// An `expect` of the scenario's has failed.
    pub(crate) unmet: bool,
    /// A line of the scenario has failed, or the replay is damaged.
    pub(crate) broken: bool,
}

impl LocalGame {
    /// With a `player` it is for playing, and without one only for watching.
    pub(crate) fn new(
        settings_flags: &SettingsFlags,
        engine_flags: &EngineFlags,
        player: Option<(Name, Creature)>,
    ) -> Result<Self, Failure> {
        let (settings, history) =
            (settings_flags.settings()?, player.is_some().then(History::default));
        let (name, creature) = player
            .map_or_else(|| Creature::preset("human").map(|human| (Name::default(), human)), Ok)?;
        Ok(Self {
            world: engine_flags.world(&settings)?,
            playback: Playback::default(),
            scene_files: SceneFiles::default(),
            settings_flags: settings_flags.clone(),
            settings,
            player: Player::new(name, creature, 0),
            has_player_body: false,
            walking: 0.0,
            idle_bodies: IdleBodies::default(),
            history,
            hosting: None,
            commands: Vec::new(),
            game_events: Vec::new(),
            fast_forward_ticks: 0,
            tick_fraction: 1.0,
            step_times: VecDeque::new(),
            unmet: false,
            broken: false,
        })
    }

    /// Starts a scenario, save or replay, or else the shipped scene. After an error, the old scene
    /// keeps running.
    pub(crate) fn open(&mut self, scene: Option<&Path>) -> Result<(), Failure> {
        let mut scene_files = self.scene_files.for_scene(scene);
        let file = scene_files.read_scene()?;
        let opened = Playback::open(&file, &mut scene_files, &self.settings, &mut self.world);
        self.playback = opened.map_err(|error| Failure::in_file(scene_files.title(), error))?;
        (self.scene_files, self.idle_bodies, self.fast_forward_ticks, self.has_player_body) =
            (scene_files, IdleBodies::default(), 0, false);
        self.history = self.history.take().map(|_| History::default());
        self.share_scene();
        self.game_events.push(GameEvent::Opened);
        self.run_due_commands();
        if self.history.is_some() && !self.playback.is_playing() && !self.world.is_3d() {
            self.has_player_body = true;
            let found = self.ensure_player_body();
            self.report(found.map_err(Failure::from));
        }
        Ok(())
    }

    /// Runs the scenario's lines that are due, and then the user's commands.
    pub(crate) fn run_due_commands(&mut self) {
        while self.playback.wait_ticks == 0
            && let Some((script, _)) = self.playback.script.clone()
            && let Some(command) = script.commands().get(self.playback.next_command)
        {
            self.playback.next_command += 1;
            let failure = match self.run(command, None) {
                Ok(Reply { wait_ticks, unmet, .. }) => {
                    self.playback.wait_ticks = wait_ticks;
                    self.unmet |= unmet.is_some();
                    unmet
                }
                Err(error) => {
                    self.broken = true;
                    Some(error)
                }
            };
            self.report(
                failure
                    .map_or(Ok(()), |error| Err(Failure::in_file(self.scene_files.title(), error))),
            );
        }
        self.execute_commands();
    }

    pub(crate) fn take_events(&mut self) -> Vec<GameEvent> {
        std::mem::take(&mut self.game_events)
    }

    pub(crate) fn execute_commands(&mut self) {
        for command in std::mem::take(&mut self.commands) {
            let done = self.execute(command);
            self.report(done.map_err(Failure::from));
        }
    }

    pub(crate) fn tick(&mut self) {
        if let Some(history) = &mut self.history {
            history.record(&self.world, || {
                (
                    self.playback.clone(),
                    self.player.clone(),
                    self.has_player_body,
                    self.idle_bodies.clone(),
                )
            });
        }
        self.run_due_commands();
        self.fast_forward_ticks = self.fast_forward_ticks.saturating_sub(1);
        if self.playback.is_replay() {
            let started = Instant::now();
            let outcome = self.playback.step_replay(&mut self.world);
            self.record_step_time(started);
            self.broken = outcome.is_err();
            self.gather_events();
            self.game_events.extend(outcome.map_or_else(
                |failure| Some(GameEvent::Failed(failure)),
                |record| record.map(|record| GameEvent::Output(vec![record])),
            ));
            return;
        }
        let moved = self.move_creatures();
        let started = Instant::now();
        self.world.step();
        self.record_step_time(started);
        self.playback.wait_ticks = self.playback.wait_ticks.saturating_sub(1);
        self.report(moved.map_err(Failure::from));
    }

    fn record_step_time(&mut self, started: Instant) {
        self.step_times.push_back(started.elapsed());
        self.step_times.drain(..self.step_times.len().saturating_sub(STEPS_TIMED));
    }

    pub(crate) fn rewind(&mut self, ticks: u64) {
        let state =
            self.history.as_mut().and_then(|history| history.rewind(&mut self.world, ticks));
        if let Some(state) = state {
            (self.playback, self.player, self.has_player_body, self.idle_bodies) = state;
            self.gather_events();
        }
    }

    pub(super) fn exchange(&mut self, now: Duration) {
        if let Some(hosting) = &mut self.hosting {
            let records = hosting.exchange(&mut self.world, now);
            self.gather_events();
            self.game_events.extend((!records.is_empty()).then_some(GameEvent::Output(records)));
        }
    }

    pub(super) fn views(&self) -> woundline::Result<BodyViews> {
        let (world, bodies, mut loose) = (&self.world, self.world.bodies()?, Vec::new());
        for root in bodies.loose_parts() {
            for part in bodies.subtree(root)? {
                loose.push(PartView::of(world, part)?);
            }
        }
        let bodies = bodies
            .bodies()
            .map(|body| BodyView::of(world, body))
            .collect::<woundline::Result<_>>()?;
        let cover = cover_shapes(world).collect();
        Ok(BodyViews { bodies, loose, cover, player: self.player_body(), are_interpolated: false })
    }

    fn player_body(&self) -> Option<BodyId> {
        self.player.body(&self.world).filter(|_| self.has_player_body)
    }

    pub(super) fn gather_events(&mut self) {
        for event in self.world.events() {
            self.game_events.push(GameEvent::World(Box::new(event.clone())));
        }
        self.game_events.extend(GameEvent::tracers(&self.world));
        self.world.clear_events();
    }

    fn report(&mut self, outcome: Result<(), Failure>) {
        self.gather_events();
        self.game_events.extend(outcome.err().map(GameEvent::Failed));
    }

    fn ensure_player_body(&mut self) -> woundline::Result<()> {
        // Gives up after a failure, or a full world would report it at every tick.
        self.player
            .find_new_body(&mut self.world)
            .map(drop)
            .inspect_err(|_| self.has_player_body = false)
    }

    fn move_creatures(&mut self) -> woundline::Result<()> {
        if self.has_player_body && !self.world.is_3d() {
            self.ensure_player_body()?;
            // It is refused only while the creature cannot act.
            _ = self.player.act(&mut self.world, Action::Walk(self.walking));
            self.player.step(&mut self.world)?;
        }
        let mut steered = Vec::from_iter(self.player_body());
        if let Some(hosting) = &mut self.hosting {
            steered.extend(hosting.step(&mut self.world));
        }
        if self.playback.is_playing() {
            Ok(())
        } else {
            self.idle_bodies.step(&mut self.world, &steered)
        }
    }

    /// Runs a command on `borrowed`, or else on the scenario's console, which is the one that holds
    /// the highlight.
    fn run(
        &mut self,
        command: &Command,
        borrowed: Option<&mut Console>,
    ) -> woundline::Result<Reply> {
        let console = borrowed.unwrap_or(&mut self.playback.console);
        let mut reply = match &mut self.hosting {
            Some(hosting) => hosting.server.run(&mut self.world, console, command)?,
            None => console.run(&mut self.world, command)?,
        };
        files::write_saved_file(self.scene_files.base(), command, &reply)?;
        self.gather_events();
        self.game_events.push(GameEvent::Output(std::mem::take(&mut reply.records)));
        Ok(reply)
    }

    fn run_line(
        &mut self,
        line: &str,
        cursor: Option<[f32; 2]>,
        creature: Option<Vec<u8>>,
    ) -> woundline::Result<()> {
        if let Some((hosting, command)) = self.hosting.as_mut().zip(LobbyCommand::parse(line)) {
            self.game_events.push(GameEvent::Output(hosting.run(&self.world, &command?)?));
            return Ok(());
        }
        let script = Script::parse(&self.world, line, |typed| {
            creature.clone().map_or_else(|| self.scene_files.read(typed), Ok)
        })?;
        // Uses a copy of the console, so that the user's cursor and body do not affect the
        // scenario.
        let mut console = self.playback.console.clone();
        console.set_player(self.player_body());
        cursor.into_iter().try_for_each(|point| console.set_cursor(point))?;
        for command in script.commands() {
            let is_highlight = line.trim_start().to_lowercase().starts_with("shrapnel_highlight");
            let reply = self.run(command, (!is_highlight).then_some(&mut console))?;
            self.fast_forward_ticks += reply.wait_ticks;
            reply.unmet.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn execute(&mut self, command: GameCommand) -> woundline::Result<()> {
        let is_read_only = match &command {
            GameCommand::Line(line, _) => {
                Script::is_local(line)
                    || Script::check_role(line, woundline::console::Role::Player).is_ok()
            }
            GameCommand::Prognosis(_) | GameCommand::Walk(0.0) => true,
            _ => false,
        };
        if self.playback.is_replay() && !is_read_only {
            return Err(Error::new(
                ErrorKind::Refused,
                "a replay is playing, and its world can be changed once it ends",
            ));
        }
        if matches!(
            command,
            GameCommand::Walk(_)
                | GameCommand::Jump
                | GameCommand::Posture(_)
                | GameCommand::Fire(..)
                | GameCommand::Swing(..)
                | GameCommand::Throw(..)
                | GameCommand::Respawn
        ) && !is_read_only
        {
            self.has_player_body = true;
            self.ensure_player_body()?;
        }
        match command {
            GameCommand::Line(line, cursor) => self.run_line(&line, cursor, None)?,
            GameCommand::Walk(way) => self.walking = way,
            GameCommand::Jump => self.attempt(Action::Jump)?,
            GameCommand::Fire(weapon, point) => {
                if let Some(body) = self.player_body() {
                    self.world.hold(body, Some(&weapon))?;
                    self.attempt(Action::Fire(Target::Point(point)))?;
                }
            }
            GameCommand::Swing(blow, point) => {
                self.attempt(Action::Swing(blow, Target::Point(point)))?
            }
            GameCommand::Throw(kind, point) => {
                self.attempt(Action::Lob(kind, Target::Point(point)))?
            }
            GameCommand::Posture(posture) => {
                self.player.act(&mut self.world, Action::Posture(posture))?
            }
            GameCommand::Spawn(kind, point) => {
                let name = free_name(kind, |name| {
                    self.world.bodies().is_ok_and(|bodies| bodies.find_body(name).is_some())
                });
                let file = self.scene_files.creature_file(kind).map(<[u8]>::to_vec);
                let line =
                    format!("spawn {name} {kind}{}", if file.is_some() { ".toml" } else { "" });
                self.run_line(&line, Some(point), file)?;
            }
            GameCommand::Respawn => {
                self.player_body().map_or(Ok(()), |body| self.world.despawn(body))?
            }
            GameCommand::Treat { part, treatment, undo: false } => {
                self.world.treat(part, treatment)?
            }
            GameCommand::Treat { part, treatment, undo: true } => {
                self.world.undo_treatment(part, treatment)?
            }
            GameCommand::Prognosis(body) => {
                let prognosis = self
                    .prognosis(body)
                    .unwrap_or_else(|error| Prognosis::Text(error.message().to_owned()));
                self.game_events.push(GameEvent::Prognosis(body, prognosis));
            }
        }
        Ok(())
    }

    /// A jump in the air, or a shot while reloading, is ignored. Only a full pool is an error.
    fn attempt(&mut self, action: Action) -> woundline::Result<()> {
        match self.player.act(&mut self.world, action) {
            Err(error) if error.kind() == ErrorKind::Limit => Err(error),
            _ => Ok(()),
        }
    }

    fn prognosis(&mut self, body: BodyId) -> woundline::Result<Prognosis> {
        let (vitals, now) = (self.world.bodies()?.vitals(body)?, self.world.seconds());
        match vitals.death {
            Some(cause) if vitals.name.is_empty() => {
                Ok(Prognosis::Text(format!("died of {}", cause.name().replace('_', " "))))
            }
            Some(_) => {
                let script =
                    Script::parse(&self.world, format!("autopsy {}", vitals.name), |typed| {
                        self.scene_files.read(typed)
                    })?;
                let reply = Console::new().run(&mut self.world, &script.commands()[0])?;
                Ok(Prognosis::Text(reply.records.iter().map(ToString::to_string).collect()))
            }
            None => {
                let forecast = self.world.bodies()?.forecast(body, &[], HORIZON_S)?;
                Ok(Prognosis::Forecast {
                    collapse_s: forecast.collapse_s.map(|seconds| now + seconds),
                    death: forecast
                        .death_s
                        .map(|seconds| now + seconds)
                        .zip(forecast.cause.map(|cause| cause.name().to_owned())),
                    horizon_s: HORIZON_S,
                })
            }
        }
    }
}
