//! The performance targets that do not depend on timing, such as bytes sent.

use woundline_net::Mode;

use crate::{baseline, lossy, onlooker, scenes::Kind, server_cost, sim::Conditions};

#[test]
fn seeded_sends_a_tenth_of_v4_and_explicit_no_more_than_it() {
    let [seeded, explicit] = [Mode::Seeded, Mode::Explicit].map(baseline::measure);
    for it in [&seeded, &explicit] {
        println!(
            "{} bytes, {} on the wire, {} of tiles",
            it.ours.payload, it.ours.wire, it.tile_bytes
        );
    }
    assert!(seeded.shards > 1500);
    assert!(
        seeded.ours.payload * 10 <= seeded.v4.payload,
        "{} of {}",
        seeded.ours.payload,
        seeded.v4.payload
    );
    assert!(
        explicit.ours.payload <= explicit.v4.payload,
        "{} of {}",
        explicit.ours.payload,
        explicit.v4.payload
    );
}

#[test]
fn on_a_bad_link_rests_are_exact_corrections_rare_and_flight_never_freezes() {
    for seed in 0..3 {
        let run = lossy::measure(seed);
        assert!(run.hits > 100 && run.resting > 500, "seed {seed}: {run:?}");
        assert!(
            run.resting_unequal == 0
                && run.corrections * 100 < run.shards
                && run.longest_freeze <= 3,
            "seed {seed}: {run:?}"
        );
    }
}

#[test]
fn a_crowd_and_an_animated_fight_each_cost_a_client_at_most_10_kb_a_second() {
    for kind in [Kind::Crowd, Kind::Animated] {
        let bytes = server_cost::measure(kind).bytes_per_s;
        assert!(bytes <= 10_000, "{kind:?}: {bytes}");
    }
}

#[test]
fn an_onlooker_hears_of_every_hit_and_death_and_its_poses_are_within_2_cm() {
    for kind in [Kind::Crowd, Kind::Animated, Kind::Animated3d] {
        let run = onlooker::measure(kind, Conditions::PERFECT, false);
        assert!(
            run.heard_all && run.hits > 300 && run.deaths > 10 && run.bytes_per_s > 0,
            "{kind:?}: {run:?}"
        );
        assert!(
            run.worst_sent_cm.is_some_and(|cm| cm <= 2.0) && run.shown_cm <= 2.0,
            "{kind:?}: {run:?}"
        );
    }
}
