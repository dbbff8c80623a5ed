/* A game with its own terrain and its own character takes only shards and particles. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <woundline.h>

#define TRY(call) if ((call) != WL_STATUS_OK) { puts(wl_last_error(context)); exit(1); }

int main(void) {
  const char *settings = "world.bodies = false \n terrain.host_owned = true";
  WlContext *context = wl_context_new();
  WlWorld *world;
  TRY(wl_world_new(context, settings, strlen(settings), &world));
  TRY(wl_world_fill(world, (WlRect){0, 0, 256, 8}, "dirt"));
  WlShapeDef hero = {sizeof hero, {WL_GEOMETRY_KIND_CAPSULE, {40, 8.5f}, {40, 11.5f}, 0.5f, 0}, .tag = 7};
  TRY(wl_world_add_shape(world, &hero, NULL));
  TRY(wl_world_explode(world, &(WlExplosion){sizeof(WlExplosion), .kind = "mine", .origin = {44, 8.5f}}));

  for (int frame = 0; frame < 600; frame++) {
    WlArray events, shards;
    TRY(wl_world_events(world, &events));
    for (size_t i = 0; i < events.count; i++) {
      const WlEvent *event = WL_AT(WlEvent, events, i);
      if (event->kind == WL_EVENT_KIND_HIT) printf("%" PRIu64 " takes %.0f damage\n", event->shape_tag, event->amount);
      if (event->flags & WL_EVENT_FLAGS_BROKEN) TRY(wl_world_fill(world, event->tiles, "air"));
    }
    TRY(wl_world_advance(world, 1.0 / 60, NULL));
    TRY(wl_world_shards(world, &shards)); /* draw them, and wl_world_particles */
  }
  uint64_t hash;
  TRY(wl_world_hash(world, &hash));
  printf("hash %016" PRIx64 "\n", hash);
  wl_world_free(world);
  wl_context_free(context);
}
