//! What a scene costs a server that has a client for each person. The clients are only scripts that
//! acknowledge, and send an input in each frame, so that the time and the heap are the server's alone.

use std::time::Instant;

use woundline_core::codec::Writer;
use woundline_net::{Client, ClientId, ClientOptions};

use crate::{
    baseline::FRAMES,
    scenes::{JOINING_FRAMES, Kind, Scene},
    sim::link::PACKET_OVERHEAD,
};

pub(crate) struct Figures {
    pub(crate) clients: usize,
    pub(crate) tick_us: f64,
    pub(crate) p99_us: f64,
    pub(crate) alone_us: f64,
    pub(crate) peak_bytes: u64,
    pub(crate) alone_bytes: u64,
    /// The mean over the clients.
    pub(crate) bytes_per_s: u64,
    pub(crate) wire_bytes_per_s: u64,
    /// The same by kind of message.
    pub(crate) kinds: Vec<(&'static str, u64)>,
}

#[derive(Default)]
struct Run {
    micros: Vec<f64>,
    packets: u64,
    kinds: Vec<(&'static str, u64)>,
}

fn add_traffic(
    scene: &Scene,
    clients: &[(ClientId, u64)],
    sign: i64,
    kinds: &mut Vec<(&'static str, u64)>,
) {
    for (client, _) in clients {
        for (index, row) in scene.session.server.traffic(*client).enumerate() {
            kinds.resize(kinds.len().max(index + 1), (row.kind, 0));
            kinds[index].1 = kinds[index].1.wrapping_add_signed(row.bytes as i64 * sign);
        }
    }
}

fn serve(kind: Kind, count: usize) -> Run {
    let (mut scene, mut run, mut buffer) = (Scene::new(kind), Run::default(), vec![0; 256 << 10]);
    let client = Client::new(scene.session.world.settings(), b"", ClientOptions::default());
    let hello = client.expect("there are no credentials").transmit(&mut buffer);
    let mut clients = Vec::new();
    for _ in 0..count {
        let client = scene.session.server.connect().expect("there is room");
        scene.session.server.receive(client, &buffer[..hello]);
        scene.seat(client);
        clients.push((client, 0));
    }
    if count == 0 {
        scene.session.server.close(&mut scene.session.world, "");
    }
    let input = Writer::encode(&Writer::encode(&(2_u8, &[0_u8; 8][..])));
    for frame in 0..JOINING_FRAMES + FRAMES {
        if frame == JOINING_FRAMES {
            add_traffic(&scene, &clients, -1, &mut run.kinds);
        }
        let (measured, started) = (frame >= JOINING_FRAMES, Instant::now());
        scene.act();
        let session = &mut scene.session;
        if count == 0 {
            session.frames += 1;
            session.world.step();
        } else {
            session.serve();
        }
        session.world.clear_events();
        session.events.clear();
        for (client, received) in &mut clients {
            let length = session.server.transmit(*client, &mut buffer);
            *received += length as u64;
            if (frame + client.to_bits()) % 15 == 0 {
                session
                    .server
                    .receive(*client, &Writer::encode(&Writer::encode(&(1_u8, *received))));
            }
            if measured {
                session.server.receive(*client, &input);
                run.packets += length.div_ceil(1200) as u64;
            }
        }
        run.micros.extend(measured.then(|| started.elapsed().as_secs_f64() * 1e6));
    }
    assert_eq!(scene.session.server.clients().count(), count);
    add_traffic(&scene, &clients, 1, &mut run.kinds);
    run
}

pub(crate) fn measure(kind: Kind) -> Figures {
    let [(alone, alone_bytes), (mut served, peak_bytes)] = [0, kind.people()].map(|clients| {
        let mut run = Run::default();
        let heap = allocation_counter::measure(|| run = serve(kind, clients));
        (run, heap.bytes_max)
    });
    served.micros.sort_unstable_by(f64::total_cmp);
    let mean = |run: &Run| run.micros.iter().sum::<f64>() / FRAMES as f64;
    let client_seconds = kind.people() as u64 * FRAMES / 60;
    let bytes: u64 = served.kinds.iter().map(|(_, bytes)| bytes).sum();
    let kinds = served.kinds.iter().map(|(kind, bytes)| (*kind, bytes / client_seconds));
    Figures {
        clients: kind.people(),
        tick_us: mean(&served),
        p99_us: served.micros[served.micros.len() * 99 / 100],
        alone_us: mean(&alone),
        peak_bytes,
        alone_bytes,
        bytes_per_s: bytes / client_seconds,
        wire_bytes_per_s: (bytes + served.packets * PACKET_OVERHEAD) / client_seconds,
        kinds: kinds.filter(|(_, bytes)| *bytes > 0).collect(),
    }
}
