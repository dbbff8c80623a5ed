//! Measures replication: its bytes beside the Shrapnel Overhaul mod's protocols, how it fares on a bad
//! link, and what 64 clients cost a server. With `--json`, it prints one object.

mod baseline;
mod crowd;
mod lossy;
#[path = "../../tests/sim/mod.rs"]
mod sim;

use std::process::ExitCode;

use serde_json::json;
use woundline_net::Mode;

fn main() -> ExitCode {
    let json = match Vec::from_iter(std::env::args().skip(1)).as_slice() {
        [] => false,
        [flag] if flag == "--json" => true,
        _ => {
            eprintln!("usage: bandwidth [--json]");
            return ExitCode::from(2);
        }
    };
    let [seeded, explicit] = [Mode::Seeded, Mode::Explicit].map(baseline::measure);
    let (lossy, crowd) = (lossy::measure(0), crowd::measure());
    let rows = [
        ("seeded", seeded.ours),
        ("explicit", explicit.ours),
        ("v4", seeded.v4),
        ("v3", seeded.v3),
    ];

    if json {
        let mut all = json!({
            "shards": seeded.shards,
            "explicit_tile_bytes": explicit.tile_bytes,
            "lossy": {
                "shards": lossy.shards,
                "hits": lossy.hits,
                "resting": lossy.resting,
                "resting_unequal": lossy.resting_unequal,
                "corrections": lossy.corrections,
                "eased": lossy.eased,
                "longest_freeze_ticks": lossy.longest_freeze,
            },
            "crowd": {
                "clients": crowd::CLIENTS,
                "tick_us": crowd.tick_us,
                "tick_p99_us": crowd.p99_us,
                "tick_alone_us": crowd.alone_us,
                "peak_heap_bytes": crowd.peak_bytes,
                "peak_heap_alone_bytes": crowd.alone_bytes,
                "bytes_per_client_per_s": crowd.bytes_per_s,
                "wire_bytes_per_client_per_s": crowd.wire_bytes_per_s,
            },
        });
        for (name, cost) in rows {
            all[format!("{name}_bytes")] = cost.payload.into();
            all[format!("{name}_wire_bytes")] = cost.wire.into();
        }
        println!("{all}");
        return ExitCode::SUCCESS;
    }

    println!("20 mines in 30 s, which throw {} shards. Bytes to one client:", seeded.shards);
    println!("{:10}{:>10}{:>8}{:>13}", "", "payload", "of v4", "on the wire");
    for (name, cost) in rows {
        let share = 100.0 * cost.payload as f64 / seeded.v4.payload as f64;
        println!("{name:10}{:>10}{share:>7.1}%{:>13}", cost.payload, cost.wire);
    }
    println!(
        "`explicit` also sends {} bytes of tiles, which only its wire figure includes.",
        explicit.tile_bytes
    );

    println!("\nThe same at 150 ms and 5% loss, with 20 people walking through the blasts:");
    println!("{} shards, of which {} hit somebody", lossy.shards, lossy.hits);
    println!(
        "{} of {} resting shards differ from the server's",
        lossy.resting_unequal, lossy.resting
    );
    println!(
        "{} corrections, or {:.2}%",
        lossy.corrections,
        100.0 * lossy.corrections as f64 / lossy.shards as f64
    );
    println!("{} were eased on the display, after news that came late", lossy.eased);
    println!("the longest freeze, in ticks, is {}", lossy.longest_freeze);

    println!("\nThe same mines among {} walking humans, each of them a client:", crowd::CLIENTS);
    let (ratio, mib) =
        (crowd.tick_us / crowd.alone_us, |bytes: u64| bytes as f64 / f64::from(1 << 20));
    println!(
        "a tick takes {:.0} us, {ratio:.1} times the {:.0} us without a server; 99% take under {:.0} us",
        crowd.tick_us, crowd.alone_us, crowd.p99_us
    );
    println!(
        "the heap peaks at {:.1} MiB, and at {:.1} MiB without a server",
        mib(crowd.peak_bytes),
        mib(crowd.alone_bytes)
    );
    println!(
        "each client is sent {} bytes a second, or {} on the wire",
        crowd.bytes_per_s, crowd.wire_bytes_per_s
    );
    ExitCode::SUCCESS
}
