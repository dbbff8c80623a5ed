//! The class `Server`.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use woundline::BodyId;
use woundline_core::point::Point;
use woundline_net::{ClientId, Interest, Mode, Role, ServerEvent, ServerOptions};

use super::{PACKET_BYTES, array, duration, milliseconds, packet};
use crate::{
    js::{
        Id, Result, ToJs, Typed, bad, object,
        read::{self, Options},
        types,
    },
    world::World,
};

/// Keeps clients in step with a world. It has no socket and no clock.
#[wasm_bindgen]
pub struct Server {
    inner: woundline_net::Server,
    buffer: Vec<u8>,
}

fn options(value: Option<&JsValue>) -> Result<ServerOptions> {
    let flags: [(&str, read::Setter<ServerOptions, bool>); 5] = [
        ("tiles", ServerOptions::tiles),
        ("effects", ServerOptions::effects),
        ("bodies", ServerOptions::bodies),
        ("poses", ServerOptions::poses),
        ("commands", ServerOptions::commands),
    ];
    let others = ["mode", "max_clients", "admin_places", "max_backlog", "timeout_ms", "pose_rate"];
    let given = Options::new(value, &[&flags.map(|(key, _)| key), &others])?;
    let mode = |_: &str, value: &JsValue| {
        read::among("mode", value, &[Mode::Seeded, Mode::Explicit].map(|it| (it.name(), it)))
    };
    let mut options = given.apply(ServerOptions::default(), "mode", mode, ServerOptions::mode)?;
    for (key, set) in flags {
        options = given.apply(options, key, read::flag, set)?;
    }
    options = given.apply(options, "max_clients", read::count, ServerOptions::max_clients)?;
    options = given.apply(options, "admin_places", read::count, ServerOptions::admin_places)?;
    options = given.apply(options, "max_backlog", read::count, ServerOptions::max_backlog)?;
    options = given.apply(options, "pose_rate", read::number, ServerOptions::pose_rate)?;
    given.apply(options, "timeout_ms", milliseconds, ServerOptions::timeout)
}

fn interest(value: Option<&JsValue>) -> Result<Interest> {
    let given =
        Options::new(value, &[&["place", "range", "bytes_per_s", "patients", "full_state"]])?;
    let bodies = |what: &str, value: &JsValue| {
        read::list(what, value, |what, each| BodyId::read(read::number(what, each)?))
    };
    let mut interest = match given.get("place", read::point)? {
        Some(Point::Xy(place)) => Interest::new().place(place),
        Some(Point::Xyz(place)) => Interest::new().place_3d(place),
        None => Interest::new(),
    };
    interest = interest.patients(&given.get("patients", bodies)?.unwrap_or_default());
    interest = given.apply(interest, "range", read::float, Interest::range)?;
    interest = given.apply(interest, "bytes_per_s", read::count, Interest::bytes_per_s)?;
    given.apply(interest, "full_state", read::flag, Interest::full_state)
}

fn told(event: ServerEvent) -> Option<JsValue> {
    Some(match event {
        ServerEvent::Hello { client, credentials, .. } => object(&[
            ("event", &"hello"),
            ("client", &client.number()),
            ("credentials", &array(credentials.as_bytes())),
        ]),
        ServerEvent::Input { client, bytes, .. } => {
            object(&[("event", &"input"), ("client", &client.number()), ("bytes", &array(&bytes))])
        }
        ServerEvent::Command { client, line, error, .. } => object(&[
            ("event", &"command"),
            ("client", &client.number()),
            ("line", &line),
            ("error", &error),
        ]),
        ServerEvent::Left { client, reason, .. } => {
            object(&[("event", &"left"), ("client", &client.number()), ("reason", &reason)])
        }
        // The rest answer calls that the package lacks.
        _ => return None,
    })
}

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new(world: &mut World, options: Option<types::ServerOptions>) -> Result<Server> {
        let inner =
            woundline_net::Server::new(&mut world.inner, self::options(options.as_deref())?)?;
        Ok(Self { inner, buffer: vec![0; PACKET_BYTES] })
    }

    /// Call it for each new connection. Returns the client's id.
    pub fn connect(&mut self) -> Result<f64> {
        Ok(self.inner.connect()?.number())
    }

    /// Takes bytes from a client, in pieces of any size.
    pub fn receive(&mut self, client: f64, bytes: &types::Bytes) -> Result<()> {
        self.inner.receive(ClientId::read(client)?, &read::bytes("the bytes", bytes)?);
        Ok(())
    }

    /// Reads the clients' messages, and queues all that has happened. Call it after the world's step and
    /// before `clearEvents`, with a clock such as `performance.now()`. A client is sent only the bodies that it `sees`.
    pub fn update(
        &mut self,
        world: &mut World,
        now_ms: f64,
        sees: Option<types::Sees>,
    ) -> std::result::Result<(), JsValue> {
        let now = duration("the time", now_ms)?;
        let Some(sees) = sees else {
            self.inner.update(&mut world.inner, now);
            return Ok(());
        };
        let sees: &Function = sees.dyn_ref().ok_or_else(|| bad("`sees` must be a function"))?;
        // An update cannot stop halfway, so a body is hidden if the function throws.
        let mut thrown = None;
        self.inner.update_with(&mut world.inner, now, |client, body| {
            let answer = sees.call2(&JsValue::NULL, &client.number().into(), &body.to_js());
            answer.map_err(|error| thrown = Some(error)).is_ok_and(|answer| answer.is_truthy())
        });
        thrown.map_or(Ok(()), Err)
    }

    /// The next event, if any.
    pub fn poll(&mut self) -> types::ServerEvent {
        std::iter::from_fn(|| self.inner.poll()).find_map(told).typed()
    }

    /// The next bytes to send to a client, if any.
    pub fn transmit(&mut self, client: f64) -> Result<Option<Vec<u8>>> {
        let length = self.inner.transmit(ClientId::read(client)?, &mut self.buffer);
        Ok(packet(&self.buffer, length))
    }

    /// Sends a client its poses as datagrams of at most this many bytes, from 256. With 0 they go on the reliable channel.
    #[wasm_bindgen(js_name = useDatagrams)]
    pub fn use_datagrams(&mut self, client: f64, max_bytes: f64) -> Result<()> {
        let max_bytes = read::whole("the bytes in a datagram", max_bytes)?;
        Ok(self.inner.use_datagrams(ClientId::read(client)?, max_bytes)?)
    }

    /// The next datagram for a client, if any. Take them all after each update.
    #[wasm_bindgen(js_name = transmitDatagram)]
    pub fn transmit_datagram(&mut self, client: f64) -> Result<Option<Vec<u8>>> {
        Ok(self.inner.transmit_datagram(ClientId::read(client)?))
    }

    /// Sets which bodies a client is sent. It gets the full state of its own body and of its patients, and only outward
    /// signs of the rest. Call it before the update that follows `admit`.
    #[wasm_bindgen(js_name = setInterest)]
    pub fn set_interest(&mut self, client: f64, interest: Option<types::Interest>) -> Result<()> {
        Ok(self
            .inner
            .set_interest(ClientId::read(client)?, self::interest(interest.as_deref())?)?)
    }

    /// Lets in a client that has said `hello`.
    pub fn admit(&mut self, client: f64, role: &types::Role) -> Result<()> {
        let role =
            read::among("role", role, &[Role::Player, Role::Admin].map(|it| (it.name(), it)))?;
        Ok(self.inner.admit(ClientId::read(client)?, role)?)
    }

    /// Tells a client which body is its own.
    #[wasm_bindgen(js_name = setPlayer)]
    pub fn set_player(&mut self, client: f64, body: Option<f64>) -> Result<()> {
        Ok(self.inner.set_player(ClientId::read(client)?, body.map(BodyId::read).transpose()?)?)
    }

    /// Sends a client one of the game's own messages.
    pub fn send(&mut self, client: f64, message: &types::Bytes) -> Result<()> {
        Ok(self.inner.send(ClientId::read(client)?, &read::bytes("the message", message)?)?)
    }

    /// Call it when a connection is lost.
    pub fn disconnect(&mut self, client: f64, reason: &types::Text) -> Result<()> {
        self.inner.disconnect(ClientId::read(client)?, &read::text("the reason", reason)?);
        Ok(())
    }

    /// Drops a client, and tells it why.
    pub fn dismiss(&mut self, client: f64, reason: &types::Text) -> Result<()> {
        self.inner.dismiss(ClientId::read(client)?, &read::text("the reason", reason)?);
        Ok(())
    }

    /// What has been sent to a client.
    pub fn traffic(&self, client: f64) -> Result<types::Traffic> {
        Ok(Vec::from_iter(self.inner.traffic(ClientId::read(client)?)).typed())
    }

    /// Dismisses every client, and stops following the world.
    pub fn close(&mut self, world: &mut World, reason: &types::Text) -> Result<()> {
        self.inner.close(&mut world.inner, &read::text("the reason", reason)?);
        Ok(())
    }
}
