/* Calls the functions for maps, shards, rollback, replays and servers, well and badly. It prints the hash after a fixed case. */
#include "check.h"

#define FILE_OF(path, text) {path, (const uint8_t *)text, sizeof text - 1}
#define SHOT(...) (&(WlShot){.size = sizeof(WlShot), .weapon = {.preset = "rifle"}, .direction = {0, -1}, __VA_ARGS__})

static WlWorld *field(void) {
  WlWorld *world = world_of("terrain = { width = 64, height = 32 }");
  OK(wl_world_fill(world, (WlRect){0, 0, 64, 8}, "dirt"));
  return world;
}

static uint64_t spawn(WlWorld *world, const char *name, float x) {
  uint64_t body;
  OK(wl_bodies_spawn(wl_world_bodies(world), &(WlBodyDef){sizeof(WlBodyDef), {x, 8}, .name = name}, &body));
  return body;
}

static void explode(WlWorld *world, int ticks) {
  OK(wl_world_explode(world, &(WlExplosion){sizeof(WlExplosion), .kind = "mine", .origin = {24, 8.5f}}));
  while (ticks--) OK(wl_world_step(world));
}

static WlWorldInfo info_of(WlWorld *world) {
  WlWorldInfo info = {.size = sizeof info};
  OK(wl_world_info(world, &info));
  return info;
}

static void maps_and_settings(void) {
  WlWorld *world = world_of("world.seed = 9");
  WlFile files[] = {
      FILE_OF("maps/a.tmx", "<map version='1.10' orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
                            "<tileset firstgid='1' source='../t.tsx'/><layer id='1' name='l' width='2' height='1'><data encoding='csv'>0,1</data></layer>"
                            "<objectgroup id='2'><object id='1' name='door' x='4' y='4'><point/></object></objectgroup></map>"),
      FILE_OF("t.tsx", "<tileset name='t' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
                       "<tile id='0'><properties><property name='material' value='rock'/></properties></tile></tileset>")};
  WlWeaponInfo rifle = {.size = sizeof rifle};
  WlArray list;
  WlRect tile;
  const char *toml;
  uint64_t before = hash_of(world);
  CHECK(wl_world_load_map(world, "maps/a.tmx", files, 1) != WL_STATUS_OK && strstr(wl_last_error(context), "t.tsx"));
  FAILS(wl_world_load_map(world, "t.tsx", (WlFile[]){files[1], files[1]}, 2), BAD_ARGUMENT, "twice");
  OK(wl_world_settings(world, &toml));
  WlWorld *twin = world_of(toml);
  CHECK(hash_of(world) == before && hash_of(twin) == before && info_of(twin).seed == 9);

  OK(wl_world_load_map(world, "maps/a.tmx", files, 2));
  OK(wl_world_map_warnings(world, &toml));
  CHECK(!*toml);
  OK(wl_world_places(world, &list));
  CHECK(info_of(world).solid_tiles == 1 && list.count == 1 && IS(WL_AT(WlPlace, list, 0)->name, "door") && WL_AT(WlPlace, list, 0)->point.x == 0.5f);
  OK(wl_world_locate(world, (WlVec2){1.5f, 0.5f}, &tile));
  CHECK(tile.x == 1 && tile.width == 1);
  OK(wl_world_locate(world, (WlVec2){2.5f, 0.5f}, &tile));
  CHECK(tile.width == 0);
  FAILS(wl_world_locate(world, (WlVec2){NAN, 0}, &tile), NOT_FINITE, "point");
  WlFile bare = FILE_OF("bare.tmx", "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'/>");
  OK(wl_world_load_map(twin, "bare.tmx", &bare, 1));
  CHECK(wl_world_map_warnings(twin, &toml) == WL_STATUS_OK && strstr(toml, "no solid tile"));

  for (uint32_t each = 0; each <= WL_NAME_LIST_WEIGHT_CLASSES; each++) CHECK(wl_world_names(world, each, &list) == WL_STATUS_OK && list.count > 1);
  FAILS(wl_world_names(world, 99, &list), BAD_ARGUMENT, "WlNameList");
  OK(wl_world_weapon(world, (WlWeapon){.preset = "rifle"}, &rifle));
  CHECK(IS(rifle.name, "rifle") && rifle.power >= rifle.structure_damage && rifle.structure_damage > 0);
  OK(wl_world_set_temperature(world, -7));
  OK(wl_world_advance(world, info_of(world).max_catch_up_s + 1, NULL));
  CHECK(info_of(world).temperature == -7 && info_of(world).skipped_ticks == 60 && info_of(world).seconds == info_of(world).max_catch_up_s);
  wl_world_free(twin);
  wl_world_free(world);
}

static void shards_and_shots(void) {
  WlWorld *world = field();
  WlShardDef own[] = {{"medium", "stone", {9, 20}, {1, 2}, WL_SHARD_FLAGS_OWN_HEAT | WL_SHARD_FLAGS_OWN_DAMAGE, 0.5f, 2}, {"heavy", .position = {9, 20}}};
  WlAddedShards added = {.size = sizeof added};
  WlParticleCounts particles = {.size = sizeof particles};
  WlShapeDef def = {sizeof def, {WL_GEOMETRY_KIND_CIRCLE, {50, 20}, {0, 0}, 1, 0}, .tag = 1};
  WlShapeInfo info = {.size = sizeof info};
  WlArray list;
  uint64_t shape;
  OK(wl_world_add_shards(world, own, 2, (WlAttack){7, 0, 0}, &added));
  OK(wl_world_shard_details(world, &list));
  const WlShardInfo *stone = WL_AT(WlShardInfo, list, IS(WL_AT(WlShardInfo, list, 1)->material, "stone"));
  CHECK(added.shards == 2 && list.count == 2 && IS(stone->weight_class, "medium") && fabsf(stone->heat - 0.5f) < 0.01f);
  CHECK(stone->state == WL_SHARD_STATE_FLYING && stone->source.burst == added.burst && stone->source.instigator == 7);
  OK(wl_world_add_shape(world, &def, &shape));
  def.tag = 2;
  OK(wl_world_redefine_shape(world, shape, &def));
  OK(wl_world_shape(world, shape, &info));
  CHECK(info.tag == 2 && !info.part);
  OK(wl_world_shoot(world, SHOT(.origin = {30, 20}, .range = 5)));
  OK(wl_world_shoot(world, SHOT(.origin = {31, 9}, .flags = WL_SHOT_FLAGS_NO_RANGE)));
  OK(wl_world_impact(world, SHOT(.origin = {32, 8}, .flags = WL_SHOT_FLAGS_HARMLESS), (WlVec2){0, 1}));
  OK(wl_world_events(world, &list));
  CHECK(first(list, WL_EVENT_KIND_SHOT)->end.y == 15 && info_of(world).flying_shards == 2);
  uint64_t before = hash_of(world);
  printf("hash %016" PRIx64 "\n", before);

  own[1].heat = 1;
  FAILS(wl_world_add_shards(world, own, 2, (WlAttack){0, 0, 0}, NULL), BAD_ARGUMENT, "heat");
  FAILS(wl_world_shoot(world, SHOT(.flags = WL_SHOT_FLAGS_HARMLESS)), BAD_ARGUMENT, "only an impact");
  FAILS(wl_world_shoot(world, SHOT(.flags = WL_SHOT_FLAGS_NO_RANGE, .range = 1)), BAD_ARGUMENT, "both");
  CHECK(hash_of(world) == before);
  OK(wl_world_particle_counts(world, &particles));
  CHECK(particles.live > 0 && particles.capacity > particles.live);
  OK(wl_world_clear_particles(world));
  OK(wl_world_particle_counts(world, &particles));
  CHECK(particles.live == 0);
  wl_world_free(world);
}

static void rollback_and_replays(void) {
  WlWorld *world = field(), *viewer = world_of("");
  WlSnapshot *snapshot;
  WlReplay *replay, *mark;
  WlReplayInfo info = {.size = sizeof info};
  WlArray piece;
  uint64_t tick;
  uint32_t played;
  static uint8_t file[1 << 16];
  spawn(world, "ann", 20);
  uint64_t start = hash_of(world);
  OK(wl_world_snapshot(world, &snapshot));
  explode(world, 70);
  uint64_t end = hash_of(world);
  OK(wl_world_narrate(world, &piece));
  CHECK(!strcmp(WL_AT(WlRecord, piece, 0)->event, "explosion") && strstr(WL_AT(WlRecord, piece, 0)->json, "mine"));
  OK(wl_world_restore(world, snapshot));
  CHECK(hash_of(world) == start && start != end);
  FAILS(wl_world_restore(viewer, snapshot), NOT_APPLICABLE, "other settings");
  FAILS(wl_world_restore(world, NULL), NULL_POINTER, "snapshot");

  OK(wl_world_start_recording(world));
  explode(world, 70);
  OK(wl_world_drain_recording(world, &piece));
  size_t drained = piece.count;
  CHECK(hash_of(world) == end && drained < sizeof file / 2);
  memcpy(file, piece.data, drained);
  OK(wl_world_finish_recording(world, &piece));
  CHECK(piece.count < sizeof file / 2);
  memcpy(file + drained, piece.data, piece.count);

  FAILS(wl_replay_open(viewer, file, 9, &replay), CORRUPT, "");
  OK(wl_replay_open(viewer, file, drained, &replay));
  OK(wl_replay_info(replay, &info));
  CHECK(info.cut_off && info.simulation_version == wl_simulation_version());
  wl_replay_free(replay);
  OK(wl_replay_open(viewer, file, drained + piece.count, &replay));
  OK(wl_replay_step(replay, &played));
  OK(wl_replay_clone(replay, &mark));
  OK(wl_world_snapshot_into(viewer, snapshot));
  OK(wl_snapshot_tick(snapshot, &tick));
  while (played) OK(wl_replay_step(replay, &played));
  OK(wl_replay_info(replay, &info));
  CHECK(tick == 1 && hash_of(viewer) == end && !info.cut_off && !info.divergence);

  /* Rewind, and meddle. */
  OK(wl_world_restore(viewer, snapshot));
  OK(wl_world_fill(viewer, (WlRect){60, 0, 1, 1}, "air"));
  wl_world_free(viewer);
  OK(wl_replay_step(mark, &played));
  OK(wl_replay_info(mark, &info));
  CHECK(played && info.divergence == WL_DIVERGENCE_FLAGS_TERRAIN && info.diverged_tick == 2);
  wl_replay_free(mark);
  wl_replay_free(replay);
  wl_snapshot_free(snapshot);
  wl_world_free(world);
}

typedef struct {
  WlWorld *world;
  WlServer *server;
  WlClient *client;
  uint64_t id;
  int frame;
  /* The latest text of each kind of event, on the server and on the client. */
  char said[2][16][400];
} Link;

static void note(Link *link, int side, WlArray events) {
  for (size_t i = 0; i < events.count; i++) {
    const WlNetEvent *event = WL_AT(WlNetEvent, events, i);
    snprintf(link->said[side][event->kind], 400, "%s", (const char *)event->bytes);
    if (event->kind == WL_NET_EVENT_KIND_HELLO) OK(wl_server_admit(link->server, event->client, WL_ROLE_ADMIN));
  }
}

static size_t bodies_seen_after_a_while(Link *link) {
  uint8_t packet[1200];
  size_t length;
  WlArray list;
  for (int end = link->frame + 20; link->frame < end; link->frame++) {
    OK(wl_world_step(link->world));
    OK(wl_server_update(link->server, link->frame / 60.0, &list));
    note(link, 0, list);
    while (wl_server_transmit(link->server, link->id, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_client_receive(link->client, packet, length));
    while (wl_client_transmit(link->client, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_server_receive(link->server, link->id, packet, length));
    OK(wl_client_update(link->client, link->frame / 60.0, &list));
    note(link, 1, list);
  }
  OK(wl_bodies_list(wl_world_bodies(wl_client_world(link->client)), &list));
  return list.count;
}

static void serving(void) {
  static Link link;
  WlClientInfo info = {.size = sizeof info};
  WlConsole *console;
  WlArray list, own;
  WlName weapon;
  uint64_t found, other;
  double seconds;
  link.world = field();
  WlBodies *real = wl_world_bodies(link.world);
  uint64_t ann = spawn(link.world, "ann", 10), bob = spawn(link.world, "bob", 50), torso = part_of(real, ann, "torso");
  FAILS(wl_server_new(link.world, &(WlServerDef){sizeof(WlServerDef), .timeout_s = -1}, &link.server), OUT_OF_RANGE, "timeout_s");
  FAILS(wl_client_new(context, &(WlClientDef){sizeof(WlClientDef), .delay_s = 2}, &link.client), OUT_OF_RANGE, "delay_s");
  OK(wl_server_new(link.world, &(WlServerDef){sizeof(WlServerDef), WL_SERVER_FLAGS_REPORT_COMMANDS, .max_backlog = 1 << 19, .timeout_s = 0.5, .admin_places = 1}, &link.server));
  uint32_t flags = WL_CLIENT_FLAGS_ADOPT_SETTINGS | WL_CLIENT_FLAGS_REPORT_SETTINGS | WL_CLIENT_FLAGS_NO_DELAY;
  OK(wl_client_new(context, &(WlClientDef){sizeof(WlClientDef), flags, TEXT("shards.capacity = 999"), .timeout_s = 30}, &link.client));
  WlBodies *seen = wl_world_bodies(wl_client_world(link.client));
  OK(wl_server_connect(link.server, &link.id));
  OK(wl_server_connect(link.server, &other));
  OK(wl_server_set_hidden(link.server, link.id, bob, 1));
  OK(wl_bodies_hold(real, ann, "pistol"));
  CHECK(bodies_seen_after_a_while(&link) == 1 && strstr(link.said[1][WL_NET_EVENT_KIND_SETTINGS_DIFFER], "capacity"));
  OK(wl_bodies_find_body(seen, "bob", &found));
  CHECK(found == 0 && !link.said[0][WL_NET_EVENT_KIND_LEFT][0]);

  OK(wl_bodies_held_weapon(seen, ann, &weapon, NULL));
  CHECK(IS(weapon, "pistol"));
  WlStatus (*const lists[])(WlBodies *, uint64_t, WlArray *) = {wl_bodies_part, wl_bodies_subtree, wl_bodies_organs, wl_bodies_layers};
  for (int i = 0; i < 4; i++) CHECK(lists[i](seen, torso, &list) == WL_STATUS_OK && lists[i](real, torso, &own) == WL_STATUS_OK && list.count == own.count && own.count);
  FAILS(wl_bodies_layers(seen, part_of(real, bob, "head"), &list), STALE_ID, "sees no such part");

  OK(wl_server_set_all_hidden(link.server, link.id, 1));
  spawn(link.world, "cat", 40);
  CHECK(bodies_seen_after_a_while(&link) == 0);
  /* The other connection never said hello, and has run into the timeout. */
  FAILS(wl_server_set_all_hidden(link.server, other, 1), STALE_ID, "has gone");
  FAILS(wl_server_set_hidden(link.server, link.id, 0, 0), STALE_ID, "body");
  OK(wl_server_set_hidden(link.server, link.id, bob, 0));
  CHECK(bodies_seen_after_a_while(&link) == 1 && part_of(seen, bob, "head"));
  OK(wl_server_set_all_hidden(link.server, link.id, 0));

  OK(wl_server_set_files(link.server, &(WlFile){"camp.save", NULL, 0}, 1));
  OK(wl_client_command(link.client, "save camp.save", NULL));
  OK(wl_client_command(link.client, "save other.save", NULL));
  explode(link.world, 0);
  CHECK(bodies_seen_after_a_while(&link) == 3 && !strcmp(link.said[0][WL_NET_EVENT_KIND_COMMAND], "save camp.save"));
  CHECK(strstr(link.said[0][WL_NET_EVENT_KIND_REFUSED_COMMAND], "save other.save\ncannot write") != NULL);
  FAILS(wl_server_file(link.server, "other.save", &list), UNKNOWN_NAME, "other.save");
  OK(wl_server_file(link.server, "camp.save", &list));
  CHECK(list.count > 1000);

  OK(wl_client_set_renderer(link.client, "mine"));
  OK(wl_client_command(link.client, "shrapnel_status mat", NULL));
  bodies_seen_after_a_while(&link);
  CHECK(!strstr(link.said[1][WL_NET_EVENT_KIND_ANSWER], "no renderer") && link.said[1][WL_NET_EVENT_KIND_ANSWER][0]);
  OK(wl_client_info(link.client, &info));
  CHECK(info.admitted && info.role == WL_ROLE_ADMIN && info.snapshots == 1 && info.confirmed_tick > 90 && info.effects > 0);
  OK(wl_client_confirmed_shards(link.client, &list));
  CHECK(list.count > 10);
  OK(wl_server_clients(link.server, &list));
  CHECK(list.count == 1 && WL_AT(WlAdmitted, list, 0)->client == link.id && WL_AT(WlAdmitted, list, 0)->role == WL_ROLE_ADMIN);
  OK(wl_server_traffic(link.server, link.id, &own));
  OK(wl_client_traffic(link.client, &list));
  CHECK(IS(WL_AT(WlTraffic, own, 0)->kind, "spawn") && WL_AT(WlTraffic, own, 0)->messages == 1 && WL_AT(WlTraffic, own, 0)->bytes == WL_AT(WlTraffic, list, 0)->bytes);

  OK(wl_console_new(link.world, &console));
  FAILS(wl_console_check(console, TEXT("spawn dan"), WL_ROLE_PLAYER, NULL), REFUSED, "admin");
  OK(wl_console_check(console, TEXT("spawn dan\nwait 2\nwait 1"), WL_ROLE_ADMIN, &seconds));
  OK(wl_bodies_find_body(real, "dan", &found));
  CHECK(seconds == 3 && !found);
  wl_console_free(console);

  OK(wl_server_connect(link.server, &other));
  OK(wl_server_disconnect(link.server, other, "cable cut"));
  bodies_seen_after_a_while(&link);
  CHECK(strstr(link.said[0][WL_NET_EVENT_KIND_LEFT], "cable cut") != NULL);
  OK(wl_server_close(link.server, "good night"));
  bodies_seen_after_a_while(&link);
  CHECK(strstr(link.said[1][WL_NET_EVENT_KIND_LEFT], "good night") != NULL);
  wl_client_free(link.client);
  wl_server_free(link.server);
  wl_world_free(link.world);
}

/* A client that sees only outward signs, gets its poses as datagrams, and shoots at what it shows. */
static void shooter(void) {
  WlWorld *world = field();
  uint64_t own = spawn(world, "own", 5), runner = spawn(world, "runner", 10), id;
  WlServer *server;
  WlClient *client;
  const char *toml;
  OK(wl_world_settings(world, &toml));
  OK(wl_client_new(context, &(WlClientDef){sizeof(WlClientDef), .settings = toml, .settings_length = strlen(toml)}, &client));
  OK(wl_server_new(world, &(WlServerDef){sizeof(WlServerDef), .pose_rate = 20}, &server));
  OK(wl_server_connect(server, &id));
  FAILS(wl_server_set_interest(server, id, &(WlInterest){sizeof(WlInterest), .place_dimensions = 1}), BAD_ARGUMENT, "place_dimensions");
  FAILS(wl_server_use_datagrams(server, id, 9), OUT_OF_RANGE, "datagram");
  FAILS(wl_world_begin_lag_compensation(world, 0, NULL), NOT_APPLICABLE, "history");
  OK(wl_server_set_interest(server, id, &(WlInterest){sizeof(WlInterest), 2, {20, 8, 0}, .range = 30, .bytes_per_s = 9000, .patients = &own, .patient_count = 1}));
  OK(wl_server_use_datagrams(server, id, 1200));
  OK(wl_world_set_history_s(world, 0.5));

  static uint8_t packet[1 << 16];
  size_t length, datagrams = 0;
  WlArray list;
  for (int frame = 0; frame < 60; frame++) {
    OK(wl_bodies_move(wl_world_bodies(world), runner, (WlVec2){10 + 0.5f * frame, 8}));
    OK(wl_world_step(world));
    OK(wl_server_update(server, frame / 60.0, &list));
    if (list.count) OK(wl_server_admit(server, id, WL_ROLE_PLAYER));
    OK(wl_server_transmit(server, id, packet, sizeof packet, &length));
    OK(wl_client_receive(client, packet, length));
    for (; wl_server_transmit_datagram(server, id, &list) == WL_STATUS_OK && list.count; datagrams++)
      OK(wl_client_receive_datagram(client, WL_AT(uint8_t, list, 0), list.count));
    OK(wl_client_update(client, frame / 60.0, &list));
    OK(wl_client_transmit(client, packet, sizeof packet, &length));
    OK(wl_server_receive(server, id, packet, length));
  }
  WlBodies *seen = wl_world_bodies(wl_client_world(client));
  WlVitals vitals = {.size = sizeof vitals};
  WlSigns signs = {.size = sizeof signs};
  uint32_t outward, own_outward;
  double tick, granted, seconds;
  OK(wl_bodies_is_outward_only(seen, runner, &outward));
  OK(wl_bodies_is_outward_only(seen, own, &own_outward));
  OK(wl_bodies_vitals(seen, runner, &vitals));
  OK(wl_bodies_signs(seen, own, &signs));
  CHECK(datagrams > 10 && outward && !own_outward && vitals.blood_ml == 0 && signs.pulse_rate > 50);

  OK(wl_client_pose_tick(client, &tick));
  OK(wl_world_begin_lag_compensation(world, tick, &granted));
  OK(wl_world_shoot(world, SHOT(.origin = {vitals.feet.x, 20})));
  OK(wl_world_end_lag_compensation(world));
  OK(wl_world_step(world));
  OK(wl_world_history_s(world, &seconds));
  OK(wl_bodies_vitals(wl_world_bodies(world), runner, &vitals));
  CHECK(tick < 56 && granted > tick - 0.001 && granted < tick + 0.001 && seconds == 0.5 && vitals.damage > 0);
  wl_client_free(client);
  wl_server_free(server);
  wl_world_free(world);
}

int main(void) {
  context = wl_context_new();
  maps_and_settings();
  shards_and_shots();
  rollback_and_replays();
  serving();
  shooter();
  wl_context_free(context);
}
