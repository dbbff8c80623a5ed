/* Calls the functions for 3D worlds, well and badly. It prints the hash after a fixed fight. */
#include "check.h"

#define V(x, y, z) ((WlVec3){x, y, z})
#define ZERO V(0, 0, 0)
#define SIZED(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})
#define BALL(x, y, z, r) ((WlGeometry3d){WL_GEOMETRY3D_KIND_SPHERE, {x, y, z}, .radius = r})
#define FILE_OF(path, text) {path, (const uint8_t *)text, sizeof text - 1}
#define NEAR(a, b) (fabsf((a) - (b)) < 0.02f)
#define RIFLE SIZED(WlShot, .weapon = {.preset = "rifle"})
#define GRENADE SIZED(WlExplosion, .kind = "grenade")

static const WlVec3 corners[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
static const uint32_t quad[] = {0, 1, 2, 0, 2, 3};
static const char *const materials[] = {"concrete", "plank"};
#define FLOOR(...) SIZED(WlMeshDef, .vertices = corners, .triangles = quad, .triangle_count = 2, .materials = materials, __VA_ARGS__)

/* A concrete floor, with a wall of voxels at x = 4. */
static WlWorld *yard(uint64_t *floor) {
  WlWorld *world = world_of("");
  WlMesh *mesh;
  OK(wl_world_new_level(world, SIZED(WlVoxelGrid, .width = 16, .height = 8, .depth = 24, .voxel_m = 0.5f, .origin = {4, 0, -6})));
  OK(wl_mesh_new(context, FLOOR(.vertex_count = 4, .material_count = 1), &mesh));
  OK(wl_world_add_mesh(world, mesh, floor));
  wl_mesh_free(mesh);
  OK(wl_world_fill_voxels(world, (WlVoxelBox){0, 0, 2, 1, 4, 20}, "rock"));
  return world;
}

static uint64_t spawn(WlWorld *world, WlVec3 feet) {
  uint64_t body;
  OK(wl_bodies_spawn_3d(wl_world_bodies(world), SIZED(WlBodyDef, .preset = "human"), feet, &body));
  return body;
}

static void run(WlWorld *world, int ticks) {
  while (ticks--) OK(wl_world_step(world));
}

static WlLevelCast cast(WlWorld *world, WlVec3 from, WlVec3 to) {
  WlLevelCast found = {.size = sizeof found};
  OK(wl_world_cast_ray_3d(world, from, to, &found));
  return found;
}

static void meshes_and_voxels(void) {
  uint64_t floor;
  uint16_t rock;
  WlWorld *world = yard(&floor);
  WlWorldInfo info = {.size = sizeof info};
  WlLevelInfo level = {.size = sizeof level};
  WlMeshInfo contents = {.size = sizeof contents};
  WlMesh *mesh;
  WlVoxelBox box;
  WlArray list;
  OK(wl_world_info(world, &info));
  OK(wl_world_level(world, &level));
  CHECK(info.is_3d && info.temperature == 20 && level.triangles == 2 && level.solid_voxels == 80 && level.grid.depth == 24 && level.grid_origin.z == -6);
  OK(wl_world_find_material(world, "rock", &rock));
  OK(wl_world_materials(world, &list));
  CHECK(IS(WL_AT(WlMaterial, list, rock)->name, "rock"));

  WlLevelCast down = cast(world, V(3, 2, -1), V(3, -2, -1)), across = cast(world, V(0, 1.2f, 0.2f), V(8, 1.2f, 0.2f));
  CHECK(down.hit && down.mesh == floor && down.triangle == 1 && down.point.z == -1 && NEAR(down.normal.y, 1) && !down.voxel.width);
  CHECK(across.material == rock && !across.mesh && across.voxel.y == 2 && across.voxel.z == 12 && NEAR(across.point.x, 4));
  CHECK(!cast(world, V(0, 1, 0), V(0, 1, 9)).hit);

  WlTile cells[12] = {[7] = {rock, 3}}, copy[12];
  OK(wl_world_events(world, &list));
  OK(wl_world_write_voxels(world, (WlVoxelBox){4, 1, 5, 2, 2, 3}, cells, 12));
  OK(wl_world_read_voxels(world, (WlVoxelBox){4, 1, 5, 2, 2, 3}, copy, 12));
  CHECK(!memcmp(cells, copy, sizeof cells));
  OK(wl_world_events(world, &list));
  CHECK(first(list, WL_EVENT_KIND_LEVEL_CHANGED)->voxels.z == 5);
  OK(wl_world_locate_3d(world, V(6.7f, 1.2f, -3.3f), &box));
  OK(wl_world_read_voxels(world, box, copy, 1));
  CHECK(copy[0].material == rock && copy[0].damage == 3);
  OK(wl_world_voxels_within(world, V(4, 0, -6), V(5, 1.5f, -4), &box));
  CHECK(box.width == 2 && box.height == 3 && box.depth == 4);

  OK(wl_world_meshes(world, &list));
  CHECK(list.count == 1 && *WL_AT(uint64_t, list, 0) == floor);
  OK(wl_world_mesh(world, floor, &mesh));
  OK(wl_world_remove_mesh(world, floor));
  OK(wl_mesh_info(mesh, &contents));
  CHECK(contents.triangles.count == 6 && WL_AT(WlVec3, contents.vertices, 1)->z == 20 && IS(*WL_AT(WlName, contents.materials, 0), "concrete"));
  CHECK(!cast(world, V(3, 2, -1), V(3, -2, -1)).hit && wl_world_remove_mesh(world, floor) == WL_STATUS_STALE_ID);
  wl_mesh_free(mesh);
  OK(wl_mesh_new(context, FLOOR(.vertex_count = 4, .material_count = 2, .material_indices = (uint8_t[]){0, 1}), &mesh));
  OK(wl_world_add_mesh(world, mesh, NULL));
  OK(wl_world_materials(world, &list));
  CHECK(IS(WL_AT(WlMaterial, list, cast(world, V(3, 2, -1), V(3, -2, -1)).material)->name, "plank"));
  wl_mesh_free(mesh);
  wl_world_free(world);
}

static void from_files(void) {
  WlWorld *world = world_of("");
  const WlFile files[] = {
      FILE_OF("deck.obj", "v -5 1 -5\nv -5 1 5\nv 5 1 5\nv 5 1 -5\nf 1 2 3 4\n"),
      FILE_OF("plan.tmx", "<map version='1.10' orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>"
                          "<objectgroup id='2'><object id='1' name='door' x='4' y='16'><point/></object></objectgroup></map>")};
  WlMapDef *deck = SIZED(WlMapDef, .path = "deck.obj", .files = files, .file_count = 2, .default_material = "plank");
  WlMeshInfo contents = {.size = sizeof contents};
  WlMesh *mesh;
  WlVec3 door;
  WlArray list;
  OK(wl_world_map_mesh(world, deck, &mesh));
  OK(wl_mesh_info(mesh, &contents));
  CHECK(contents.material_indices.count == 2 && IS(*WL_AT(WlName, contents.materials, 0), "plank"));
  wl_mesh_free(mesh);
  OK(wl_world_load_map_3d(world, deck));
  CHECK(NEAR(cast(world, V(1, 3, 2), V(1, 0, 2)).point.y, 1));
  CHECK(wl_world_load_map_3d(world, SIZED(WlMapDef, .path = "lost.glb")) != WL_STATUS_OK && strstr(wl_last_error(context), "lost.glb"));

  OK(wl_world_load_map_3d(world, SIZED(WlMapDef, .flags = WL_MAP_FLAGS_FLOOR_PLAN, .path = "plan.tmx", .files = files, .file_count = 2)));
  OK(wl_world_find_place_3d(world, "door", &door));
  OK(wl_world_places(world, &list));
  CHECK(NEAR(door.z, 0.9f) && list.count == 1 && WL_AT(WlPlace, list, 0)->point_z == door.z);
  wl_world_free(world);
}

static void a_grenade_and_a_person(void) {
  WlWorld *world = yard(NULL);
  WlBodies *bodies = wl_world_bodies(world);
  uint64_t body = spawn(world, V(0, 0, 0)), torso = part_of(bodies, body, "torso"), other;
  WlVitals vitals = {.size = sizeof vitals};
  WlShapeHit met = {.size = sizeof met};
  WlTrack track = {.size = sizeof track};
  WlArray list;
  OK(wl_bodies_move_3d(bodies, body, V(0, 0, 3)));
  OK(wl_bodies_vitals(bodies, body, &vitals));
  OK(wl_bodies_part(bodies, torso, &list));
  WlGeometry3d chest = WL_AT(WlPart, list, 0)->geometry_3d;
  CHECK(vitals.feet_z == 3 && chest.kind == WL_GEOMETRY3D_KIND_SWEPT_ELLIPSOID && fabsf(chest.a.z - 3) < 0.1f);
  OK(wl_world_cast_shapes_3d(world, SIZED(WlSweep, .spares = 0), BALL(0, chest.a.y, 0, 0), V(0, 0, 5), &met));
  CHECK(met.part == torso && met.point_z > 2.7f && met.normal_z < -0.9f);
  OK(wl_bodies_strike_at_3d(bodies, torso, SIZED(WlBlow, .preset = "knife"), V(met.point.x, met.point.y, met.point_z), V(0, 0, 1), &track));
  CHECK(track.length_m > 0);
  OK(wl_world_save_body(world, body, &list));
  OK(wl_world_load_body_3d(world, list.data, list.count, V(-15, 0, -15), &other));
  OK(wl_bodies_despawn(bodies, other));

  OK(wl_world_explode_3d(world, GRENADE, V(0, 0.3f, 1.5f), ZERO));
  run(world, 2);
  OK(wl_world_shards_3d(world, &list));
  CHECK(list.count > 10 && list.stride == sizeof(WlShard3d));
  OK(wl_world_shard_details(world, &list));
  CHECK(WL_AT(WlShardInfo, list, 0)->mass_g > 0 && WL_AT(WlShardInfo, list, 0)->position_z != 0);
  OK(wl_world_particles_3d(world, WL_PARTICLE_POOL_GLOWING, &list));
  CHECK(list.count > 0);
  OK(wl_world_events(world, &list));
  const WlEvent *hit = first(list, WL_EVENT_KIND_HIT);
  CHECK(hit->body == body && hit->point_z > 2.5f && hit->direction_z > 0 && first(list, WL_EVENT_KIND_EXPLOSION)->point_z == 1.5f);
  CHECK(first(list, WL_EVENT_KIND_BLAST)->pressure_kpa > 10);

  OK(wl_bodies_spawn_part_3d(bodies, SIZED(WlBodyDef, .preset = "human"), "head", V(1, 1, 1), &other));
  OK(wl_bodies_place_part_3d(bodies, other, V(1, 1, -7), ZERO));
  OK(wl_bodies_part(bodies, other, &list));
  CHECK(NEAR(WL_AT(WlPart, list, 0)->geometry_3d.a.z, -7));
  wl_world_free(world);
}

static void guns_and_shapes(void) {
  uint64_t floor, door;
  WlWorld *world = yard(&floor);
  WlArray list;
  WlVec3 air;
  OK(wl_world_add_shape_3d(world, SIZED(WlShapeDef, .tag = 1), BALL(0, 1, 0, 1), &door));
  OK(wl_world_redefine_shape_3d(world, door, SIZED(WlShapeDef, .tag = 5, .material = "plank"), BALL(0, 1, 0, 1)));
  OK(wl_world_move_shape_3d(world, door, (WlGeometry3d){WL_GEOMETRY3D_KIND_BOX, {2, 1, 1.2f}, {0.04f, 2, 1}}));
  OK(wl_world_set_air_velocity_3d(world, V(0, 0, 2)));
  OK(wl_world_air_velocity_3d(world, &air));
  OK(wl_world_fire_3d(world, SIZED(WlProjectileDef, .cartridge = "rifle"), V(0, 1.2f, 1.2f), V(1, 0, 0), NULL));
  OK(wl_world_throw_3d(world, GRENADE, V(0, 1, -2), ZERO, SIZED(WlThrow, .fuse_s = 9), V(0, 0, -3), NULL));
  OK(wl_world_projectiles(world, &list));
  CHECK(air.z == 2 && WL_AT(WlProjectile, list, 0)->position_z == 1.2f);
  OK(wl_world_thrown(world, &list));
  CHECK(WL_AT(WlThrown, list, 0)->velocity_z == -3);
  run(world, 2);
  OK(wl_world_events(world, &list));
  CHECK(first(list, WL_EVENT_KIND_HIT)->shape_tag == 5 && first(list, WL_EVENT_KIND_IMPACT)->voxels.z == 14 && first(list, WL_EVENT_KIND_LEVEL_DAMAGED)->voxels.depth == 1);
  OK(wl_world_tracers_3d(world, &list));
  CHECK(list.count > 0 && WL_AT(WlTracer3d, list, 0)->from.z == 1.2f);
  OK(wl_world_impact_3d(world, RIFLE, V(-3, 0, 7), V(0, -1, 0), V(0, 1, 0)));
  OK(wl_world_events(world, &list));
  CHECK(first(list, WL_EVENT_KIND_LEVEL_DAMAGED)->mesh == floor);
  OK(wl_world_muzzle_blast_3d(world, RIFLE, V(0, 1, 0), V(0, 0, 1)));
  OK(wl_world_scatter_3d(world, V(0, 1, 0), 5, 3, "stone", (WlAttack){0}));
  OK(wl_world_play_effect_3d(world, "sparks", V(0, 1, 0), ZERO));
  OK(wl_world_set_wind_3d(world, V(0, 0, 1)));
  wl_world_free(world);
}

static void on_a_client(void) {
  uint64_t floor, id;
  WlWorld *world = yard(&floor);
  uint64_t body = spawn(world, V(-9, 0, 8));
  WlVitals vitals = {.size = sizeof vitals};
  WlServer *server;
  WlClient *client;
  WlConsole *console;
  WlMesh *mesh;
  WlArray list;
  uint8_t packet[1200];
  size_t length;
  OK(wl_console_new(world, &console));
  OK(wl_console_set_cursor_3d(console, V(1, 2, 3)));
  wl_console_free(console);
  OK(wl_server_new(world, NULL, &server));
  OK(wl_client_new(context, SIZED(WlClientDef, .flags = WL_CLIENT_FLAGS_ADOPT_SETTINGS), &client));
  OK(wl_world_mesh(world, floor, &mesh));
  OK(wl_client_offer_meshes(client, &mesh, 1));
  wl_mesh_free(mesh);
  OK(wl_client_set_cursor_3d(client, V(1, 2, 3)));
  OK(wl_server_connect(server, &id));
  for (int frame = 0; frame < 40; frame++) {
    if (frame == 10) {
      OK(wl_server_set_player(server, id, body));
      OK(wl_server_set_all_hidden(server, id, 1));
      OK(wl_server_set_hidden(server, id, body, 0));
      OK(wl_world_scatter_3d(world, V(0, 3, 0), 5, 3, NULL, (WlAttack){0}));
    }
    OK(wl_world_step(world));
    OK(wl_server_update(server, frame / 60.0, &list));
    if (list.count) OK(wl_server_admit(server, id, WL_ROLE_PLAYER));
    while (wl_server_transmit(server, id, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_client_receive(client, packet, length));
    while (wl_client_transmit(client, packet, sizeof packet, &length) == WL_STATUS_OK && length) OK(wl_server_receive(server, id, packet, length));
    OK(wl_client_update(client, frame / 60.0, &list));
  }
  WlWorld *seen = wl_client_world(client);
  OK(wl_bodies_vitals(wl_world_bodies(seen), body, &vitals));
  OK(wl_world_shards_3d(seen, &list));
  CHECK(vitals.feet_z == 8 && list.count == 5 && cast(seen, V(3, 2, -1), V(3, -2, -1)).hit);
  wl_client_free(client);
  wl_server_free(server);
  wl_world_free(world);
}

static void a_fan_in_2d(void) {
  WlWorld *world = world_of("");
  WlExplosion *mine = SIZED(WlExplosion, .kind = "claymore", .origin = {100, 60});
  WlArray list;
  OK(wl_world_explode_aimed(world, mine, (WlVec2){-1, 0}));
  OK(wl_world_shards(world, &list));
  CHECK(list.count > 0 && WL_AT(WlShard, list, 0)->velocity.x < 0);
  OK(wl_world_clear_shards(world));
  OK(wl_world_throw_aimed(world, mine, (WlVec2){-1, 0}, SIZED(WlThrow, .velocity = {5, 0}, .fuse_s = 0.05f), NULL));
  for (int tick = 0; tick < 9 && (!tick || !list.count); tick++) {
    OK(wl_world_step(world));
    OK(wl_world_shards(world, &list));
  }
  CHECK(list.count > 0 && WL_AT(WlShard, list, 0)->velocity.x < 0);
  wl_world_free(world);
}

static void bad_input(void) {
  WlWorld *world = yard(NULL), *flat = world_of("");
  uint64_t before = hash_of(world);
  WlMesh *mesh;
  WlTile cell = {999, 0};
  FAILS(wl_world_explode(world, GRENADE), NOT_APPLICABLE, "3D");
  FAILS(wl_bodies_spawn(wl_world_bodies(world), SIZED(WlBodyDef, .feet = {1, 1}), NULL), NOT_APPLICABLE, "3D");
  FAILS(wl_world_explode_3d(flat, GRENADE, V(1, 1, 1), ZERO), NOT_APPLICABLE, "2D");
  FAILS(wl_world_explode_3d(world, SIZED(WlExplosion, .kind = "grenade", .origin = {1, 1}), ZERO, ZERO), BAD_ARGUMENT, "`origin`");
  FAILS(wl_world_explode_3d(world, GRENADE, V(0, 1, NAN), ZERO), NOT_FINITE, "");
  FAILS(wl_world_add_shape_3d(world, SIZED(WlShapeDef, .tag = 1), (WlGeometry3d){9}, NULL), BAD_ARGUMENT, "sphere");
  FAILS(wl_world_add_mesh(world, NULL, NULL), NULL_POINTER, "mesh");
  FAILS(wl_world_read_voxels(world, (WlVoxelBox){0, 0, UINT32_MAX, 1, 1, 1}, &cell, 1), OUT_OF_RANGE, "grid");
  FAILS(wl_world_read_voxels(world, (WlVoxelBox){0, 0, 0, 2, 1, 1}, &cell, 1), BAD_ARGUMENT, "count");
  FAILS(wl_world_write_voxels(world, (WlVoxelBox){0, 0, 0, 1, 1, 1}, &cell, 1), BAD_ARGUMENT, "999");
  CHECK(wl_mesh_new(context, FLOOR(.vertex_count = 3, .material_count = 1), &mesh) != WL_STATUS_OK && !mesh);
  CHECK(hash_of(world) == before);
  OK(wl_world_new_level(flat, NULL));
  wl_world_free(flat);
  wl_world_free(world);
}

static void fight(void) {
  WlWorld *world = yard(NULL);
  WlBodies *bodies = wl_world_bodies(world);
  uint64_t body = spawn(world, V(0, 0, 3));
  WlPartPose3d raised = {part_of(bodies, body, "arm_left"), {0.5f, 1.5f, 0.25f}, {0, 0, 0.6f, 0.8f}};
  OK(wl_bodies_pose_body_3d(bodies, body, SIZED(WlPose3d, .feet = {1, 0, 3}, .facing = 30, .posture = WL_POSTURE_CROUCHING, .parts = &raised, .part_count = 1)));
  WlBonePose3d reach = {.part = part_of(bodies, body, "arm_right"), .joint = {0.2f, 1.4f, 0}, .has_tip = 1, .towards = {0.7f, 1.5f, 0}};
  OK(wl_bodies_pose_skeleton_3d(bodies, body, SIZED(WlPose3d, .feet = {1, 0, 3}, .facing = 30, .posture = WL_POSTURE_CROUCHING, .parts = &raised, .part_count = 1), &reach, 1));
  OK(wl_world_explode_3d(world, SIZED(WlExplosion, .kind = "claymore"), V(1, 0.5f, -2), V(0, 0, 1)));
  OK(wl_world_explode_3d(world, SIZED(WlExplosion, .range = 2, .tile_damage = 50), V(3, 1, 2), ZERO));
  OK(wl_world_throw_3d(world, GRENADE, V(-3, 1, 2), ZERO, SIZED(WlThrow, .flags = WL_THROW_FLAGS_AT_TARGET, .fuse_s = 0.5f), V(0, 0, 1), NULL));
  OK(wl_world_throw_3d(world, GRENADE, V(-3, 1, 2), ZERO, SIZED(WlThrow, .flags = 0), V(1, 2, 3), NULL));
  OK(wl_world_fire_3d(world, SIZED(WlProjectileDef, .cartridge = "rifle"), V(0, 1, -1), V(4, 0, 1), NULL));
  OK(wl_world_shoot_3d(world, RIFLE, V(0, 1, -1), V(4, 0, 1)));
  OK(wl_world_add_shards_3d(world, &(WlShardDef3d){{"heavy", NULL, {1, 5}, {3, 4}}, 2, 5}, 1, (WlAttack){7}, NULL));
  run(world, 40);
  printf("hash %016" PRIx64 "\n", hash_of(world));
  wl_world_free(world);
}

int main(void) {
  context = wl_context_new();
  meshes_and_voxels();
  from_files();
  a_grenade_and_a_person();
  guns_and_shapes();
  on_a_client();
  a_fan_in_2d();
  bad_input();
  fight();
  wl_context_free(context);
}
