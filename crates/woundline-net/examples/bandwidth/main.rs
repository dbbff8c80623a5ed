//! Measures replication: its bytes beside the Shrapnel Overhaul mod's protocols, how it fares on a bad
//! link, and what scenes with people cost a server and its clients. With `--json`, it prints one object. Any other
//! words name the scenes to run.

mod baseline;
mod lossy;
mod onlooker;
mod scenes;
mod server_cost;
#[path = "../../tests/sim/mod.rs"]
mod sim;

use std::process::ExitCode;

use serde_json::{Value, json};
use woundline_net::Mode;

use scenes::Kind;
use sim::Conditions;

/// A scene's figures, with what a real client finds on a perfect link, and on datagrams at 150 ms
/// and 5% loss.
struct People {
    key: &'static str,
    title: &'static str,
    cost: server_cost::Figures,
    onlookers: Option<[onlooker::Figures; 2]>,
}

const SCENES: [(Kind, &str, &str); 5] = [
    (
        Kind::FullCrowd,
        "crowd",
        "The same mines among 64 walking humans, with the full state of all",
    ),
    (Kind::Crowd, "outward_crowd", "The same, with outward signs only, and 20 poses a second"),
    (Kind::Animated, "animated", "16 who jog, posed by their joints, and each fire once a second"),
    (Kind::Animated3d, "animated_3d", "The same in 3D, with a grenade among them"),
    (Kind::Spread, "spread", "256 of those in 2D over 1.8 km, each with a range of 45 m"),
];

impl People {
    fn measure((kind, key, title): (Kind, &'static str, &'static str)) -> Self {
        let links = [(Conditions::PERFECT, false), (Conditions::new(150, 0.05), true)];
        let onlookers = (!matches!(kind, Kind::FullCrowd | Kind::Spread)).then(|| {
            links.map(|(conditions, datagrams)| onlooker::measure(kind, conditions, datagrams))
        });
        Self { key, title, cost: server_cost::measure(kind), onlookers }
    }

    fn json(&self) -> Value {
        let cost = &self.cost;
        let mut all = json!({
            "clients": cost.clients, "tick_us": cost.tick_us, "tick_p99_us": cost.p99_us, "tick_alone_us": cost.alone_us,
            "peak_heap_bytes": cost.peak_bytes, "peak_heap_alone_bytes": cost.alone_bytes,
            "bytes_per_client_per_s": cost.bytes_per_s, "wire_bytes_per_client_per_s": cost.wire_bytes_per_s,
        });
        for (key, it) in
            ["perfect_link", "bad_link"].into_iter().zip(self.onlookers.iter().flatten())
        {
            all[key] = json!({
                "bytes_per_s": it.bytes_per_s, "hits": it.hits, "deaths": it.deaths, "heard_all": it.heard_all,
                "worst_sent_pose_cm": it.worst_sent_cm, "shown_pose_p99_cm": it.shown_cm,
            });
        }
        all
    }

    fn print(&self) {
        let (cost, mib) = (&self.cost, |bytes: u64| bytes as f64 / f64::from(1 << 20));
        println!("\n{}:", self.title);
        println!(
            "a tick takes {:.0} us, {:.1} times the {:.0} us without a server; 99% take under {:.0} us",
            cost.tick_us,
            cost.tick_us / cost.alone_us,
            cost.alone_us,
            cost.p99_us
        );
        println!(
            "the heap peaks at {:.1} MiB, and at {:.1} MiB without a server",
            mib(cost.peak_bytes),
            mib(cost.alone_bytes)
        );
        let kinds =
            Vec::from_iter(cost.kinds.iter().map(|(kind, bytes)| format!("{kind} {bytes}")));
        println!(
            "each client is sent {} bytes a second, or {} on the wire: {}",
            cost.bytes_per_s,
            cost.wire_bytes_per_s,
            kinds.join(", ")
        );
        let Some([perfect, bad]) = &self.onlookers else { return };
        println!(
            "one client {} {} hits and {} deaths; its poses were sent within {:.1} cm, and 99% shown within {:.1} cm",
            if perfect.heard_all && bad.heard_all { "heard of all" } else { "MISSED some of" },
            perfect.hits,
            perfect.deaths,
            perfect.worst_sent_cm.unwrap_or(f32::NAN),
            perfect.shown_cm
        );
        println!(
            "it was sent {} bytes a second; on datagrams at 150 ms and 5% loss {}, and showed 99% within {:.1} cm",
            perfect.bytes_per_s, bad.bytes_per_s, bad.shown_cm
        );
    }
}

fn main() -> ExitCode {
    let mut words = Vec::from_iter(std::env::args().skip(1));
    let json = words.extract_if(.., |word| word == "--json").count() > 0;
    let keys = SCENES.map(|(_, key, _)| key);
    if words.iter().any(|word| !keys.contains(&word.as_str())) {
        eprintln!("usage: bandwidth [--json] [{}]...", keys.join("|"));
        return ExitCode::from(2);
    }
    let scenes = SCENES
        .into_iter()
        .filter(|(_, key, _)| words.is_empty() || words.iter().any(|it| it == key));
    let [seeded, explicit] = [Mode::Seeded, Mode::Explicit].map(baseline::measure);
    let (lossy, people) = (lossy::measure(0), Vec::from_iter(scenes.map(People::measure)));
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
        });
        for (name, cost) in rows {
            all[format!("{name}_bytes")] = cost.payload.into();
            all[format!("{name}_wire_bytes")] = cost.wire.into();
        }
        people.iter().for_each(|each| all[each.key] = each.json());
        for (name, key) in
            [("crowd", "outward_crowd"), ("animated", "animated"), ("animated_3d", "animated_3d")]
        {
            all[format!("{name}_bytes_per_s")] = all[key]["bytes_per_client_per_s"].clone();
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

    people.iter().for_each(People::print);
    ExitCode::SUCCESS
}
