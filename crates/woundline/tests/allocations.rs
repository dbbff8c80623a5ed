//! A warmed-up step allocates nothing. This is a binary of its own, as it replaces the allocator.

use allocation_counter::measure;
use woundline::*;

#[derive(Debug, Default)]
struct EventCounts {
    wounded: u32,
    severed: u32,
    destroyed: u32,
    died: u32,
    debris_hits: u32,
    broken_by_shards: u32,
    armour_lost: u32,
}

impl EventCounts {
    fn add(&mut self, event: &EventKind) {
        match event {
            EventKind::Body(BodyEvent::Wounded { .. }) => self.wounded += 1,
            EventKind::Body(BodyEvent::Severed { .. }) => self.severed += 1,
            EventKind::Body(BodyEvent::Destroyed { .. }) => self.destroyed += 1,
            EventKind::Body(BodyEvent::Died { .. }) => self.died += 1,
            EventKind::Hit { hit, .. } => {
                self.debris_hits += u32::from(hit.source.kind == SourceKind::Debris)
            }
            EventKind::TileDamaged(tile) => {
                self.broken_by_shards += u32::from(tile.source.kind == SourceKind::Shard)
            }
            EventKind::ArmourLost { .. } => self.armour_lost += 1,
            _ => {}
        }
    }
}

#[test]
fn explosions_shots_particles_wounds_and_dismemberment_allocate_nothing() {
    for level in SimdLevel::available() {
        let mut world = World::new(&Settings::default().with_shard_capacity(600)).unwrap();
        world.set_simd_level(level).unwrap();
        world.fill(TileRect::between([0, 0], [255, 7]), "concrete").unwrap();
        world.fill(TileRect::between([0, 20], [255, 26]), "sand").unwrap();
        world.fill(TileRect::between([100, 8], [110, 9]), "water").unwrap();
        let door = Geometry::Box { centre: [60.0, 10.0], size: [0.2, 4.0], angle: 0.0 };
        world.add_shape(ShapeDef::new(door).material("plank")).unwrap();
        let presets = ["classic", "human"].map(|preset| Creature::preset(preset).unwrap());
        let people: Vec<BodyId> = (0..80)
            .map(|index| world.spawn(&presets[index % 2], [0.0, 8.0], BodyDef::new()).unwrap())
            .collect();
        for person in &people {
            world.wear(*person, "helmet").unwrap();
            world
                .add_effect(
                    world.bodies().unwrap().find_part(*person, "torso").unwrap(),
                    "poison",
                    [0.0; 4],
                )
                .unwrap();
        }
        let (mut seen, mut instances) = (EventCounts::default(), Vec::with_capacity(600));
        let (rifle, mut particles) = (world.weapon("rifle").unwrap(), Vec::with_capacity(32_768));
        world.step();

        let counted = measure(|| {
            for tick in 0..3600_u32 {
                for (index, person) in (0..).zip(&people) {
                    world
                        .move_body(
                            *person,
                            [(index as f32 * 3.0 + tick as f32 * 0.03) % 250.0, 8.0],
                        )
                        .unwrap();
                }
                if tick % 60 == 0 {
                    let kind = ["mine", "dynamite", "turret", "gravbag"][tick as usize / 60 % 4];
                    world.explode(Explosion::new(kind, [(tick * 7 % 250) as f32, 8.5])).unwrap();
                    world.scatter(Scatter::new([(tick * 11 % 250) as f32, 9.0], 40, 2.0)).unwrap();
                }
                if tick % 7 == 0 {
                    let (person, posture) =
                        (people[tick as usize % 80], Posture::ALL[tick as usize % 4]);
                    let feet = world.body_position(person).unwrap();
                    world
                        .pose_body(person, Pose::new(feet).facing(tick as f32).posture(posture))
                        .unwrap();
                    let sweep = Sweep::ray([feet[0] + 2.0, 10.0], [feet[0] - 2.0, 8.2]);
                    if let Some(hit) = world.cast_shapes(sweep).unwrap()
                        && let Some(part) = world.part_of(hit.shape)
                    {
                        let knife = world.blow("knife").unwrap();
                        world.strike_at(part, knife, hit.point, [-1.0, 0.0]).unwrap();
                    }
                }
                if tick % 20 == 0 {
                    let shot = Shot::new(rifle, [(tick * 13 % 250) as f32, 15.0], [0.3, -1.0]);
                    world.shoot(shot.as_metal(true)).unwrap();
                }
                if tick % 9 == 0 {
                    let (person, cartridge) = (people[tick as usize % 80], ["rifle", "buckshot"]);
                    let [x, y] = world.body_position(person).unwrap();
                    let shot = ProjectileDef::new(
                        cartridge[tick as usize % 2],
                        [x, y + 1.0],
                        [1.0, -0.05],
                    );
                    world.fire_as(person, shot).unwrap();
                }
                if tick % 200 == 0 {
                    let stick = Explosion::new("mine", [(tick % 190) as f32, 14.0]);
                    world.throw(Throw::new(stick, [20.0, 0.0])).unwrap();
                }
                world.advance(1.0 / 60.0).unwrap();
                world.particle_instances(ParticlePool::Lit, &mut particles);
                world.events().iter().for_each(|event| seen.add(&event.kind));
                world.clear_events();
                world.shard_instances(&mut instances);
            }
            world.hash();
        });
        assert_eq!(counted.count_total, 0, "on {level:?}");
        let EventCounts {
            wounded,
            severed,
            destroyed,
            died,
            debris_hits,
            broken_by_shards,
            armour_lost,
        } = seen;
        assert!(
            [wounded, severed, destroyed, died, debris_hits, broken_by_shards, armour_lost]
                .iter()
                .all(|count| *count > 5),
            "{seen:?}"
        );
        assert!(world.shard_counts().evicted > 0 && particles.len() > 100);
    }
}

#[test]
fn a_shard_takes_at_most_96_bytes() {
    let bytes = |capacity| {
        let settings = Settings::default().with_shard_capacity(capacity);
        measure(|| drop(World::new(&settings).unwrap())).bytes_total
    };
    assert!(bytes(100_000) - bytes(0) <= 96 * 100_000);
}

#[test]
fn a_map_past_the_limit_is_refused_before_any_large_allocation() {
    let mut world = World::new(&Settings::default()).unwrap();
    assert!(measure(|| assert!(world.new_map(8193, 8192).is_err())).bytes_total < 4096);
}

#[test]
fn a_particle_takes_at_most_96_bytes() {
    let bytes = |capacity: u32| {
        let settings = Settings::from_toml(format!("particles.lit_capacity = {capacity}")).unwrap();
        measure(|| drop(World::new(&settings).unwrap())).bytes_total
    };
    assert!(bytes(100_000) - bytes(0) <= 96 * 100_000);
}

#[test]
fn a_rollback_allocates_nothing() {
    let mut world = World::new(&Settings::default().with_shard_capacity(600)).unwrap();
    world.fill(TileRect::between([0, 0], [255, 7]), "dirt").unwrap();
    for (x, preset) in (0..20).zip(["classic", "human"].into_iter().cycle()) {
        let body = world
            .spawn(&Creature::preset(preset).unwrap(), [x as f32 * 5.0, 8.0], BodyDef::new())
            .unwrap();
        world.wear(body, "vest").unwrap();
    }
    let mut snapshot = world.snapshot().unwrap();
    world.step();
    let counted = measure(|| {
        for round in 0..40 {
            world.snapshot_into(&mut snapshot).unwrap();
            let hashes = [(); 2].map(|()| {
                world.restore(&snapshot).unwrap();
                world.explode(Explosion::new("mine", [round as f32 * 2.5, 8.5])).unwrap();
                (0..30).for_each(|_| world.step());
                world.clear_events();
                world.hash()
            });
            assert_eq!(hashes[0], hashes[1]);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(world.bodies().unwrap().loose_parts().count() > 0);
}

#[test]
fn a_console_line_allocates_no_more_in_a_larger_world() {
    let lines = [
        "examine b7",
        "expect b7.hand_left state = loose",
        "expect b7 killer = b8",
        "examine spare7",
        "wound b7.torso cut by b8",
        "shrapnel_guninfo all b7",
        "shrapnel_status",
        "spawn one_more 9,9",
        "spawnpart another human.head 9,9",
        "despawn b9 pieces",
        "examine nobody",
        "examine torso",
    ];
    let allocations = |count: u32| {
        let pools =
            "bodies = { capacity = 2000, part_capacity = 40000 }\nhits.shape_capacity = 40000";
        let mut world = World::new(&Settings::from_toml(pools).unwrap()).unwrap();
        let mut console = console::Console::new();
        let mut run = |text: &str| {
            let script = console::Script::parse(&world, text, |_| unreachable!())?;
            let done = script
                .commands()
                .iter()
                .try_for_each(|each| console.run(&mut world, each).map(drop));
            world.clear_events();
            done
        };
        let person = |n| {
            format!("spawn b{n}\ndetachbodypart b{n}.arm_left\nspawnpart spare{n} human.head\n")
        };
        run(&String::from_iter((0..count).map(person))).unwrap();
        lines.map(|line| {
            let is_valid = !matches!(line, "examine nobody" | "examine torso");
            measure(|| assert_eq!(run(line).is_ok(), is_valid, "{line}")).bytes_total
        })
    };
    for ((line, small), large) in lines.into_iter().zip(allocations(600)).zip(allocations(1800)) {
        assert!(large <= small + small / 50, "`{line}` takes {small} bytes, and then {large}");
    }
}

#[test]
fn grenades_bullets_and_wounds_in_3d_allocate_nothing() {
    let mut world = World::new(&Settings::default().with_shard_capacity(4000)).unwrap();
    world.new_level(VoxelGrid::new([96, 16, 96])).unwrap();
    world.fill_voxels(VoxelBox::between([0, 0, 0], [95, 3, 95]), "dirt").unwrap();
    world.fill_voxels(VoxelBox::between([40, 4, 0], [40, 15, 95]), "glass").unwrap();
    let corners = [[0., 4., 0.], [0., 4., 48.], [48., 4., 0.]];
    world.add_mesh(&Mesh::new(&corners, &[[0, 1, 2]], "plank").unwrap()).unwrap();
    let human = Creature::preset("human").unwrap();
    let people = Vec::from_iter((0..16).map(|index| {
        world.spawn_3d(&human, [8.0, 1.0, 4.0 + index as f32], BodyDef::new()).unwrap()
    }));
    let (mut seen, mut instances) = (EventCounts::default(), Vec::with_capacity(4000));
    world.step();

    let counted = measure(|| {
        for tick in 0..600_u32 {
            let along = 4.0 + (tick % 17) as f32;
            world.move_body_3d(people[tick as usize % 16], [8.0, 1.0, along]).unwrap();
            if tick % 60 == 0 {
                let kind = ["grenade", "mine", "claymore"][tick as usize / 60 % 3];
                world
                    .throw(
                        Throw::new_3d(Explosion::new_3d(kind, [6.0, 2.0, along]), [1.0, 0.0, 0.0])
                            .fuse_s(0.5),
                    )
                    .unwrap();
            }
            world
                .fire(ProjectileDef::new_3d("pistol_9mm", [20.0, 2.2, along], [-1.0, 0.0, 0.0]))
                .unwrap();
            world.step();
            world.shard_instances_3d(&mut instances);
            world.events().iter().for_each(|event| seen.add(&event.kind));
            world.clear_events();
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(seen.wounded > 50 && !instances.is_empty(), "{seen:?}");
}

#[test]
fn keeping_a_history_and_shooting_into_it_allocate_nothing() {
    let mut world = World::new(&Settings::default()).unwrap();
    world.set_history_s(0.5).unwrap();
    let human = Creature::preset("human").unwrap();
    let people = [30.0, 40.0, 50.0].map(|x| world.spawn(&human, [x, 8.0], BodyDef::new()).unwrap());
    let mut hits = 0;
    let counted = measure(|| {
        for tick in 0..90 {
            world.move_body(people[0], [30.0 + tick as f32 / 30.0, 8.0]).unwrap();
            if tick % 20 == 19 {
                world.begin_lag_compensation(f64::from(tick) - 10.5).unwrap();
                world.fire(ProjectileDef::new("rifle", [20.0, 10.5], [1.0, 0.0])).unwrap();
            }
            world.step();
            hits +=
                world.events().iter().filter(|it| matches!(it.kind, EventKind::Hit { .. })).count();
            world.clear_events();
        }
    });
    assert!(hits >= 4);
    assert_eq!(counted.count_total, 0);
}

#[test]
fn following_a_skeleton_allocates_only_the_first_time() {
    for is_3d in [false, true] {
        let (mut world, human) =
            (World::new(&Settings::default()).unwrap(), Creature::preset("human").unwrap());
        let body = match is_3d {
            true => {
                world.new_level(VoxelGrid::default()).unwrap();
                world.spawn_3d(&human, [0.0; 3], BodyDef::new()).unwrap()
            }
            false => world.spawn(&human, [9.0; 2], BodyDef::new()).unwrap(),
        };
        let arm = world.bodies().unwrap().find_part(body, "arm_right").unwrap();
        let mut frame = |tip: f32| {
            let flat = [BonePose::new(arm, [0.2, 1.4], 0.0).towards([0.7, tip])];
            let solid = [BonePose3d::new(arm, [0.2, 1.4, 0.0], [0.0, 0.0, 0.0, 1.0])
                .towards([0.7, tip, 0.0])];
            match is_3d {
                true => world.pose_skeleton_3d(body, Pose3d::new([0.0; 3]), &solid).unwrap(),
                false => world.pose_skeleton(body, Pose::new([9.0; 2]), &flat).unwrap(),
            }
            world.step();
        };
        frame(1.0);
        assert_eq!(measure(|| (0..60).for_each(|tick| frame(tick as f32 / 30.0))).count_total, 0);
    }
}
