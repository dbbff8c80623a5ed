//! What a game chooses about replication.

use std::time::Duration;

use serde::{Deserialize, Serialize};

const TIMEOUT: Duration = Duration::from_secs(10);

/// How shards and tiles reach a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// Sends inputs, from which a client derives every burst, crater and landing to the bit.
    #[default]
    Seeded,
    /// Sends each shard and tile change, and corrects each rest. It works whatever the client's
    /// arithmetic, and over terrain that the game synchronises itself.
    Explicit,
}

impl Mode {
    /// The mode as a lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Seeded => "seeded",
            Self::Explicit => "explicit",
        }
    }
}

/// How a [`Server`](crate::Server) behaves. By default it is seeded, and replicates everything.
#[derive(Clone, Debug)]
pub struct ServerOptions {
    pub(crate) mode: Mode,
    pub(crate) tiles: bool,
    pub(crate) effects: bool,
    pub(crate) bodies: bool,
    pub(crate) poses: bool,
    pub(crate) pose_rate: f64,
    pub(crate) commands: bool,
    pub(crate) max_clients: u32,
    pub(crate) admin_places: u32,
    pub(crate) max_backlog: usize,
    pub(crate) timeout: Duration,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            mode: Mode::Seeded,
            tiles: true,
            effects: true,
            bodies: true,
            poses: true,
            pose_rate: 30.0,
            commands: true,
            max_clients: 256,
            admin_places: 0,
            max_backlog: 1 << 20,
            timeout: TIMEOUT,
        }
    }
}

impl ServerOptions {
    /// Sets the mode.
    #[must_use]
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Whether tiles are sent. Only [`Mode::Explicit`] can do without them; the game then
    /// [writes](crate::Client::write_tiles) each client's itself.
    #[must_use]
    pub fn tiles(self, tiles: bool) -> Self {
        Self { tiles, ..self }
    }

    /// Whether shots and cosmetic calls are sent. [`Mode::Seeded`] sends shots and blasts in any
    /// case, as the shards follow from them. Projectiles and thrown things are always sent.
    #[must_use]
    pub fn effects(self, effects: bool) -> Self {
        Self { effects, ..self }
    }

    /// Whether bodies, their poses and their events are sent.
    #[must_use]
    pub fn bodies(self, bodies: bool) -> Self {
        Self { bodies, ..self }
    }

    /// Whether the places and outlines of bodies and parts are sent with them.
    #[must_use]
    pub fn poses(self, poses: bool) -> Self {
        Self { poses, ..self }
    }

    /// Sets how many times a second the poses of moving bodies are sent: from 1 to 240, and by
    /// default 30. A client shows them one such period later than all else.
    #[must_use]
    pub fn pose_rate(self, pose_rate: f64) -> Self {
        Self { pose_rate, ..self }
    }

    /// Whether clients may run commands, as far as their roles allow.
    #[must_use]
    pub fn commands(self, commands: bool) -> Self {
        Self { commands, ..self }
    }

    /// Sets the most clients at once, from 1 to 256, which is the default.
    #[must_use]
    pub fn max_clients(self, max_clients: u32) -> Self {
        Self { max_clients, ..self }
    }

    /// Sets how many more may connect to a full server, of whom only administrators can be
    /// [admitted](crate::Server::admit); from 0, the default, to 16.
    #[must_use]
    pub fn admin_places(self, admin_places: u32) -> Self {
        Self { admin_places, ..self }
    }

    /// Sets the bytes that may wait for a client before they give way to a snapshot; 1 MiB by default.
    #[must_use]
    pub fn max_backlog(self, max_backlog: usize) -> Self {
        Self { max_backlog, ..self }
    }

    /// Sets how long a client may take to be admitted, or go without reading; 10 s by default.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}

/// How a [`Client`](crate::Client) behaves.
#[derive(Clone, Debug)]
pub struct ClientOptions {
    pub(crate) adopt_settings: bool,
    pub(crate) delay: Duration,
    pub(crate) timeout: Duration,
}

impl Default for ClientOptions {
    fn default() -> Self {
        Self { adopt_settings: false, delay: Duration::from_millis(50), timeout: TIMEOUT }
    }
}

impl ClientOptions {
    /// Whether to take on the server's settings where they differ. By default the client leaves,
    /// and names them, since a game's art and code count on its own materials and weapons.
    #[must_use]
    pub fn adopt_settings(self, adopt_settings: bool) -> Self {
        Self { adopt_settings, ..self }
    }

    /// Sets how far the display trails the quickest messages, so that most of the others are still
    /// in time; 50 ms by default, and 1 s at most.
    #[must_use]
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay: delay.min(Duration::from_secs(1)), ..self }
    }

    /// Sets how long the server may be silent; 10 s by default.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}
