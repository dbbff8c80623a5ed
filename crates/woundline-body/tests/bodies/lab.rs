use woundline_body::*;

/// A test fixture: one body, `classic` by default, with helpers that name its parts and events.
pub(crate) struct Lab {
    pub(crate) bodies: Bodies,
    pub(crate) classic: Anatomy,
    pub(crate) body: BodyId,
}

impl Lab {
    pub(crate) fn new() -> Self {
        Self::with(Settings::default(), BodyDef::new())
    }

    pub(crate) fn with(settings: Settings, def: BodyDef) -> Self {
        let mut bodies = Bodies::new(&settings).unwrap();
        let classic = Anatomy::preset("classic").unwrap();
        let body = bodies.spawn(&classic, def).unwrap();
        Self { bodies, classic, body }
    }

    pub(crate) fn human() -> Self {
        Self::human_with("", 10.0)
    }

    pub(crate) fn human_with(changes: &str, metabolic_rate: f64) -> Self {
        let mut lab =
            Self::with(Settings::default().with_metabolic_rate(metabolic_rate), BodyDef::new());
        lab.bodies.despawn(lab.body).unwrap();
        lab.bodies.clear_events();
        let human = Anatomy::from_toml(format!("extends = 'human'\n{changes}")).unwrap();
        lab.body = lab.bodies.spawn(&human, BodyDef::new()).unwrap();
        lab
    }

    pub(crate) fn wound(&mut self, part: &str, kind: WoundKind, instigator: u64) {
        self.bodies.add_wound(self.part(part), kind, None, Source::direct(instigator, 0)).unwrap();
    }

    /// Strikes from the front, along the level line through `[x, y]`.
    pub(crate) fn strike_through(&mut self, part: &str, blow: Blow, [x, y]: [f32; 2]) -> Track {
        self.bodies.strike(self.part(part), blow, Aim::line([x, y, 0.0], [0.0, 0.0, 1.0])).unwrap()
    }

    pub(crate) fn bleed(&mut self, part: &str, ml_per_min: f64, instigator: u64) {
        self.bodies.set_bleed(self.part(part), ml_per_min, Source::direct(instigator, 0)).unwrap();
    }

    pub(crate) fn treat(&mut self, part: &str, treatment: Treatment) {
        self.bodies.treat(self.part(part), treatment).unwrap();
    }

    pub(crate) fn undo(&mut self, part: &str, treatment: Treatment) {
        self.bodies.undo_treatment(self.part(part), treatment).unwrap();
    }

    pub(crate) fn wounds(&self, part: &str) -> Vec<WoundInfo> {
        self.bodies.wounds(self.part(part)).unwrap().collect()
    }

    pub(crate) fn part(&self, name: &str) -> PartId {
        self.bodies.find_part(self.body, name).unwrap()
    }

    pub(crate) fn vitals(&self) -> Vitals {
        self.bodies.vitals(self.body).unwrap()
    }

    pub(crate) fn hurt(&mut self, part: &str, layer: Layer, kind: DamageType, amount: f32) -> f32 {
        self.bodies
            .hurt(self.part(part), &[Harm::new(layer, kind, amount)], Source::default())
            .unwrap()
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        let ticks = (seconds * self.bodies.settings().metabolic_rate()).round() as u32;
        (0..ticks).for_each(|_| self.bodies.step());
    }

    /// The events as words, such as `starving brain`.
    pub(crate) fn log(&self) -> Vec<String> {
        self.bodies.events().iter().map(|event| describe(&event.kind)).collect()
    }

    /// The time of the event with these words, which must have been raised exactly once.
    pub(crate) fn time_of(&self, words: &str) -> f64 {
        let events = self.bodies.events().iter().filter(|event| describe(&event.kind) == words);
        let ticks: Vec<u64> = events.map(|event| event.tick).collect();
        assert_eq!(ticks.len(), 1, "`{words}` in {:?}", self.log());
        ticks[0] as f64 / self.bodies.settings().metabolic_rate()
    }

    /// Asserts that `call` is refused for this reason and changes nothing.
    pub(crate) fn refuses<T: std::fmt::Debug>(
        &mut self,
        kind: ErrorKind,
        words: &str,
        call: impl FnOnce(&mut Bodies) -> Result<T>,
    ) {
        let before = (self.bodies.hash(), self.bodies.events().len());
        let error = call(&mut self.bodies).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.message().contains(words), "{error}");
        assert_eq!((self.bodies.hash(), self.bodies.events().len()), before);
    }
}

pub(crate) fn pistol() -> Blow {
    Blow::bullet(8.0, 9.0, 360.0)
}

pub(crate) fn rifle() -> Blow {
    Blow::bullet(9.5, 7.62, 800.0)
}

pub(crate) fn describe(event: &BodyEvent) -> String {
    match event {
        BodyEvent::Wounded { part, .. } => format!("wounded {}", part.name),
        BodyEvent::Starving { part, .. } => format!("starving {}", part.name),
        BodyEvent::Bleeding { part, .. } => format!("bleeding {}", part.name),
        BodyEvent::Severed { part, .. } => format!("severed {}", part.name),
        BodyEvent::Destroyed { part, .. } => format!("destroyed {}", part.name),
        BodyEvent::Despawned { part, .. } => format!("despawned {}", part.name),
        BodyEvent::ItemLost { item, fate, .. } => format!("item {item} {fate:?}"),
        BodyEvent::Died { cause, .. } => format!("died {}", cause.name()),
        BodyEvent::Fault { part, message, .. } => format!("fault {}: {message}", part.name),
        BodyEvent::StoppedStarving { part, .. } => format!("stopped starving {}", part.name),
        BodyEvent::StoppedBleeding { part, .. } => format!("stopped bleeding {}", part.name),
        BodyEvent::WoundOpened { part, kind, .. } => format!("{kind} {}", part.name),
        BodyEvent::FacultyLost { faculty, .. } => format!("lost {faculty}"),
        BodyEvent::FacultyRegained { faculty, .. } => format!("regained {faculty}"),
        BodyEvent::Track { track, .. } => format!("track {}", track.path),
        BodyEvent::Downed { .. } => "downed".into(),
        BodyEvent::ArmourLost { armour, fate, .. } => format!("{} {}", armour.kind, fate.name()),
        BodyEvent::WoundRefused { part, kind, .. } => format!("refused {kind} {}", part.name),
        BodyEvent::ConditionBegan { condition, .. } => format!("began {condition}"),
        BodyEvent::ConditionEnded { condition, .. } => format!("ended {condition}"),
        other => panic!("{other:?} has no words"),
    }
}
