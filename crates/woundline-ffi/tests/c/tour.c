/* Calls every function of the first header, well and badly. It prints the hash at the end of the scenario that it is given. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <woundline.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

static WlContext *context;
static const WlAttack nobody = {0};

static void check(int holds, int line) {
  if (!holds) {
    fprintf(stderr, "line %d fails; the last error is: %s\n", line, wl_last_error(context));
    exit(1);
  }
}

#define CHECK(condition) check((condition), __LINE__)
#define OK(call) CHECK((call) == WL_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == WL_STATUS_##status && strstr(wl_last_error(context), words))
#define TEXT(text) text, strlen(text)

static WlWorld *field(void) {
  WlWorld *world;
  OK(wl_world_new(context, TEXT("terrain = { width = 64, height = 32 }"), &world));
  OK(wl_world_fill(world, (WlRect){0, 0, 64, 8}, "dirt"));
  return world;
}

static uint64_t hash_of(WlWorld *world) {
  uint64_t hash;
  OK(wl_world_hash(world, &hash));
  return hash;
}

static size_t count_of(WlArray events, uint32_t kind) {
  size_t count = 0;
  for (size_t i = 0; i < events.count; i++) count += WL_AT(WlEvent, events, i)->kind == kind;
  return count;
}

static void terrain(void) {
  WlWorld *world = field();
  WlTile tiles[2] = {{0, 0}, {0, 7}};
  WlArray materials;
  WlCast cast = {.size = sizeof cast};
  WlWorldInfo info = {.size = sizeof info};
  OK(wl_world_find_material(world, "metal", &tiles[1].material));
  OK(wl_world_write_tiles(world, (WlRect){9, 8, 2, 1}, tiles, 2));
  OK(wl_world_read_tiles(world, (WlRect){10, 7, 1, 2}, tiles, 2));
  OK(wl_world_materials(world, &materials));
  CHECK(!strcmp(WL_AT(WlMaterial, materials, tiles[0].material)->name.text, "dirt") && tiles[1].damage == 7);
  OK(wl_world_cast_ray(world, (WlVec2){2, 8.5f}, (WlVec2){18, 8.5f}, &cast));
  CHECK(cast.hit && cast.tile_x == 10 && cast.normal.x == -1 && cast.material == tiles[1].material);
  OK(wl_world_cast_box(world, (WlVec2){20, 10}, (WlVec2){1, 2}, (WlVec2){0, -2}, &cast));
  CHECK(fabsf(cast.point.y - 9) < 0.01f);
  OK(wl_world_set_temperature(world, -5));
  OK(wl_world_new_map(world, 20, 10));
  OK(wl_world_info(world, &info));
  CHECK(info.width == 20 && info.solid_tiles == 0 && info.tick_rate == 60 && info.size == sizeof info);
  FAILS(wl_world_find_place(world, "gate", &cast.point), UNKNOWN_NAME, "gate");
  wl_world_free(world);
}

static void shots_and_shapes(void) {
  WlWorld *world = field();
  WlShapeDef def = {sizeof def, {WL_GEOMETRY_KIND_CIRCLE, {30, 20}, {0, 0}, 1, 0}, .tag = 5};
  WlShot shot = {sizeof shot, .weapon = {.preset = "rifle"}, .origin = {10, 10}, .direction = {1, 0}, .attack = {3, 4, 0}};
  WlArray list;
  uint64_t shape;
  uint32_t fired[3];
  OK(wl_world_add_shape(world, &def, &shape));
  def.geometry.a.y = 10;
  OK(wl_world_move_shape(world, shape, def.geometry));
  OK(wl_world_set_armour(world, shape, "vest"));
  OK(wl_world_shoot(world, &shot));
  OK(wl_world_shoot(world, &shot));
  OK(wl_world_begin_step(world));
  OK(wl_world_pending_hits(world, &list));
  CHECK(list.count == 2);
  OK(wl_world_drop_hit(world, 0));
  OK(wl_world_set_hit_damage(world, 1, 40));
  OK(wl_world_step(world));
  OK(wl_world_events(world, &list));
  const WlEvent *hit = WL_AT(WlEvent, list, list.count - 1);
  CHECK(count_of(list, WL_EVENT_KIND_HIT) == 1 && hit->shape_tag == 5 && hit->amount == 10 && hit->tick == 1);
  CHECK(hit->source.kind == WL_SOURCE_KIND_BULLET && hit->source.tag == 4 && !strcmp(hit->source.weapon.text, "rifle"));
  OK(wl_world_remove_shape(world, shape));
  FAILS(wl_world_remove_shape(world, shape), STALE_ID, "shape");

  shot = (WlShot){sizeof shot, WL_SHOT_FLAGS_AS_METAL, {NULL, 90, 0, 0, 0}, {20, 8}, {0, -1}, nobody, 0, 0};
  OK(wl_world_muzzle_blast(world, &shot));
  OK(wl_world_impact(world, &shot, (WlVec2){0, 1}));
  OK(wl_world_set_wind(world, (WlVec2){1, 0}));
  OK(wl_world_play_effect(world, "sparks", (WlVec2){30, 20}, (WlVec2){0, 0}));
  OK(wl_world_clear_shards(world));
  OK(wl_world_scatter(world, (WlVec2){30, 20}, 9, 5, "wood", nobody));
  OK(wl_world_set_threads(world, 1));
  OK(wl_world_advance(world, 0.05, NULL));
  OK(wl_world_shards(world, &list));
  CHECK(list.count == 9 && list.stride == sizeof(WlShard) && WL_AT(WlShard, list, 8)->opacity == 1);
  OK(wl_world_particles(world, WL_PARTICLE_POOL_SPARKS, &list));
  CHECK(list.count > 9 && WL_AT(WlParticle, list, 0)->stretch_s > 0);
  for (uint32_t i = 0; i < 3; i++) OK(wl_world_poll_weapon(world, 1, i > 0, &fired[i]));
  CHECK(!fired[0] && fired[1] && !fired[2]);
  OK(wl_world_forget_weapon(world, 1));
  wl_world_free(world);
}

/* The same calls serve a world's bodies and a pool without a world. */
static void first_aid(WlBodies *bodies) {
  WlCreature *creature;
  WlVitals vitals = {.size = sizeof vitals};
  WlForecast forecast = {.size = sizeof forecast};
  WlHarm harm = {WL_LAYER_MUSCLE, WL_DAMAGE_TYPE_SLASH, 5};
  WlArray list;
  uint64_t body, leg, hand, arm;
  float damage;
  OK(wl_creature_new(context, "quick", TEXT("extends = 'human'\npacing.bleeding = 2"), &creature));
  OK(wl_bodies_spawn(bodies, &(WlBodyDef){sizeof(WlBodyDef), {20, 8}, .creature = creature, .name = "Zoë", .tag = 9}, &body));
  wl_creature_free(creature);
  OK(wl_bodies_find_part(bodies, body, "leg_left", &leg));
  OK(wl_bodies_find_part(bodies, body, "hand_left", &hand));
  OK(wl_bodies_find_part(bodies, body, "arm_left", &arm));
  OK(wl_bodies_add_wound(bodies, leg, WL_WOUND_KIND_ARTERIAL, 0, (WlAttack){2, 0, 0}));
  OK(wl_bodies_wounds(bodies, leg, &list));
  CHECK(list.count == 1 && WL_AT(WlWound, list, 0)->kind == WL_WOUND_KIND_ARTERIAL);
  OK(wl_bodies_forecast(bodies, body, 900, &forecast));
  CHECK(forecast.cause == WL_DEATH_CAUSE_BLOOD_LOSS && forecast.collapse_s < forecast.death_s);
  OK(wl_bodies_treat(bodies, leg, WL_TREATMENT_TOURNIQUET));
  OK(wl_bodies_forecast(bodies, body, 9, &forecast));
  CHECK(forecast.death_s == -1);
  OK(wl_bodies_undo_treatment(bodies, leg, WL_TREATMENT_TOURNIQUET));
  OK(wl_bodies_hurt(bodies, arm, &harm, 1, nobody, &damage));
  CHECK(damage == 10);
  OK(wl_bodies_heal(bodies, arm, harm));
  OK(wl_bodies_dose(bodies, arm, "painkiller"));
  OK(wl_bodies_transfuse(bodies, body, 100, NULL));
  OK(wl_bodies_set_air(bodies, body, WL_AIR_OXYGEN, 30));
  OK(wl_bodies_sever(bodies, hand));
  OK(wl_bodies_loose_parts(bodies, &list));
  CHECK(list.count == 1 && WL_AT(WlPart, list, 0)->id == hand);
  OK(wl_bodies_attach(bodies, hand, arm));
  OK(wl_bodies_destroy(bodies, arm));
  OK(wl_bodies_despawn_part(bodies, hand));
  OK(wl_bodies_parts(bodies, body, &list));
  CHECK(list.count == 14 && !strcmp(WL_AT(WlPart, list, 0)->name.text, "torso"));
  OK(wl_bodies_kill(bodies, body));
  OK(wl_bodies_blame(bodies, body, &list));
  CHECK(list.count == 2);
  OK(wl_bodies_vitals(bodies, body, &vitals));
  CHECK(!(vitals.flags & WL_BODY_FLAGS_ALIVE) && vitals.death == WL_DEATH_CAUSE_KILLED && !strcmp(vitals.name.text, "zoë"));
  OK(wl_bodies_events(bodies, &list));
  CHECK(count_of(list, WL_EVENT_KIND_DIED) == 1 && count_of(list, WL_EVENT_KIND_SEVERED) == 2);
  OK(wl_bodies_despawn(bodies, body));
  FAILS(wl_bodies_vitals(bodies, body, &vitals), STALE_ID, "body");
}

static void bodies(void) {
  WlWorld *world = field();
  WlBodies *alone;
  uint64_t hashes[2];
  OK(wl_bodies_new(context, NULL, 0, &alone));
  first_aid(alone);
  first_aid(wl_world_bodies(world));
  OK(wl_bodies_hash(alone, &hashes[0]));
  OK(wl_bodies_hash(wl_world_bodies(world), &hashes[1]));
  CHECK(hashes[0] == hashes[1]);
  OK(wl_bodies_advance(alone, 1));
  FAILS(wl_bodies_move(alone, 1, (WlVec2){0, 0}), NOT_APPLICABLE, "no world");
  wl_bodies_free(wl_world_bodies(world));
  wl_bodies_free(alone);
  wl_world_free(world);
}

static void saves(void) {
  WlWorld *world = field(), *other = field();
  WlBodies *bodies = wl_world_bodies(world);
  WlArray file;
  uint64_t body, head;
  OK(wl_world_start_recording(world));
  OK(wl_bodies_spawn(bodies, &(WlBodyDef){sizeof(WlBodyDef), {20, 8}, .preset = "classic"}, &body));
  OK(wl_bodies_find_part(bodies, body, "head", &head));
  OK(wl_bodies_move(bodies, body, (WlVec2){22, 8}));
  OK(wl_bodies_pose(bodies, head, (WlGeometry){WL_GEOMETRY_KIND_CIRCLE, {0, 3}, {0, 0}, 0.4f, 0}));
  OK(wl_bodies_set_mask(bodies, body, 3));
  OK(wl_bodies_wear(bodies, body, "vest"));
  OK(wl_bodies_hold(bodies, body, "pistol"));
  OK(wl_world_explode(world, &(WlExplosion){sizeof(WlExplosion), WL_EXPLOSION_FLAGS_NO_EFFECTS, NULL, {26, 9}, 6, 200, nobody}));
  OK(wl_world_retune(world, TEXT("shards.gravity = 3")));
  OK(wl_world_save(world, &file));
  FAILS(wl_world_load(other, file.data, file.count - 1), CORRUPT, "cut off");
  OK(wl_world_load(other, file.data, file.count));
  OK(wl_world_advance(world, 0.2, NULL));
  OK(wl_world_advance(other, 0.2, NULL));
  CHECK(hash_of(world) == hash_of(other));
  OK(wl_world_save_body(world, body, &file));
  OK(wl_world_load_body(other, file.data, file.count, (WlVec2){40, 8}, NULL));
  OK(wl_bodies_list(wl_world_bodies(other), &file));
  CHECK(file.count == 2 && *WL_AT(uint64_t, file, 0) == body);
  OK(wl_world_finish_recording(world, &file));
  CHECK(!memcmp(file.data, "\x89WLPLAY", 7));
  wl_world_free(other);
  wl_world_free(world);
}

static void console(void) {
  WlWorld *world = field();
  WlConsole *console;
  WlReply reply = {.size = sizeof reply};
  WlArray file;
  double seconds;
  OK(wl_console_new(world, &console));
  wl_world_free(world);
  OK(wl_console_add_file(console, "Beasts/ape.toml", (const uint8_t *)TEXT("extends = 'human'")));
  OK(wl_console_set_cursor(console, (WlVec2){12, 8}));
  OK(wl_console_set_player(console, 0));
  OK(wl_console_set_renderer(console, "tour"));
  OK(wl_console_show_weapon(console, "Old Gun", (WlWeapon){NULL, 30, 5, 1, 0}, &(WlField){"ammo", "6"}, 1));
  OK(wl_console_run(console, TEXT("spawn a beasts\\ape.toml\nshrapnel_guninfo all\nexpect a alive = false\nsave s\nshrapnel_highlight 4"), &reply));
  CHECK(strstr(WL_AT(WlRecord, reply.records, 0)->json, "\"power\":45") && strstr(WL_AT(WlRecord, reply.records, 0)->text, "ammo = 6"));
  CHECK(!strcmp(WL_AT(WlRecord, reply.records, reply.records.count - 3)->event, "unmet") && !reply.unfinished);
  OK(wl_console_file(console, "s", &file));
  OK(wl_console_highlight(console, &seconds));
  CHECK(file.count > 100 && seconds == 4);
  FAILS(wl_console_run(console, TEXT("kill a\nspwan b"), &reply), UNKNOWN_NAME, "line 2");
  FAILS(wl_console_run(console, TEXT("examine a\nspawn a"), &reply), NOT_APPLICABLE, "line 2");
  CHECK(strstr(WL_AT(WlRecord, reply.records, 0)->json, "\"alive\":true") != NULL);
  wl_console_free(console);
}

static void replication(void) {
  WlWorld *world = field();
  WlServer *server, *second;
  WlClient *client;
  WlClientDef def = {sizeof def, WL_CLIENT_FLAGS_ADOPT_SETTINGS, .credentials = (const uint8_t *)"key", .credentials_length = 3};
  WlVitals vitals = {.size = sizeof vitals};
  WlArray list;
  uint64_t id, body, own;
  uint8_t packet[1200];
  size_t length, heard[7] = {0}, explosions = 0;
  OK(wl_bodies_spawn(wl_world_bodies(world), &(WlBodyDef){sizeof(WlBodyDef), {20, 8}, .name = "a"}, &body));
  OK(wl_server_new(world, &(WlServerDef){sizeof(WlServerDef), 0, 2}, &server));
  FAILS(wl_server_new(world, NULL, &second), NOT_APPLICABLE, "already");
  OK(wl_client_new(context, &def, &client));
  OK(wl_server_connect(server, &id));
  WlWorld *shown = wl_client_world(client);
  for (int frame = 0; frame < 50; frame++) {
    OK(wl_world_step(world));
    OK(wl_server_update(server, frame / 60.0, &list));
    for (size_t i = 0; i < list.count; i++) {
      const WlNetEvent *event = WL_AT(WlNetEvent, list, i);
      if (event->kind == WL_NET_EVENT_KIND_HELLO && !strcmp((const char *)event->bytes, "key")) {
        OK(wl_server_admit(server, event->client, WL_ROLE_ADMIN));
        OK(wl_server_set_player(server, id, body));
      }
      if (event->kind == WL_NET_EVENT_KIND_MESSAGE) OK(wl_server_send(server, id, event->bytes, event->length));
    }
    while (wl_server_transmit(server, id, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_client_receive(client, packet, length));
    while (wl_client_transmit(client, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_server_receive(server, id, packet, length));
    OK(wl_client_update(client, frame / 60.0, &list));
    for (size_t i = 0; i < list.count; i++) heard[WL_AT(WlNetEvent, list, i)->kind]++;
    OK(wl_world_events(shown, &list));
    explosions += count_of(list, WL_EVENT_KIND_EXPLOSION);
    if (frame == 9) {
      OK(wl_client_set_cursor(client, (WlVec2){24, 8.5f}));
      OK(wl_client_command(client, "shrapnel_explode", NULL));
      OK(wl_client_command(client, "kill nobody", NULL));
      OK(wl_client_send(client, (const uint8_t *)TEXT("echo")));
    }
  }
  CHECK(explosions == 1 && heard[WL_NET_EVENT_KIND_JOINED] && heard[WL_NET_EVENT_KIND_MESSAGE]);
  CHECK(heard[WL_NET_EVENT_KIND_ANSWER] == 1 && heard[WL_NET_EVENT_KIND_REFUSAL] == 1);
  double seconds;
  OK(wl_client_command(client, "shrapnel_highlight 2", NULL));
  OK(wl_client_highlight(client, &seconds));
  CHECK(seconds > 1.9);
  OK(wl_client_player(client, &own));
  OK(wl_bodies_vitals(wl_world_bodies(shown), own, &vitals));
  OK(wl_world_shards(shown, &list));
  CHECK(own == body && vitals.damage > 0 && vitals.feet.x == 20 && list.count > 0);
  FAILS(wl_world_step(shown), NOT_APPLICABLE, "client");
  OK(wl_client_write_tiles(client, (WlRect){0, 0, 1, 1}, &(WlTile){0, 0}, 1));
  OK(wl_client_leave(client, "bye"));
  OK(wl_server_dismiss(server, id, "bye"));
  wl_world_free(shown);
  wl_world_free(world);
  wl_server_free(server);
  wl_client_free(client);
}

static void bad_input(void) {
  WlWorld *world = field(), *none = world;
  uint64_t before = hash_of(world);
  WlArray list;
  CHECK(wl_world_step(NULL) == WL_STATUS_NULL_POINTER && wl_world_new(NULL, NULL, 0, &none) == WL_STATUS_NULL_POINTER);
  CHECK(wl_world_bodies(NULL) == NULL && wl_bodies_kill(NULL, 1) == WL_STATUS_NULL_POINTER && *wl_last_error(NULL));
  FAILS(wl_world_new(context, TEXT("\n[shards]\ngravty = 1"), &none), UNKNOWN_NAME, "line 3");
  CHECK(none == NULL);
  FAILS(wl_world_new(context, NULL, 5, &none), NULL_POINTER, "`settings` is null");
  FAILS(wl_world_events(world, NULL), NULL_POINTER, "`events` is null");
  FAILS(wl_world_explode(world, NULL), NULL_POINTER, "`explosion` is null");
  FAILS(wl_world_fill(world, (WlRect){0, 0, 1, 1}, "r\xff"), BAD_ARGUMENT, "not UTF-8");
  FAILS(wl_world_fill(world, (WlRect){0, 0, 1, 1}, "rokc"), UNKNOWN_NAME, "did you mean `rock`");
  FAILS(wl_world_read_tiles(world, (WlRect){UINT32_MAX, 0, 2, 1}, &(WlTile){0, 0}, 1), OUT_OF_RANGE, "map");
  FAILS(wl_world_write_tiles(world, (WlRect){0, 0, 1, 1}, &(WlTile){999, 0}, 1), BAD_ARGUMENT, "material 999");
  FAILS(wl_world_load(world, (const uint8_t *)"x", SIZE_MAX), BAD_ARGUMENT, "long");
  FAILS(wl_world_advance(world, NAN, NULL), NOT_FINITE, "NaN");
  FAILS(wl_world_particles(world, 3, &list), BAD_ARGUMENT, "WlParticlePool");
  FAILS(wl_bodies_kill(wl_world_bodies(world), 0), STALE_ID, "body");

  struct { WlExplosion known; uint64_t newer; } mine = {{0, 0, "mine", {NAN, 9}, 0, 0, {0}}, 1};
  FAILS(wl_world_explode(world, &mine.known), BAD_ARGUMENT, "sizeof");
  mine.known.size = sizeof mine;
  FAILS(wl_world_explode(world, &mine.known), BAD_ARGUMENT, "newer");
  mine.newer = 0;
  FAILS(wl_world_explode(world, &mine.known), NOT_FINITE, "NaN");
  mine.known.flags = 1u << 31;
  FAILS(wl_world_explode(world, &mine.known), BAD_ARGUMENT, "flags");
  CHECK(hash_of(world) == before);
  wl_world_free(world);
  wl_world_free(NULL);
}

static void self_test(void) {
  FAILS(wl_self_test(context, 0), OUT_OF_RANGE, "threads");
#ifdef __SSE__
  /* As some engines have it: denormal numbers are flushed to zero, both coming and going. */
  unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | 0x8040);
#endif
  /* It would take minutes under valgrind. */
  if (!getenv("UNDER_VALGRIND")) OK(wl_self_test(context, 1));
#ifdef __SSE__
  _mm_setcsr(mode);
#endif
}

static void scenario(const char *text) {
  WlWorld *world;
  WlConsole *console;
  WlReply reply = {.size = sizeof reply};
  OK(wl_world_new(context, NULL, 0, &world));
  OK(wl_console_new(world, &console));
  OK(wl_console_run(console, TEXT(text), &reply));
  while (reply.unfinished || reply.wait_ticks) {
    for (uint64_t tick = 0; tick < reply.wait_ticks; tick++) OK(wl_world_step(world));
    OK(wl_console_resume(console, &reply));
  }
  printf("hash %016" PRIx64 "\n", hash_of(world));
  wl_console_free(console);
  wl_world_free(world);
}

int main(int count, char **arguments) {
  context = wl_context_new();
  CHECK(count == 2 && wl_abi_version() >= WL_ABI_VERSION && wl_simulation_version() > 0);
  terrain();
  shots_and_shapes();
  bodies();
  saves();
  console();
  replication();
  bad_input();
  self_test();
  scenario(arguments[1]);
  wl_context_free(context);
}
