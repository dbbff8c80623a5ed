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
    player::Player,
    setup::{Engine, Rules},
    ticket::Action,
};
use woundline_net::{BodyView, PartView};

use super::{
    Hosting, News, Order, Prognosis, Sight, free_name, history::History, posture::Settling,
    programme::Programme, shelf::Shelf,
};

/// A forecast costs what its ticks would, and must fit in a frame.
const HORIZON_S: f64 = 1800.0;
const STEPS_TIMED: usize = 120;

pub(crate) struct Own {
    pub(crate) world: World,
    pub(crate) programme: Programme,
    pub(crate) shelf: Shelf,
    pub(crate) rules: Rules,
    /// The last good ones, with which a scenario starts.
    pub(super) settings: Settings,
    pub(super) player: Player,
    /// A scenario that is only watched has no player, and so ends as it does in `woundline run`.
    embodied: bool,
    walking: f32,
    settling: Settling,
    pub(super) history: Option<History>,
    pub(crate) hosting: Option<Hosting>,
    /// They wait for the start of a tick, so that what they make is never drawn before it has moved.
    pub(super) orders: Vec<Order>,
    pub(super) news: Vec<News>,
    /// Ticks that a typed `wait` has asked for.
    pub(crate) hurry: u64,
    pub(crate) tick_fraction: f64,
    /// Of the library's latest steps.
    pub(crate) step_times: VecDeque<Duration>,
    /// An `expect` of the scenario's has failed.
    pub(crate) unmet: bool,
    /// A line of the scenario has, or the replay is damaged.
    pub(crate) broken: bool,
}

impl Own {
    /// With a `player` it is for playing, and without one only for watching.
    pub(crate) fn new(
        rules: &Rules,
        engine: &Engine,
        player: Option<(Name, Creature)>,
    ) -> Result<Self, Failure> {
        let (settings, history) = (rules.settings()?, player.is_some().then(History::default));
        let (name, creature) = player
            .map_or_else(|| Creature::preset("human").map(|human| (Name::default(), human)), Ok)?;
        Ok(Self {
            world: engine.world(&settings)?,
            programme: Programme::default(),
            shelf: Shelf::default(),
            rules: rules.clone(),
            settings,
            player: Player::new(name, creature, 0),
            embodied: false,
            walking: 0.0,
            settling: Settling::default(),
            history,
            hosting: None,
            orders: Vec::new(),
            news: Vec::new(),
            hurry: 0,
            tick_fraction: 1.0,
            step_times: VecDeque::new(),
            unmet: false,
            broken: false,
        })
    }

    /// Starts a scenario, save or replay, or else the shipped scene. After an error the old one goes on.
    pub(crate) fn open(&mut self, scene: Option<&Path>) -> Result<(), Failure> {
        let mut shelf = self.shelf.for_scene(scene);
        let file = shelf.read_scene()?;
        let opened = Programme::open(&file, &mut shelf, &self.settings, &mut self.world);
        self.programme = opened.map_err(|error| Failure::in_file(shelf.title(), error))?;
        (self.shelf, self.settling, self.hurry, self.embodied) =
            (shelf, Settling::default(), 0, false);
        self.history = self.history.take().map(|_| History::default());
        self.hosting.iter_mut().for_each(|hosting| hosting.serve_files_beside(self.shelf.base()));
        self.news.push(News::Opened);
        self.prepare();
        if self.history.is_some() && !self.programme.is_playing() {
            self.embodied = true;
            let found = self.embody();
            self.tell(found.map_err(Failure::from));
        }
        Ok(())
    }

    /// Runs the scenario's lines that are due, then the user's orders.
    pub(crate) fn prepare(&mut self) {
        while self.programme.wait_ticks == 0
            && let Some((script, _)) = self.programme.script.clone()
            && let Some(command) = script.commands().get(self.programme.next_command)
        {
            self.programme.next_command += 1;
            let failure = match self.run(command, None) {
                Ok(Reply { wait_ticks, unmet, .. }) => {
                    self.programme.wait_ticks = wait_ticks;
                    self.unmet |= unmet.is_some();
                    unmet
                }
                Err(error) => {
                    self.broken = true;
                    Some(error)
                }
            };
            self.tell(
                failure.map_or(Ok(()), |error| Err(Failure::in_file(self.shelf.title(), error))),
            );
        }
        self.obey_orders();
    }

    pub(crate) fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub(crate) fn obey_orders(&mut self) {
        for order in std::mem::take(&mut self.orders) {
            let done = self.obey(order);
            self.tell(done.map_err(Failure::from));
        }
    }

    pub(crate) fn tick(&mut self) {
        if let Some(history) = &mut self.history {
            history.note(&self.world, || {
                (self.programme.clone(), self.player.clone(), self.embodied, self.settling.clone())
            });
        }
        self.prepare();
        self.hurry = self.hurry.saturating_sub(1);
        if self.programme.is_replay() {
            let started = Instant::now();
            let told = self.programme.step_replay(&mut self.world);
            self.note_step(started);
            self.broken = told.is_err();
            self.gather_events();
            self.news.extend(told.map_or_else(
                |failure| Some(News::Failed(failure)),
                |record| record.map(|record| News::Said(vec![record])),
            ));
            return;
        }
        let moved = self.move_creatures();
        let started = Instant::now();
        self.world.step();
        self.note_step(started);
        self.programme.wait_ticks = self.programme.wait_ticks.saturating_sub(1);
        self.tell(moved.map_err(Failure::from));
    }

    fn note_step(&mut self, started: Instant) {
        self.step_times.push_back(started.elapsed());
        self.step_times.drain(..self.step_times.len().saturating_sub(STEPS_TIMED));
    }

    pub(crate) fn rewind(&mut self, ticks: u64) {
        let cast = self.history.as_mut().and_then(|history| history.rewind(&mut self.world, ticks));
        if let Some(cast) = cast {
            (self.programme, self.player, self.embodied, self.settling) = cast;
            self.gather_events();
        }
    }

    pub(super) fn exchange(&mut self, now: Duration) {
        if let Some(hosting) = &mut self.hosting {
            let records = hosting.exchange(&mut self.world, now);
            self.gather_events();
            self.news.extend((!records.is_empty()).then_some(News::Said(records)));
        }
    }

    pub(super) fn sight(&self) -> woundline::Result<Sight> {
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
        Ok(Sight { bodies, loose, player: self.player_body(), smoothing_s: 0.0 })
    }

    fn player_body(&self) -> Option<BodyId> {
        self.player.body(&self.world).filter(|_| self.embodied)
    }

    pub(super) fn gather_events(&mut self) {
        for event in self.world.events() {
            self.settling.notice(event);
            self.news.push(News::Event(Box::new(event.clone())));
        }
        self.world.clear_events();
    }

    fn tell(&mut self, outcome: Result<(), Failure>) {
        self.gather_events();
        self.news.extend(outcome.err().map(News::Failed));
    }

    fn embody(&mut self) -> woundline::Result<()> {
        // Otherwise a world that has no room would say so at every tick.
        self.player.find_new_body(&mut self.world).map(drop).inspect_err(|_| self.embodied = false)
    }

    fn move_creatures(&mut self) -> woundline::Result<()> {
        if self.embodied {
            self.embody()?;
            // It is refused only while the creature cannot act.
            _ = self.player.act(&mut self.world, Action::Walk(self.walking));
            self.player.step(&mut self.world)?;
        }
        let mut steered = Vec::from_iter(self.player_body());
        if let Some(hosting) = &mut self.hosting {
            steered.extend(hosting.step(&mut self.world));
        }
        if self.programme.is_playing() {
            Ok(())
        } else {
            self.settling.step(&mut self.world, &steered)
        }
    }

    /// The scenario's console runs every line, so that it alone knows of a highlight. `borrowed` is one to use in its place.
    fn run(
        &mut self,
        command: &Command,
        borrowed: Option<&mut Console>,
    ) -> woundline::Result<Reply> {
        let console = borrowed.unwrap_or(&mut self.programme.console);
        let mut reply = match &mut self.hosting {
            Some(hosting) => hosting.server.run(&mut self.world, console, command)?,
            None => console.run(&mut self.world, command)?,
        };
        files::store(self.shelf.base(), command, &reply)?;
        self.gather_events();
        self.news.push(News::Said(std::mem::take(&mut reply.records)));
        Ok(reply)
    }

    fn run_line(
        &mut self,
        line: &str,
        cursor: Option<[f32; 2]>,
        creature: Option<Vec<u8>>,
    ) -> woundline::Result<()> {
        let script = Script::parse(&self.world, line, |typed| {
            creature.clone().map_or_else(|| self.shelf.read(typed), Ok)
        })?;
        // A copy, so that the user's cursor and body mean nothing to the scenario.
        let mut console = self.programme.console.clone();
        console.set_player(self.player_body());
        cursor.into_iter().try_for_each(|point| console.set_cursor(point))?;
        for command in script.commands() {
            let own = line.trim_start().to_lowercase().starts_with("shrapnel_highlight");
            let reply = self.run(command, (!own).then_some(&mut console))?;
            self.hurry += reply.wait_ticks;
            reply.unmet.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn obey(&mut self, order: Order) -> woundline::Result<()> {
        let only_looks = match &order {
            Order::Line(line, _) => {
                Script::is_local(line)
                    || Script::check_role(line, woundline::console::Role::Player).is_ok()
            }
            Order::Prognosis(_) | Order::Walk(0.0) => true,
            _ => false,
        };
        if self.programme.is_replay() && !only_looks {
            return Err(Error::new(
                ErrorKind::Refused,
                "a replay is playing, and its world can be changed once it ends",
            ));
        }
        if matches!(order, Order::Walk(_) | Order::Jump | Order::Fire(..) | Order::Respawn)
            && !only_looks
        {
            self.embodied = true;
            self.embody()?;
        }
        match order {
            Order::Line(line, cursor) => self.run_line(&line, cursor, None)?,
            Order::Walk(way) => self.walking = way,
            // A jump in the air, or a shot while reloading, is no news.
            Order::Jump => _ = self.player.act(&mut self.world, Action::Jump),
            Order::Fire(weapon, point) => {
                if let Some(body) = self.player_body() {
                    self.world.hold(body, Some(&weapon))?;
                    _ = self.player.act(&mut self.world, Action::FireAt(point));
                }
            }
            Order::Spawn(kind, point) => {
                let name = free_name(kind, |name| {
                    self.world.bodies().is_ok_and(|bodies| bodies.find_body(name).is_some())
                });
                let file = self.shelf.creature_file(kind).map(<[u8]>::to_vec);
                let line =
                    format!("spawn {name} {kind}{}", if file.is_some() { ".toml" } else { "" });
                self.run_line(&line, Some(point), file)?;
            }
            Order::Respawn => self.player_body().map_or(Ok(()), |body| self.world.despawn(body))?,
            Order::Treat { part, treatment, undo: false } => self.world.treat(part, treatment)?,
            Order::Treat { part, treatment, undo: true } => {
                self.world.undo_treatment(part, treatment)?
            }
            Order::Prognosis(body) => {
                let prognosis = self
                    .prognosis(body)
                    .unwrap_or_else(|error| Prognosis::Text(error.message().to_owned()));
                self.news.push(News::Prognosis(body, prognosis));
            }
        }
        Ok(())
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
                        self.shelf.read(typed)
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
