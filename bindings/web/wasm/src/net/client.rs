//! The class `Client`.

use wasm_bindgen::prelude::*;
use woundline::{BodyId, Error, ErrorKind, World};
use woundline_net::{BodyView, ClientEvent, ClientOptions};

use super::{PACKET_BYTES, array, duration, milliseconds, packet};
use crate::{
    drawing::Buffers,
    js::{
        Id, Result, Typed, object,
        read::{self, Options},
        types,
    },
    scenery::scenery_calls,
    world::{self, SETTINGS, attacks, bodies::xray},
};

/// A copy of a server's world, which flies the shards itself. It has no socket and no clock.
#[wasm_bindgen]
pub struct Client {
    inner: woundline_net::Client,
    buffer: Vec<u8>,
    buffers: Buffers,
}

fn told(event: ClientEvent) -> Option<JsValue> {
    Some(match event {
        ClientEvent::Joined => object(&[("event", &"joined")]),
        ClientEvent::SettingsDiffer(differences) => {
            object(&[("event", &"settings_differ"), ("differences", &differences)])
        }
        ClientEvent::World(happened) => object(&[("event", &"world"), ("happened", &happened)]),
        ClientEvent::Resynchronised => object(&[("event", &"resynchronised")]),
        ClientEvent::Repaired { chunks, shards, .. } => {
            object(&[("event", &"repaired"), ("chunks", &chunks), ("shards", &shards)])
        }
        ClientEvent::Answer(it) => object(&[
            ("event", &"answer"),
            ("request", &it.request),
            ("records", &it.records),
            ("error", &it.error),
            ("unmet", &it.unmet),
            ("wait_ticks", &it.wait_ticks),
        ]),
        ClientEvent::Message(bytes) => object(&[("event", &"message"), ("bytes", &array(&bytes))]),
        ClientEvent::Left(error) => object(&[("event", &"left"), ("error", &error)]),
        _ => return None,
    })
}

impl Client {
    fn world(&self) -> Result<&World> {
        let why = "the client has no world until it has joined";
        self.inner.world().ok_or_else(|| Error::new(ErrorKind::NotApplicable, why).into())
    }

    fn view(&self, body: f64) -> Result<&BodyView> {
        let gone = || Error::new(ErrorKind::StaleId, "the client has no such body").into();
        self.inner.body(BodyId::read(body)?).ok_or_else(gone)
    }
}

scenery_calls!(Client);

#[wasm_bindgen]
impl Client {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<types::ClientOptions>) -> Result<Client> {
        let own = ["credentials", "adopt_settings", "delay_ms", "timeout_ms"];
        let given = Options::new(options.as_deref(), &[SETTINGS, &own])?;
        let mut options = given.apply(
            ClientOptions::default(),
            "adopt_settings",
            read::flag,
            ClientOptions::adopt_settings,
        )?;
        options = given.apply(options, "delay_ms", milliseconds, ClientOptions::delay)?;
        options = given.apply(options, "timeout_ms", milliseconds, ClientOptions::timeout)?;
        let credentials = given.get("credentials", read::bytes)?.unwrap_or_default();
        let inner = woundline_net::Client::new(&world::settings(&given)?, &credentials, options)?;
        Ok(Self { inner, buffer: vec![0; PACKET_BYTES], buffers: Buffers::new() })
    }

    /// Takes bytes from the server, in pieces of any size.
    pub fn receive(&mut self, bytes: &types::Bytes) -> Result<()> {
        read::bytes("the bytes", bytes).map(|bytes| self.inner.receive(&bytes))
    }

    /// Takes one of the server's datagrams, whole.
    #[wasm_bindgen(js_name = receiveDatagram)]
    pub fn receive_datagram(&mut self, bytes: &types::Bytes) -> Result<()> {
        read::bytes("the datagram", bytes).map(|bytes| self.inner.receive_datagram(&bytes))
    }

    /// Call it once a frame, with a clock such as `performance.now()`.
    pub fn update(&mut self, now_ms: f64) -> Result<()> {
        duration("the time", now_ms).map(|now| self.inner.update(now))
    }

    /// The next event, if any.
    pub fn poll(&mut self) -> types::ClientEvent {
        std::iter::from_fn(|| self.inner.poll()).find_map(told).typed()
    }

    /// The next bytes to send to the server, if any.
    pub fn transmit(&mut self) -> Option<Vec<u8>> {
        let length = self.inner.transmit(&mut self.buffer);
        packet(&self.buffer, length)
    }

    /// Sends one of the game's own inputs.
    pub fn send(&mut self, input: &types::Bytes) -> Result<()> {
        Ok(self.inner.send(&read::bytes("the input", input)?)?)
    }

    /// Runs a line of the console. Its outcome comes as the event `answer`, with the number that this returns.
    pub fn command(&mut self, line: &types::Text) -> Result<u32> {
        Ok(self.inner.command(&read::text("the command", line)?)?)
    }

    /// Says goodbye. Send what `transmit` then gives.
    pub fn leave(&mut self, reason: &types::Text) -> Result<()> {
        read::text("the reason", reason).map(|reason| self.inner.leave(&reason))
    }

    /// Shows the player's own projectiles at once, before the server has heard of them.
    #[wasm_bindgen(js_name = predictFire)]
    pub fn predict_fire(
        &mut self,
        cartridge: &types::Text,
        origin: &types::Point,
        direction: &types::Point,
    ) -> Result<()> {
        Ok(self.inner.predict_fire(attacks::projectile(cartridge, origin, direction)?)?)
    }

    /// The same for a ray.
    #[wasm_bindgen(js_name = predictShot)]
    pub fn predict_shot(
        &mut self,
        weapon: &types::Text,
        origin: &types::Point,
        direction: &types::Point,
    ) -> Result<()> {
        Ok(self.inner.predict_shot(attacks::ray(self.world()?, weapon, origin, direction)?)?)
    }

    /// Whether it has the server's world.
    #[wasm_bindgen(getter)]
    pub fn joined(&self) -> bool {
        self.inner.world().is_some()
    }

    /// The body that the server has given it.
    #[wasm_bindgen(getter)]
    pub fn player(&self) -> Option<f64> {
        self.inner.player().map(Id::number)
    }

    /// Whether the server's world is 3D.
    #[wasm_bindgen(getter)]
    pub fn is3d(&self) -> bool {
        self.inner.world().is_some_and(World::is_3d)
    }

    /// The last tick that the server has confirmed.
    #[wasm_bindgen(getter, js_name = confirmedTick)]
    pub fn confirmed_tick(&self) -> f64 {
        self.inner.confirmed_tick() as f64
    }

    /// The share of a tick that has passed, for drawing between ticks.
    #[wasm_bindgen(getter, js_name = tickFraction)]
    pub fn tick_fraction(&self) -> f64 {
        self.inner.tick_fraction()
    }

    /// The tick, with its fraction, at which it shows its bodies. Send it with an attack, for `beginLagCompensation`.
    #[wasm_bindgen(getter, js_name = poseTick)]
    pub fn pose_tick(&self) -> f64 {
        self.inner.pose_tick()
    }

    /// The ids of the bodies that it sees.
    pub fn bodies(&self) -> types::Ids {
        Vec::from_iter(self.inner.bodies().map(|body| body.id)).typed()
    }

    /// As a world's, with its figures rounded.
    pub fn body(&self, body: f64) -> Result<types::Body> {
        Ok(self.view(body)?.typed())
    }

    /// As a world's, with its figures rounded.
    pub fn vitals(&self, body: f64) -> Result<types::Vitals> {
        Ok(self.view(body)?.vitals.typed())
    }

    /// The parts that are in no body.
    #[wasm_bindgen(js_name = looseParts)]
    pub fn loose_parts(&self) -> types::Parts {
        Vec::from_iter(self.inner.loose_parts()).typed()
    }

    /// The shapes of the anatomy that a body was made from.
    pub fn solids(&self, body: f64) -> Result<types::Solids> {
        Ok(self.view(body)?.solids.typed())
    }

    /// As a world's.
    pub fn xray(&self, body: f64, width: f32, height: f32) -> Result<types::XRay> {
        xray(self.view(body)?, width, height)
    }

    /// Every shard, with its corrections eased.
    pub fn shards(&mut self) -> types::Shards {
        let (is_3d, client) = (self.is3d(), &self.inner);
        self.buffers.shards(
            is_3d,
            |items| _ = client.shard_instances(items),
            |items| _ = client.shard_instances_3d(items),
        )
    }

    /// The visible particles of one pool.
    pub fn particles(&mut self, pool: &types::Pool) -> Result<types::Particles> {
        self.buffers.particles(self.inner.world(), pool)
    }

    /// The stretches that bullets flew in the last update.
    pub fn tracers(&mut self) -> types::Tracers {
        self.buffers.tracers(self.inner.world())
    }

    /// What it has received.
    pub fn traffic(&self) -> types::Traffic {
        Vec::from_iter(self.inner.traffic()).typed()
    }
}
