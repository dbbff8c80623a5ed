/* Calls the functions for blows, poses and blame, well and badly. It prints the hash after a fixed fight. */
#include "check.h"

#define BLOW(...) (&(WlBlow){.size = sizeof(WlBlow), __VA_ARGS__})
#define AIM(...) (&(WlAim){.size = sizeof(WlAim), __VA_ARGS__})
#define POSE(...) (&(WlPose){.size = sizeof(WlPose), __VA_ARGS__})
#define PISTOL .mass_g = 8, .speed_mps = 350, .width_mm = 9

static uint64_t spawn(WlBodies *bodies, float x) {
  uint64_t body;
  OK(wl_bodies_spawn(bodies, &(WlBodyDef){sizeof(WlBodyDef), .feet = {x, 0}}, &body));
  return body;
}

static WlPart state_of(WlBodies *bodies, uint64_t body, uint64_t part) {
  WlArray parts;
  size_t i = 0;
  OK(wl_bodies_parts(bodies, body, &parts));
  while (i < parts.count && WL_AT(WlPart, parts, i)->id != part) i++;
  CHECK(i < parts.count);
  return *WL_AT(WlPart, parts, i);
}

static void strikes(WlBodies *bodies) {
  uint64_t body = spawn(bodies, 0), torso = part_of(bodies, body, "torso"), before, after;
  WlTrack traced = {.size = sizeof traced}, track = traced;
  WlBlow *rifle = BLOW(.mass_g = 9.5f, .speed_mps = 800, .width_mm = 7.62f, .weapon = "carbine", .attack = {7, 8, 0});
  WlAim *chest = AIM(.flags = WL_AIM_FLAGS_LINE, .point = {0.09f, 1.35f, -1}, .direction = {0, 0, 2});
  WlArray list;
  OK(wl_bodies_hash(bodies, &before));
  OK(wl_bodies_trace(bodies, torso, rifle, chest, &traced));
  OK(wl_bodies_hash(bodies, &after));
  OK(wl_bodies_strike(bodies, torso, rifle, chest, &track));
  CHECK(before == after && !memcmp(&traced, &track, sizeof track));
  CHECK(!strncmp(track.path.text, "torso ", 6) && strstr(track.path.text, "lung_right") && IS(track.stopped_by, ""));
  CHECK(track.exit && track.exit_speed_mps > 0 && track.exit_speed_mps < 800 && track.exit_energy_j > 0);
  CHECK(fabsf(track.entry.y - 1.35f) < 0.001f && track.entry.z < 0 && track.direction.z == 1);

  OK(wl_bodies_events(bodies, &list));
  const WlEvent *event = first(list, WL_EVENT_KIND_TRACK);
  CHECK(IS(event->path, track.path.text) && event->length_m == track.length_m && event->energy_j == track.energy_j);
  CHECK(event->part == torso && (event->flags & WL_EVENT_FLAGS_EXIT) && event->source.tag == 8 && IS(event->source.weapon, "carbine"));

  int ways_in = 0, ways_out = 0;
  OK(wl_bodies_wounds(bodies, torso, &list));
  for (size_t i = 0; i < list.count; i++) {
    const WlWound *wound = WL_AT(WlWound, list, i);
    ways_in += wound->flags == WL_WOUND_FLAGS_PLACED && wound->place.z < 0;
    ways_out += wound->flags == (WL_WOUND_FLAGS_PLACED | WL_WOUND_FLAGS_EXIT) && wound->place.z > 0;
  }
  CHECK(ways_in > 0 && ways_out == 1);

  OK(wl_bodies_tracks(bodies, body, &list));
  const WlTrackInfo *kept = WL_AT(WlTrackInfo, list, 0);
  CHECK(list.count == 1 && kept->end == WL_TRACK_END_EXITED && kept->source.instigator == 7 && kept->energy_j == track.energy_j);
  CHECK(strstr(kept->text, "crossed the right lung") && kept->line_count == 1 && kept->lines[0].start.z < kept->lines[0].end.z);

  int in_liver = 0;
  OK(wl_bodies_strike(bodies, torso, BLOW(.preset = "knife"), AIM(.structure = "liver"), NULL));
  OK(wl_bodies_wounds(bodies, torso, &list));
  for (size_t i = 0; i < list.count; i++) in_liver += IS(WL_AT(WlWound, list, i)->structure, "liver");
  CHECK(in_liver == 1);
  OK(wl_bodies_strike(bodies, torso, BLOW(PISTOL), AIM(.side = WL_SIDE_BACK, .structure = "spine"), NULL));
  OK(wl_bodies_events(bodies, &list));
  int spinal = 0;
  for (size_t i = 0; i < list.count; i++) {
    event = WL_AT(WlEvent, list, i);
    spinal += event->kind == WL_EVENT_KIND_WOUND_OPENED && event->detail == WL_WOUND_KIND_SPINAL;
  }
  CHECK(spinal == 1);

  int hearts = 0;
  OK(wl_bodies_solids(bodies, body, &list));
  for (size_t i = 0; i < list.count; i++) {
    const WlSolid *solid = WL_AT(WlSolid, list, i);
    hearts += IS(solid->name, "heart") && IS(solid->part, "torso") && solid->kind == WL_SOLID_KIND_ORGAN && solid->a.y > 1 && solid->radii.x > 0;
  }
  CHECK(hearts == 1 && WL_AT(WlSolid, list, 0)->kind == WL_SOLID_KIND_PART);
}

static void armour(WlBodies *bodies) {
  uint64_t body = spawn(bodies, 0), torso = part_of(bodies, body, "torso");
  WlTrack track = {.size = sizeof track};
  uint32_t found;
  OK(wl_bodies_wear(bodies, body, "vest"));
  WlPart fresh = state_of(bodies, body, torso);
  OK(wl_bodies_strike(bodies, torso, BLOW(PISTOL), NULL, &track));
  CHECK(IS(fresh.armour, "vest") && IS(track.stopped_by, "vest") && IS(track.path, "torso") && !track.exit);
  CHECK(track.absorbed > 0 && state_of(bodies, body, torso).armour_durability < fresh.armour_durability);
  OK(wl_bodies_take_off(bodies, body, "vest", &found));
  CHECK(found && !state_of(bodies, body, torso).armour_durability);
  OK(wl_bodies_take_off(bodies, body, "vest", &found));
  CHECK(!found);
}

static void blame(WlBodies *bodies, WlWorld *world) {
  uint64_t people[6], torsos[6], downed_by[6] = {0};
  WlVitals vitals = {.size = sizeof vitals};
  WlArray list;
  uint32_t found;
  for (int i = 0; i < 6; i++) people[i] = spawn(bodies, 0), torsos[i] = part_of(bodies, people[i], "torso");
  OK(wl_bodies_sever_by(bodies, part_of(bodies, people[0], "head"), (WlAttack){10, 0, 0}));
  OK(wl_bodies_destroy_by(bodies, part_of(bodies, people[1], "brain"), (WlAttack){11, 0, 0}));
  OK(wl_bodies_kill_by(bodies, people[2], (WlAttack){12, 0, 0}));
  OK(wl_bodies_set_air_by(bodies, people[3], WL_AIR_VACUUM, 0, (WlAttack){13, 0, 0}));
  for (int dose = 0; dose < 9; dose++) OK(wl_bodies_dose_by(bodies, torsos[4], "painkiller", (WlAttack){14, 0, 0}));
  OK(wl_bodies_add_effect_by(bodies, torsos[5], "burning", (WlAttack){15, 0, 0}));
  for (int step = 0; step < 2400; step++) OK(world ? wl_world_advance(world, 0.25, NULL) : wl_bodies_advance(bodies, 0.25));
  OK(wl_bodies_events(bodies, &list));
  for (size_t i = 0; i < list.count; i++) {
    const WlEvent *event = WL_AT(WlEvent, list, i);
    for (int each = 0; each < 6; each++) {
      if (event->kind == WL_EVENT_KIND_DOWNED && event->body == people[each]) downed_by[each] = event->source.instigator;
    }
  }
  for (int i = 0; i < 5; i++) CHECK(downed_by[i] == 10u + i);
  OK(wl_bodies_wounds(bodies, torsos[5], &list));
  CHECK(list.count > 0 && WL_AT(WlWound, list, 0)->source.instigator == 15);
  OK(wl_bodies_add_effect_by(bodies, torsos[5], "burning", (WlAttack){15, 0, 0}));
  OK(wl_bodies_remove_effect(bodies, torsos[5], "burning", &found));
  OK(wl_bodies_vitals(bodies, people[0], &vitals));
  CHECK(found && (vitals.flags & WL_BODY_FLAGS_DOWNED));

  OK(wl_bodies_loose_parts(bodies, &list));
  size_t loose = list.count;
  OK(wl_bodies_despawn_with_pieces(bodies, people[0]));
  OK(wl_bodies_loose_parts(bodies, &list));
  CHECK(list.count < loose);
}

static void poses(WlBodies *bodies) {
  uint64_t body = spawn(bodies, 0), head = part_of(bodies, body, "head"), hand = part_of(bodies, body, "hand_left");
  WlArray loose;
  float facing, standing = state_of(bodies, body, head).geometry.a.y;
  uint32_t posture;
  OK(wl_bodies_facing(bodies, body, &facing));
  CHECK(facing == 90);
  OK(wl_bodies_pose_body(bodies, body, POSE(.feet = {20, 0}, .facing = 180, .posture = WL_POSTURE_PRONE)));
  WlVec2 lying = state_of(bodies, body, head).geometry.a;
  CHECK(lying.x < 20 && lying.y < standing / 2);
  WlPartPose raised = {head, {1, 2}, 0};
  OK(wl_bodies_pose_body(bodies, body, POSE(WL_POSE_FLAGS_KEEP_FACING | WL_POSE_FLAGS_KEEP_POSTURE, {30, 0}, .parts = &raised, .part_count = 1)));
  OK(wl_bodies_facing(bodies, body, &facing));
  OK(wl_bodies_posture(bodies, body, &posture));
  CHECK(facing == 180 && posture == WL_POSTURE_PRONE && state_of(bodies, body, head).geometry.a.x == 31);
  WlBonePose neck = {.part = head, .joint = {1, 2}, .has_tip = 1, .towards = {3, 2}};
  OK(wl_bodies_pose_skeleton(bodies, body, POSE(WL_POSE_FLAGS_KEEP_FACING | WL_POSE_FLAGS_KEEP_POSTURE, {30, 0}), &neck, 1));
  CHECK(state_of(bodies, body, head).geometry.a.x == 32);
  FAILS(wl_bodies_place_part(bodies, hand, (WlVec2){5, 6}, (WlVec2){0, 0}), NOT_APPLICABLE, "not loose");
  OK(wl_bodies_sever(bodies, hand));
  OK(wl_bodies_place_part(bodies, hand, (WlVec2){5, 6}, (WlVec2){1, 0}));
  OK(wl_bodies_loose_parts(bodies, &loose));
  CHECK(loose.count == 1 && fabsf(WL_AT(WlPart, loose, 0)->geometry.a.x - 5) < 1);
  OK(wl_bodies_despawn_with_pieces(bodies, body));
}

/* The same calls serve a pool without a world, a world without ballistics, and a whole world. */
static void everywhere(void) {
  WlBodies *alone;
  float facing;
  OK(wl_bodies_new(context, NULL, 0, &alone));
  strikes(alone);
  armour(alone);
  blame(alone, NULL);
  FAILS(wl_bodies_facing(alone, spawn(alone, 0), &facing), NOT_APPLICABLE, "no world");
  wl_bodies_free(alone);
  for (int ballistics = 0; ballistics < 2; ballistics++) {
    WlWorld *world = world_of(ballistics ? "terrain = { width = 64, height = 32 }" : "world.ballistics = false");
    poses(wl_world_bodies(world));
    strikes(wl_world_bodies(world));
    armour(wl_world_bodies(world));
    if (!ballistics) blame(wl_world_bodies(world), world);
    wl_world_free(world);
  }
}

static void melee(void) {
  WlWorld *world = world_of("terrain = { width = 64, height = 32 }");
  WlBodies *bodies = wl_world_bodies(world);
  uint64_t attacker = spawn(bodies, 10), victim = spawn(bodies, 14), head = part_of(bodies, victim, "head"), shape;
  float y = state_of(bodies, victim, head).geometry.a.y;
  WlSweep sweep = {sizeof sweep, {WL_GEOMETRY_KIND_CIRCLE, {8, y}, {0, 0}, 0, 0}, .offset = {12, 0}};
  WlShapeHit hit = {.size = sizeof hit};
  WlTrack track = {.size = sizeof track};
  OK(wl_world_cast_shapes(world, &sweep, &hit));
  CHECK(hit.body == attacker);
  sweep.attacker = attacker;
  OK(wl_world_cast_shapes(world, &sweep, &hit));
  CHECK(hit.part == head && hit.body == victim && hit.normal.x < -0.99f && fabsf(8 + 12 * hit.fraction - hit.point.x) < 0.01f);
  OK(wl_bodies_strike_at(bodies, hit.part, BLOW(.preset = "rifle"), hit.point, sweep.offset, &track));
  CHECK(strstr(track.path.text, "brain") != NULL);

  WlShapeDef crate = {sizeof crate, {WL_GEOMETRY_KIND_BOX, {14, 20}, {1, 1}, 0, 0}, .group = 3, .mask = 4};
  OK(wl_world_add_shape(world, &crate, &shape));
  sweep = (WlSweep){sizeof sweep, {WL_GEOMETRY_KIND_CAPSULE, {8, 20}, {8, 22}, 0.1f, 0}, .offset = {12, 0}};
  OK(wl_world_cast_shapes(world, &sweep, &hit));
  CHECK(hit.shape == shape && !hit.part && !hit.body);
  sweep.spares = 4;
  OK(wl_world_cast_shapes(world, &sweep, &hit));
  CHECK(!hit.shape && hit.size == sizeof hit);
  sweep.spares = 0, sweep.skip_group = 3;
  OK(wl_world_cast_shapes(world, &sweep, &hit));
  CHECK(!hit.shape);
  sweep.offset.x = NAN;
  FAILS(wl_world_cast_shapes(world, &sweep, &hit), NOT_FINITE, "offset");
  wl_world_free(world);
}

static void on_a_client(void) {
  WlWorld *world = world_of("world.ballistics = false");
  WlBodies *bodies = wl_world_bodies(world);
  WlServer *server;
  WlClient *client;
  WlArray list, own;
  uint64_t id, body = spawn(bodies, 0), torso = part_of(bodies, body, "torso");
  uint8_t packet[1200];
  size_t length;
  float facing;
  uint32_t posture;
  OK(wl_bodies_wear(bodies, body, "vest"));
  OK(wl_bodies_strike(bodies, torso, BLOW(.preset = "pistol"), NULL, NULL));
  OK(wl_bodies_pose_body(bodies, body, POSE(.facing = 45, .posture = WL_POSTURE_CROUCHING)));
  OK(wl_server_new(world, NULL, &server));
  OK(wl_client_new(context, &(WlClientDef){sizeof(WlClientDef), .flags = WL_CLIENT_FLAGS_ADOPT_SETTINGS}, &client));
  OK(wl_server_connect(server, &id));
  for (int frame = 0; frame < 30; frame++) {
    OK(wl_world_step(world));
    OK(wl_server_update(server, frame / 60.0, &list));
    if (list.count) OK(wl_server_admit(server, id, WL_ROLE_PLAYER));
    while (wl_server_transmit(server, id, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_client_receive(client, packet, length));
    while (wl_client_transmit(client, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_server_receive(server, id, packet, length));
    OK(wl_client_update(client, frame / 60.0, &list));
  }
  WlBodies *seen = wl_world_bodies(wl_client_world(client));
  OK(wl_bodies_facing(seen, body, &facing));
  OK(wl_bodies_posture(seen, body, &posture));
  WlPart worn = state_of(seen, body, torso);
  CHECK(facing == 45 && posture == WL_POSTURE_CROUCHING && IS(worn.armour, "vest"));
  OK(wl_bodies_tracks(seen, body, &list));
  CHECK(list.count == 1 && WL_AT(WlTrackInfo, list, 0)->end == WL_TRACK_END_STOPPED && IS(WL_AT(WlTrackInfo, list, 0)->stopped_by, "vest"));
  OK(wl_bodies_solids(seen, body, &list));
  OK(wl_bodies_solids(bodies, body, &own));
  CHECK(list.count == own.count && !memcmp(list.data, own.data, own.count * own.stride));
  FAILS(wl_bodies_strike(seen, torso, BLOW(PISTOL), NULL, NULL), NOT_APPLICABLE, "client");
  wl_client_free(client);
  wl_server_free(server);
  wl_world_free(world);
}

static void bad_input(void) {
  WlWorld *world = world_of("world.ballistics = false");
  WlBodies *bodies = wl_world_bodies(world);
  uint64_t body = spawn(bodies, 0), torso = part_of(bodies, body, "torso"), other = part_of(bodies, spawn(bodies, 9), "head");
  uint64_t before = hash_of(world);
  WlVec2 zero = {0, 0};
  FAILS(wl_bodies_strike(bodies, torso, NULL, NULL, NULL), NULL_POINTER, "`blow` is null");
  FAILS(wl_bodies_strike(bodies, 0, BLOW(PISTOL), NULL, NULL), STALE_ID, "part");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(PISTOL), NULL, &(WlTrack){0}), BAD_ARGUMENT, "sizeof");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(.preset = "knive"), NULL, NULL), UNKNOWN_NAME, "did you mean `knife`");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(.preset = "knife", .points = 3), NULL, NULL), BAD_ARGUMENT, "either");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(PISTOL, .kind = WL_BLOW_KIND_CLUB), NULL, NULL), BAD_ARGUMENT, "either");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(.kind = 99), NULL, NULL), BAD_ARGUMENT, "WlBlowKind");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(.points = NAN), NULL, NULL), NOT_FINITE, "points");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(.mass_g = 8, .speed_mps = 350), NULL, NULL), OUT_OF_RANGE, "width");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(WL_BLOW_KIND_FALL, .mass_g = 7e4f, .speed_mps = -9), NULL, NULL), OUT_OF_RANGE, "speed");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(PISTOL, .heat = 2), NULL, NULL), OUT_OF_RANGE, "heat");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(PISTOL), AIM(.flags = WL_AIM_FLAGS_LINE), NULL), OUT_OF_RANGE, "direction");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(PISTOL), AIM(.direction = {0, 0, 1}), NULL), BAD_ARGUMENT, "WL_AIM_FLAGS_LINE");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(PISTOL), AIM(.side = 6), NULL), BAD_ARGUMENT, "WlSide");
  FAILS(wl_bodies_strike(bodies, torso, BLOW(PISTOL), AIM(.structure = "spleen"), NULL), UNKNOWN_NAME, "spleen");
  FAILS(wl_bodies_trace(bodies, torso, BLOW(PISTOL), NULL, NULL), NULL_POINTER, "`track` is null");
  FAILS(wl_bodies_strike_at(bodies, torso, BLOW(PISTOL), zero, zero, NULL), OUT_OF_RANGE, "direction");
  FAILS(wl_bodies_pose_body(bodies, body, POSE(.feet = {1, 1}, .facing = NAN)), NOT_FINITE, "facing");
  FAILS(wl_bodies_pose_body(bodies, body, POSE(.posture = 4)), BAD_ARGUMENT, "WlPosture");
  FAILS(wl_bodies_pose_body(bodies, body, POSE(.flags = 4)), BAD_ARGUMENT, "flags");
  FAILS(wl_bodies_pose_body(bodies, body, POSE(.part_count = 1)), NULL_POINTER, "`parts` is null");
  FAILS(wl_bodies_pose_body(bodies, body, POSE(.parts = &(WlPartPose){other, {0, 0}, 0}, .part_count = 1)), NOT_APPLICABLE, "not in the body");
  FAILS(wl_bodies_add_effect_by(bodies, torso, "glitter", (WlAttack){1, 0, 0}), UNKNOWN_NAME, "glitter");
  FAILS(wl_bodies_dose_by(bodies, torso, "tea", (WlAttack){1, 0, 0}), UNKNOWN_NAME, "tea");
  WlSweep ray = {sizeof ray, {WL_GEOMETRY_KIND_CIRCLE, {0, 0}, {0, 0}, 0, 0}, .offset = {1, 0}};
  FAILS(wl_world_cast_shapes(world, &ray, &(WlShapeHit){.size = sizeof(WlShapeHit)}), UNAVAILABLE, "ballistics");
  CHECK(hash_of(world) == before);
  wl_world_free(world);
}

/* `from_c.rs` makes the same calls in Rust. */
static void fight(void) {
  WlWorld *world = world_of("world.ballistics = false");
  WlBodies *bodies = wl_world_bodies(world);
  uint64_t body = spawn(bodies, 0), torso = part_of(bodies, body, "torso");
  uint64_t arm = part_of(bodies, body, "arm_left"), leg = part_of(bodies, body, "leg_left");
  OK(wl_bodies_pose_body(bodies, body, POSE(0, {3, 4}, 30, WL_POSTURE_CROUCHING, &(WlPartPose){arm, {0.5f, 3}, 1}, 1)));
  OK(wl_bodies_strike(bodies, torso, BLOW(.preset = "knife", .attack = {7, 8, 0}), AIM(.side = WL_SIDE_BACK, .structure = "kidneys"), NULL));
  WlBlow *hot = BLOW(WL_BLOW_KIND_FRAGMENT, .mass_g = 2, .speed_mps = 600, .width_mm = 5, .heat = 0.5f, .weapon = "grenade");
  OK(wl_bodies_strike(bodies, torso, hot, AIM(WL_AIM_FLAGS_LINE, .point = {0.1f, 1.3f, -1}, .direction = {0, 0.1f, 1}), NULL));
  OK(wl_bodies_strike(bodies, arm, BLOW(WL_BLOW_KIND_CLUB, .points = 9, .depth_m = 0.1f, .width_mm = 50), NULL, NULL));
  OK(wl_bodies_strike(bodies, leg, BLOW(WL_BLOW_KIND_FALL, .mass_g = 4e4f, .speed_mps = 9), AIM(.side = WL_SIDE_BELOW), NULL));
  OK(wl_bodies_strike(bodies, leg, BLOW(WL_BLOW_KIND_BLAST, .points = 1, .distance_m = 0.3f), NULL, NULL));
  OK(wl_bodies_strike_at(bodies, torso, BLOW(PISTOL), (WlVec2){3, 5.5f}, (WlVec2){1, 0}, NULL));
  printf("hash %016" PRIx64 "\n", hash_of(world));
  wl_world_free(world);
}

int main(void) {
  context = wl_context_new();
  CHECK(wl_abi_version() >= 2);
  everywhere();
  melee();
  on_a_client();
  bad_input();
  fight();
  wl_context_free(context);
}
