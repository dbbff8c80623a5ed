//! What 64 clients cost a server. Real clients run once; their bytes are then played to a server that
//! runs alone, so that its time and its heap can be told from theirs.

use std::time::Instant;

use woundline::{BodyId, Settings};
use woundline_net::{Client, ClientOptions, ServerOptions};

use crate::{
    baseline::{FRAMES, mine_in},
    sim::{Session, cave, link::PACKET_OVERHEAD, mine_x},
};

pub(crate) const CLIENTS: u64 = 64;
const JOINING_FRAMES: u64 = 60;

pub(crate) struct Figures {
    pub(crate) tick_us: f64,
    pub(crate) p99_us: f64,
    pub(crate) alone_us: f64,
    pub(crate) peak_bytes: u64,
    pub(crate) alone_bytes: u64,
    pub(crate) bytes_per_s: u64,
    pub(crate) wire_bytes_per_s: u64,
}

#[derive(Default)]
struct Run {
    micros: Vec<f64>,
    bytes: u64,
    packets: u64,
}

/// `answer` is given the session, the client's index and its packets, and adds what that client sends.
fn serve(clients: u64, mut answer: impl FnMut(&Session, usize, &[u8], &mut Vec<u8>)) -> Run {
    let mut session = Session::new(cave(&Settings::default()), ServerOptions::default());
    let people: Vec<BodyId> =
        (0..CLIENTS).map(|number| session.spawn("player", "human", mine_x(number))).collect();
    let ids =
        Vec::from_iter((0..clients).map(|_| session.server.connect().expect("there is room")));
    if clients == 0 {
        session.server.close(&mut session.world, "");
    }
    let (mut run, mut buffer, mut sent) = (Run::default(), vec![0; 256 << 10], Vec::new());
    for frame in 0..JOINING_FRAMES + FRAMES {
        let (measured, started) = (frame >= JOINING_FRAMES, Instant::now());
        session.walk(&people);
        frame
            .checked_sub(JOINING_FRAMES)
            .and_then(mine_in)
            .into_iter()
            .for_each(|x| session.mine(x));
        if clients == 0 {
            session.frames += 1;
            session.world.step();
        } else {
            session.serve();
        }
        session.world.clear_events();
        session.events.clear();
        for (index, id) in ids.iter().enumerate() {
            let length = session.server.transmit(*id, &mut buffer);
            answer(&session, index, &buffer[..length], &mut sent);
            session.server.receive(*id, &sent);
            sent.clear();
            if measured {
                (run.bytes, run.packets) =
                    (run.bytes + length as u64, run.packets + length.div_ceil(1200) as u64);
            }
        }
        run.micros.extend(measured.then(|| started.elapsed().as_secs_f64() * 1e6));
    }
    assert_eq!(session.server.clients().count() as u64, clients);
    run
}

pub(crate) fn measure() -> Figures {
    let settings = cave(&Settings::default()).settings().clone();
    let client = |_| {
        Client::new(&settings, b"", ClientOptions::default()).expect("there are no credentials")
    };
    let (mut clients, mut tape) = (Vec::from_iter((0..CLIENTS).map(client)), Vec::new());
    serve(CLIENTS, |session, index, bytes, sent| {
        let (client, mut buffer) = (&mut clients[index], [0; 256]);
        client.receive(bytes);
        client.update(session.now());
        while client.poll().is_some() {}
        // Each sends an input in every frame, once it has joined.
        _ = client.send(&[0; 8]);
        let length = client.transmit(&mut buffer);
        sent.extend(&buffer[..length]);
        tape.push(sent.clone());
    });
    assert!(clients.iter().all(|client| client.bodies().count() as u64 == CLIENTS));

    let [(alone, alone_bytes), (mut served, peak_bytes)] = [0, CLIENTS].map(|clients| {
        let (mut run, mut tape) = (Run::default(), tape.iter());
        let heap = allocation_counter::measure(|| {
            run = serve(clients, |_, _, _, sent| sent.extend(tape.next().into_iter().flatten()))
        });
        (run, heap.bytes_max)
    });
    served.micros.sort_unstable_by(f64::total_cmp);
    let (mean, client_seconds) =
        (|run: &Run| run.micros.iter().sum::<f64>() / FRAMES as f64, CLIENTS * FRAMES / 60);
    Figures {
        tick_us: mean(&served),
        p99_us: served.micros[served.micros.len() * 99 / 100],
        alone_us: mean(&alone),
        peak_bytes,
        alone_bytes,
        bytes_per_s: served.bytes / client_seconds,
        wire_bytes_per_s: (served.bytes + served.packets * PACKET_OVERHEAD) / client_seconds,
    }
}
