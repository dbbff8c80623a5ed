//! A server with a client for each player. The clients are only scripts that acknowledge, and send an
//! input in each tick, so that the time and the heap are the server's alone.

use std::time::Duration;

use woundline::{BodyId, Result, World};
use woundline_core::codec::Writer;
use woundline_net::{
    Client, ClientId, ClientOptions, Interest, Role, Server, ServerEvent, ServerOptions,
};

use crate::{gait::metre, game::Game};

const POSE_RATE: f64 = 20.0;
const RANGE_M: f32 = 45.0;
const TICKS_BETWEEN_ACKNOWLEDGEMENTS: u64 = 15;

pub(crate) struct Clients {
    server: Server,
    /// Each with the bytes that it has received.
    all: Vec<(ClientId, u64)>,
    buffer: Vec<u8>,
    input: Vec<u8>,
}

impl Clients {
    pub(crate) fn new(game: &mut Game, count: u32) -> Result<Self> {
        let options = ServerOptions::default().pose_rate(POSE_RATE).max_clients(count);
        let (mut server, mut buffer) = (Server::new(&mut game.world, options)?, vec![0; 256 << 10]);
        let mut client = Client::new(game.world.settings(), b"", ClientOptions::default())?;
        let (hello, mut all) = (client.transmit(&mut buffer), Vec::new());
        for number in 0..count as usize {
            let client = server.connect()?;
            server.receive(client, &buffer[..hello]);
            server.set_interest(client, Interest::new().range(RANGE_M * metre(&game.world)))?;
            server.set_player(client, Some(game.body(number)))?;
            all.push((client, 0));
        }
        let input = Writer::encode(&Writer::encode(&(2_u8, &[0_u8; 8][..])));
        Ok(Self { server, all, buffer, input })
    }

    pub(crate) fn give_body(&mut self, number: usize, body: BodyId) {
        self.server.set_player(self.all[number].0, Some(body)).expect("no client leaves");
    }

    /// Updates the server, and takes what it has for each client.
    pub(crate) fn serve(&mut self, world: &mut World) -> Result<()> {
        let tick = world.tick();
        self.server.update(world, Duration::from_secs(tick) / 60);
        while let Some(event) = self.server.poll() {
            if let ServerEvent::Hello { client, .. } = event {
                self.server.admit(client, Role::Player)?;
            }
        }
        for (client, received) in &mut self.all {
            *received += self.server.transmit(*client, &mut self.buffer) as u64;
            if tick > 60 {
                self.server.receive(*client, &self.input);
            }
            if tick > 60 && (tick + client.to_bits()).is_multiple_of(TICKS_BETWEEN_ACKNOWLEDGEMENTS)
            {
                self.server.receive(*client, &Writer::encode(&Writer::encode(&(1_u8, *received))));
            }
        }
        Ok(())
    }

    /// The mean of the bytes that each has received.
    pub(crate) fn bytes_each(&self) -> u64 {
        assert_eq!(self.server.clients().count(), self.all.len(), "every client must have stayed");
        self.all.iter().map(|(_, bytes)| bytes).sum::<u64>() / self.all.len() as u64
    }
}
