/* What the test programs for ABI version 2 share. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <woundline.h>

static WlContext *context;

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
#define IS(name, words) !strcmp((name).text, words)

static WlWorld *world_of(const char *settings) {
  WlWorld *world;
  OK(wl_world_new(context, TEXT(settings), &world));
  return world;
}

static uint64_t part_of(WlBodies *bodies, uint64_t body, const char *name) {
  uint64_t part;
  OK(wl_bodies_find_part(bodies, body, name, &part));
  return part;
}

static uint64_t hash_of(WlWorld *world) {
  uint64_t hash;
  OK(wl_world_hash(world, &hash));
  return hash;
}

/* The first event of a kind, which must be there. */
static const WlEvent *first(WlArray events, uint32_t kind) {
  size_t i = 0;
  while (i < events.count && WL_AT(WlEvent, events, i)->kind != kind) i++;
  CHECK(i < events.count);
  return WL_AT(WlEvent, events, i);
}
