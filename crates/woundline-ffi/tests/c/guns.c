/* Calls the functions for projectiles, thrown things and cover, well and badly. It prints the hash after a fixed fight. */
#include "check.h"

#define SHOT(name, ...) (&(WlProjectileDef){.size = sizeof(WlProjectileDef), .cartridge = name, .origin = {20, 11}, __VA_ARGS__})
#define RIGHT .direction = {1, 0}
#define CHARGE(...) (&(WlExplosion){.size = sizeof(WlExplosion), .kind = "dynamite", .origin = {20, 11}, __VA_ARGS__})
#define THROW(...) (&(WlThrow){.size = sizeof(WlThrow), __VA_ARGS__})
#define DOOR(...) (&(WlShapeDef){sizeof(WlShapeDef), {WL_GEOMETRY_KIND_BOX, {30, 10.5f}, {0.2f, 5}, 0, 0}, __VA_ARGS__})

static WlWorld *range(const char *settings) {
  WlWorld *world = world_of(settings);
  OK(wl_world_fill(world, (WlRect){0, 0, 256, 8}, "bedrock"));
  return world;
}

static uint64_t spawn(WlWorld *world, float x) {
  uint64_t body;
  OK(wl_bodies_spawn(wl_world_bodies(world), &(WlBodyDef){sizeof(WlBodyDef), .feet = {x, 8}}, &body));
  return body;
}

static void run(WlWorld *world, int ticks) {
  while (ticks--) OK(wl_world_step(world));
}

static WlWorldInfo info_of(WlWorld *world) {
  WlWorldInfo info = {.size = sizeof info};
  OK(wl_world_info(world, &info));
  return info;
}

static void through_cover(void) {
  WlWorld *world = range("");
  uint64_t shooter = spawn(world, 20), victim = spawn(world, 40);
  uint16_t glass;
  WlFired fired = {.size = sizeof fired};
  WlArray list, tracers;
  OK(wl_world_find_material(world, "glass", &glass));
  OK(wl_world_fill(world, (WlRect){25, 8, 1, 6}, "glass"));
  OK(wl_world_add_shape(world, DOOR(.tag = 5, .material = "plank"), NULL));
  OK(wl_world_fire(world, SHOT("rifle", RIGHT, .attack = {7, 0, 0}, .shooter = shooter), &fired));
  CHECK(fired.projectiles == 1 && !fired.refused && info_of(world).flying_projectiles == 1);
  OK(wl_world_projectiles(world, &list));
  const WlProjectile *bullet = WL_AT(WlProjectile, list, 0);
  CHECK(list.count == 1 && IS(bullet->cartridge, "rifle_762") && bullet->source.burst == fired.burst && bullet->position.x == 20);
  CHECK(fabsf(bullet->velocity.x * info_of(world).metres_per_tile - bullet->speed_mps) < 0.1f);

  run(world, 3);
  OK(wl_world_events(world, &list));
  CHECK(first(list, WL_EVENT_KIND_SHOT)->projectiles == 1);
  const WlEvent *impact = first(list, WL_EVENT_KIND_IMPACT), *door = first(list, WL_EVENT_KIND_HIT);
  CHECK(impact->impact_kind == WL_IMPACT_KIND_ENTRY && impact->detail == glass && impact->tiles.x == 25 && impact->speed_mps > 700);
  CHECK(impact[1].kind == WL_EVENT_KIND_IMPACT && impact[1].impact_kind == WL_IMPACT_KIND_EXIT && impact[1].source.instigator == 7);
  CHECK(door->shape_tag == 5 && IS(door->through, "glass") && door->impulse.x > 0 && !(door->flags & WL_EVENT_FLAGS_RICOCHETED));
  OK(wl_world_tracers(world, &tracers));
  OK(wl_world_events(world, &list));
  const WlTracer *tracer = WL_AT(WlTracer, tracers, 0);
  CHECK(tracers.count >= 3 && tracer->from.x == 20 && fabsf(tracer->to.x - 25) < 0.1f && tracer->burst == fired.burst);
  OK(wl_world_tracers(world, &tracers));
  CHECK(tracers.count == 0);
  OK(wl_bodies_tracks(wl_world_bodies(world), victim, &list));
  CHECK(list.count == 1 && IS(WL_AT(WlTrackInfo, list, 0)->through, "glass plank") && !WL_AT(WlTrackInfo, list, 0)->ricocheted);
  OK(wl_bodies_tracks(wl_world_bodies(world), shooter, &list));
  CHECK(list.count == 0);
  wl_world_free(world);
}

static void names_and_pools(void) {
  WlWorld *world = range("projectiles.capacity = 4 \n thrown.capacity = 1");
  WlFired fired = {.size = sizeof fired};
  WlArray list;
  WlName name;
  uint32_t burst;
  OK(wl_world_cartridges(world, &list));
  CHECK(list.count >= 5 && IS(*WL_AT(WlName, list, 0), "buckshot"));
  OK(wl_world_cartridge_of(world, "pistol", &name));
  CHECK(IS(name, "pistol_9mm"));
  OK(wl_world_fire(world, SHOT("buckshot", RIGHT), &fired));
  WlWorldInfo info = info_of(world);
  CHECK(fired.projectiles == 4 && fired.refused == 5 && info.refused_projectiles == 5 && info.projectile_capacity == 4);

  OK(wl_world_throw(world, CHARGE(.attack = {7, 0, 0}), THROW(.velocity = {4, 2}, .fuse_s = 1), &burst));
  FAILS(wl_world_throw(world, CHARGE(.flags = 0), THROW(.fuse_s = 1), NULL), LIMIT, "thrown.capacity");
  OK(wl_world_events(world, &list));
  const WlEvent *thrown = first(list, WL_EVENT_KIND_THROWN);
  CHECK(thrown->source.burst == burst && thrown->fuse_s > 0.99f && thrown->velocity.x > 3.99f && first(list, WL_EVENT_KIND_SHOT)->refused_projectiles == 5);
  run(world, 30);
  OK(wl_world_thrown(world, &list));
  const WlThrown *flying = WL_AT(WlThrown, list, 0);
  CHECK(list.count == 1 && info_of(world).thrown == 1 && IS(flying->source.weapon, "dynamite") && flying->position.x > 21 && flying->fuse_s < 0.51f);
  run(world, 30);
  OK(wl_world_events(world, &list));
  CHECK(first(list, WL_EVENT_KIND_EXPLOSION)->source.burst == burst && !info_of(world).thrown);
  wl_world_free(world);
}

static void on_a_client(void) {
  WlWorld *world = range("");
  WlServer *server;
  WlClient *client;
  WlFired fired = {.size = sizeof fired, .projectiles = 9};
  WlArray list, own;
  WlVec2 wind;
  uint8_t packet[1200];
  size_t length;
  uint64_t id;
  OK(wl_server_new(world, NULL, &server));
  OK(wl_client_new(context, &(WlClientDef){sizeof(WlClientDef), .flags = WL_CLIENT_FLAGS_ADOPT_SETTINGS}, &client));
  OK(wl_server_connect(server, &id));
  WlWorld *seen = wl_client_world(client);
  for (int frame = 0; frame < 90; frame++) {
    if (frame == 20) {
      OK(wl_world_fire(seen, SHOT("pistol", RIGHT, .attack = {7, 1, 0}), &fired));
      CHECK(!fired.projectiles && !info_of(seen).flying_projectiles);
      OK(wl_world_set_air_velocity(world, (WlVec2){3, 0}));
      OK(wl_world_fire(world, SHOT("pistol", RIGHT, .attack = {7, 1, 0}), NULL));
      OK(wl_world_throw(world, CHARGE(.flags = 0), THROW(.velocity = {4, 2}), NULL));
    }
    OK(wl_world_step(world));
    OK(wl_server_update(server, frame / 60.0, &list));
    if (list.count) OK(wl_server_admit(server, id, WL_ROLE_PLAYER));
    while (wl_server_transmit(server, id, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_client_receive(client, packet, length));
    while (wl_client_transmit(client, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_server_receive(server, id, packet, length));
    OK(wl_client_update(client, frame / 60.0, &list));
  }
  OK(wl_world_air_velocity(seen, &wind));
  CHECK(wind.x == 3 && info_of(seen).thrown == 1);
  OK(wl_world_events(world, &list));
  OK(wl_world_events(seen, &list));
  CHECK(IS(first(list, WL_EVENT_KIND_THROWN)->source.weapon, "dynamite"));
  OK(wl_world_tracers(world, &own));
  OK(wl_world_tracers(seen, &list));
  CHECK(own.count > 10 && list.count == own.count && !memcmp(list.data, own.data, own.count * own.stride));
  FAILS(wl_world_throw(seen, CHARGE(.flags = 0), THROW(.fuse_s = 1), NULL), NOT_APPLICABLE, "client");
  wl_client_free(client);
  wl_server_free(server);
  wl_world_free(world);
}

static void bad_input(void) {
  WlWorld *world = range("");
  uint64_t before = hash_of(world);
  WlName name;
  FAILS(wl_world_fire(world, NULL, NULL), NULL_POINTER, "`shot` is null");
  FAILS(wl_world_fire(world, SHOT(NULL, RIGHT), NULL), NULL_POINTER, "`cartridge` is null");
  FAILS(wl_world_fire(world, SHOT("rifle", RIGHT), &(WlFired){0}), BAD_ARGUMENT, "sizeof");
  FAILS(wl_world_fire(world, SHOT("bukshot", RIGHT), NULL), UNKNOWN_NAME, "did you mean `buckshot`");
  FAILS(wl_world_fire(world, SHOT("rifle", .direction = {0, 0}), NULL), OUT_OF_RANGE, "direction");
  FAILS(wl_world_fire(world, SHOT("rifle", RIGHT, .speed_mps = 1e5f), NULL), OUT_OF_RANGE, "speed");
  FAILS(wl_world_fire(world, SHOT("rifle", RIGHT, .spread = NAN), NULL), NOT_FINITE, "spread");
  FAILS(wl_world_fire(world, SHOT("rifle", RIGHT, .spread = 1, .flags = WL_PROJECTILE_FLAGS_NO_SPREAD), NULL), BAD_ARGUMENT, "both");
  FAILS(wl_world_fire(world, SHOT("rifle", RIGHT, .flags = 2), NULL), BAD_ARGUMENT, "flags");
  FAILS(wl_world_fire(world, SHOT("rifle", RIGHT, .shooter = 99), NULL), STALE_ID, "body");
  FAILS(wl_world_throw(world, CHARGE(.flags = 0), NULL, NULL), NULL_POINTER, "`how` is null");
  FAILS(wl_world_throw(world, NULL, THROW(.fuse_s = 1), NULL), NULL_POINTER, "`explosion` is null");
  FAILS(wl_world_throw(world, CHARGE(.flags = 0), THROW(.target = {9, 9}), NULL), BAD_ARGUMENT, "WL_THROW_FLAGS_AT_TARGET");
  FAILS(wl_world_throw(world, CHARGE(.flags = 0), THROW(.velocity = {1e4f, 0}), NULL), OUT_OF_RANGE, "speed");
  FAILS(wl_world_throw(world, CHARGE(.flags = 0), THROW(.fuse_s = -1), NULL), OUT_OF_RANGE, "fuse");
  FAILS(wl_world_set_air_velocity(world, (WlVec2){NAN, 0}), NOT_FINITE, "air");
  FAILS(wl_world_add_shape(world, DOOR(.material = "plonk"), NULL), UNKNOWN_NAME, "did you mean `plank`");
  FAILS(wl_world_cartridge_of(world, "sling", &name), UNKNOWN_NAME, "sling");
  CHECK(hash_of(world) == before);
  wl_world_free(world);
}

/* `from_c.rs` makes the same calls in Rust. */
static void fight(void) {
  WlWorld *world = range("");
  WlBodies *bodies = wl_world_bodies(world);
  uint64_t shooter = spawn(world, 20), victim = spawn(world, 40);
  OK(wl_world_add_shape(world, DOOR(.group = 3, .material = "plank"), NULL));
  OK(wl_world_set_air_velocity(world, (WlVec2){-5, 1}));
  OK(wl_world_fire(world, SHOT("rifle", RIGHT, .attack = {7, 8, 0}, .shooter = shooter, .speed_mps = 700), NULL));
  OK(wl_world_fire(world, SHOT("buckshot", RIGHT, .shooter = shooter, .flags = WL_PROJECTILE_FLAGS_NO_SPREAD), NULL));
  OK(wl_world_fire(world, SHOT("pistol_9mm", RIGHT, .skip_group = 3, .spread = 2), NULL));
  WlExplosion *charge = CHARGE(.flags = WL_EXPLOSION_FLAGS_NO_TILE_DAMAGE);
  OK(wl_world_throw(world, charge, THROW(WL_THROW_FLAGS_AT_TARGET, .target = {5, 8}, .thrower = shooter, .fuse_s = 0.5f), NULL));
  OK(wl_world_throw(world, charge, THROW(.velocity = {9, 9}, .skip_group = 3), NULL));
  WlBlow tumbling = {sizeof tumbling, .preset = "rifle_762", .tumbles_after_m = 0.02f};
  OK(wl_bodies_strike(bodies, part_of(bodies, victim, "torso"), &tumbling, NULL, NULL));
  run(world, 40);
  printf("hash %016" PRIx64 "\n", hash_of(world));
  wl_world_free(world);
}

int main(void) {
  context = wl_context_new();
  through_cover();
  names_and_pools();
  on_a_client();
  bad_input();
  fight();
  wl_context_free(context);
}
