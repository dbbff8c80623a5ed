/* Calls the functions that assemble, examine and treat bodies, well and badly. It prints the hash after a fixed case. */
#include "check.h"

#define DEF(...) (&(WlBodyDef){.size = sizeof(WlBodyDef), __VA_ARGS__})

static int has_name(WlArray names, const char *name) {
  size_t i = 0;
  while (i < names.count && !IS(*WL_AT(WlName, names, i), name)) i++;
  return i < names.count;
}

static WlVitals vitals_of(WlBodies *bodies, uint64_t body) {
  WlVitals vitals = {.size = sizeof vitals};
  OK(wl_bodies_vitals(bodies, body, &vitals));
  return vitals;
}

static WlPart read_part(WlBodies *bodies, uint64_t part) {
  WlArray found;
  OK(wl_bodies_part(bodies, part, &found));
  CHECK(found.count == 1);
  return *WL_AT(WlPart, found, 0);
}

static void assembly(WlBodies *bodies, WlCreature *human) {
  uint64_t body, found, heart, peg;
  uint32_t had;
  WlArray list;
  OK(wl_bodies_spawn(bodies, DEF(.name = "Ann", .tag = 4, .starting_parts = WL_STARTING_PARTS_WITHOUT_ORGANS, .flags = WL_SPAWN_FLAGS_SUSPENDED), &body));
  CHECK(vitals_of(bodies, body).flags & WL_BODY_FLAGS_SUSPENDED);
  OK(wl_bodies_set_suspended(bodies, body, 0));
  CHECK(!(vitals_of(bodies, body).flags & WL_BODY_FLAGS_SUSPENDED));
  OK(wl_bodies_find_body(bodies, "ann", &found));
  CHECK(found == body);
  OK(wl_bodies_find_tagged(bodies, 5, &found));
  CHECK(found == 0);
  OK(wl_bodies_find_tagged(bodies, 4, &found));
  CHECK(found == body);

  uint64_t torso = part_of(bodies, body, "torso"), arm = part_of(bodies, body, "arm_left");
  OK(wl_bodies_organs(bodies, torso, &list));
  CHECK(list.count == 0);
  OK(wl_bodies_spawn_part(bodies, DEF(.creature = human), "heart", &heart));
  CHECK((read_part(bodies, heart).flags & (WL_PART_FLAGS_LOOSE | WL_PART_FLAGS_HEART)) == (WL_PART_FLAGS_LOOSE | WL_PART_FLAGS_HEART));
  OK(wl_bodies_attach(bodies, heart, torso));
  OK(wl_bodies_set_heart_rate(bodies, heart, 99));
  OK(wl_bodies_organs(bodies, torso, &list));
  CHECK(list.count == 1 && WL_AT(WlPart, list, 0)->heart_rate == 99 && !(WL_AT(WlPart, list, 0)->flags & WL_PART_FLAGS_LOOSE));

  OK(wl_bodies_sever(bodies, part_of(bodies, body, "leg_left")));
  OK(wl_bodies_attach_new(bodies, human, "peg_leg", torso, &peg));
  OK(wl_bodies_rename(bodies, peg, "oak_leg"));
  OK(wl_bodies_set_part_tag(bodies, peg, 12));
  CHECK(part_of(bodies, body, "oak_leg") == peg && read_part(bodies, peg).tag == 12);
  OK(wl_bodies_subtree(bodies, torso, &list));
  CHECK(list.count == vitals_of(bodies, body).parts && WL_AT(WlPart, list, 0)->id == torso);

  OK(wl_bodies_give_item(bodies, arm, 70));
  OK(wl_bodies_give_item(bodies, arm, 71));
  OK(wl_bodies_take_item(bodies, arm, 70, &had));
  OK(wl_bodies_items(bodies, arm, &list));
  CHECK(had && list.count == 1 && *WL_AT(uint64_t, list, 0) == 71);
  OK(wl_bodies_sever(bodies, arm));
  OK(wl_bodies_events(bodies, &list));
  const WlEvent *lost = first(list, WL_EVENT_KIND_ITEM_LOST);
  CHECK(lost->item == 71 && lost->part == arm && lost->flags & WL_EVENT_FLAGS_DROPPED);
  OK(wl_bodies_despawn_part(bodies, arm));
  OK(wl_bodies_part(bodies, arm, &list));
  CHECK(list.count == 0);

  FAILS(wl_bodies_subtree(bodies, arm, &list), STALE_ID, "part");
  FAILS(wl_bodies_spawn_part(bodies, DEF(.tag = 0), "hart", NULL), UNKNOWN_NAME, "heart");
  FAILS(wl_bodies_attach_new(bodies, NULL, "peg_leg", torso, NULL), NULL_POINTER, "creature");
  FAILS(wl_bodies_spawn(bodies, DEF(.starting_parts = 3), NULL), BAD_ARGUMENT, "WlStartingParts");
  FAILS(wl_bodies_spawn(bodies, DEF(.flags = 2), NULL), BAD_ARGUMENT, "flags");
}

static void medicine(void) {
  WlBodies *bodies;
  uint64_t body;
  float damage, points;
  uint32_t kind;
  WlArray list;
  WlForecast plain = {.size = sizeof plain}, treated = plain;
  WlAutopsy autopsy = {.size = sizeof autopsy};
  WlBodiesInfo info = {.size = sizeof info};
  OK(wl_bodies_new(context, TEXT("bodies.max_catch_up_s = 1"), &bodies));
  OK(wl_bodies_spawn(bodies, DEF(.tag = 0), &body));
  uint64_t leg = part_of(bodies, body, "leg_left"), arm = part_of(bodies, body, "arm_left");
  WlVitals rest = vitals_of(bodies, body);
  CHECK(rest.mind == WL_MIND_CLEAR && rest.air == WL_AIR_QUALITY_ROOM && rest.breathing == WL_BREATHING_EASY && rest.cardiac_output > 4000);

  OK(wl_bodies_hurt(bodies, arm, &(WlHarm){WL_LAYER_BONE, WL_DAMAGE_TYPE_CRUSH, 1}, 1, (WlAttack){0, 0, 0}, &points));
  OK(wl_bodies_damage(bodies, arm, WL_LAYER_BONE, WL_DAMAGE_TYPE_CRUSH, &damage));
  OK(wl_bodies_layers(bodies, arm, &list));
  CHECK(damage == points && damage > 0 && WL_AT(WlLayerDamage, list, 1)->layer == WL_LAYER_BONE && WL_AT(WlLayerDamage, list, 1)->damage == damage);
  FAILS(wl_bodies_damage(bodies, arm, 9, 0, &damage), BAD_ARGUMENT, "WlLayer");

  OK(wl_bodies_add_effect(bodies, arm, "burning"));
  OK(wl_bodies_effects(bodies, arm, &list));
  CHECK(list.count == 1 && has_name(list, "burning"));
  OK(wl_bodies_remove_effect(bodies, arm, "burning", NULL));
  OK(wl_bodies_dose(bodies, arm, "painkiller"));
  OK(wl_bodies_doses(bodies, body, &list));
  CHECK(list.count == 1 && has_name(list, "painkiller"));
  OK(wl_bodies_undo_dose(bodies, arm, "painkiller"));
  OK(wl_bodies_doses(bodies, body, &list));
  CHECK(list.count == 0);
  OK(wl_bodies_names(bodies, WL_NAME_LIST_DRUGS, &list));
  CHECK(has_name(list, "stimulant"));
  FAILS(wl_bodies_names(bodies, WL_NAME_LIST_WEAPONS, &list), NOT_APPLICABLE, "no world");
  OK(wl_bodies_measure_blow(bodies, &(WlBlow){sizeof(WlBlow), WL_BLOW_KIND_FRAGMENT, .mass_g = 10, .speed_mps = 100, .width_mm = 5}, &points, &kind));
  CHECK(fabsf(points - 1) < 0.001f && kind == WL_BLOW_KIND_FRAGMENT);

  OK(wl_bodies_set_bleed(bodies, leg, 1500, (WlAttack){7, 0, 0}));
  WlCare care[] = {{leg, .treatment = WL_TREATMENT_TOURNIQUET}, {leg, WL_CARE_KIND_BLOOD, .blood_ml = 500}, {leg, WL_CARE_KIND_DRUG, .drug = "painkiller"}};
  OK(wl_bodies_forecast_with(bodies, body, care, 3, 600, &treated));
  OK(wl_bodies_forecast(bodies, body, 600, &plain));
  CHECK(treated.death_s == -1 && plain.death_s > 0);
  FAILS(wl_bodies_forecast_with(bodies, body, &(WlCare){leg, .drug = "painkiller"}, 1, 9, &treated), BAD_ARGUMENT, "kind");
  FAILS(wl_bodies_forecast_with(bodies, body, &(WlCare){leg, .kind = WL_CARE_KIND_DRUG}, 1, 9, &treated), NULL_POINTER, "drug");

  while (vitals_of(bodies, body).flags & WL_BODY_FLAGS_ALIVE) OK(wl_bodies_step(bodies));
  OK(wl_bodies_autopsy(bodies, body, &autopsy));
  const WlFinding *worst = WL_AT(WlFinding, autopsy.findings, 0);
  CHECK(autopsy.cause == WL_DEATH_CAUSE_BLOOD_LOSS && fabs(autopsy.died_s - plain.death_s) < 0.01 && autopsy.source.instigator == 7);
  CHECK(worst->share > 0.9 && worst->present && IS(worst->wound->part_name, "leg_left") && worst->wound->count == 1);
  CHECK(WL_AT(WlFailure, autopsy.failures, 2)->faculty == WL_FACULTY_HEARTBEAT && vitals_of(bodies, body).mind == WL_MIND_UNCONSCIOUS);
  OK(wl_bodies_advance(bodies, 3));
  OK(wl_bodies_info(bodies, &info));
  CHECK(info.parts == vitals_of(bodies, body).parts && info.wounds > 0 && info.skipped_ticks == 20 && fabs(info.tick / info.metabolic_rate - plain.death_s - 1) < 0.01);
  wl_bodies_free(bodies);
}

static void in_a_world(WlCreature *human) {
  WlWorld *world = world_of("");
  WlBodies *bodies = wl_world_bodies(world);
  WlCreature *made_from;
  WlShapeInfo shape = {.size = sizeof shape};
  WlName name;
  uint64_t body, hand;
  OK(wl_bodies_spawn(bodies, DEF(.feet = {20, 8}, .flags = WL_SPAWN_FLAGS_SUSPENDED), &body));
  uint64_t torso = part_of(bodies, body, "torso");
  OK(wl_bodies_spawn_part(bodies, DEF(.preset = "classic", .feet = {30, 9}, .name = "spare", .starting_parts = WL_STARTING_PARTS_WITHOUT_ORGANS), "head", NULL));
  OK(wl_bodies_sever(bodies, part_of(bodies, body, "leg_left")));
  OK(wl_bodies_attach_new(bodies, human, "peg_leg", torso, NULL));
  OK(wl_bodies_add_effect(bodies, torso, "poison"));
  OK(wl_bodies_set_bleed(bodies, torso, 20, (WlAttack){7, 8, 0}));
  OK(wl_bodies_wear(bodies, body, "vest"));
  OK(wl_bodies_hold(bodies, body, "rifle"));
  printf("hash %016" PRIx64 "\n", hash_of(world));

  OK(wl_bodies_held_weapon(bodies, body, &name, &hand));
  CHECK(IS(name, "rifle") && !strncmp(read_part(bodies, hand).name.text, "hand", 4));
  OK(wl_world_shape(world, read_part(bodies, torso).shape, &shape));
  CHECK(shape.part == torso && IS(shape.armour, "vest") && shape.armour_durability > 0);
  WlArray tracks;
  OK(wl_bodies_strike(bodies, part_of(bodies, body, "brain"), &(WlBlow){sizeof(WlBlow), .preset = "pistol"}, NULL, NULL));
  OK(wl_bodies_tracks(bodies, body, &tracks));
  WlArray steps = WL_AT(WlTrackInfo, tracks, 0)->steps;
  CHECK(steps.count > 1 && IS(WL_AT(WlTrackStep, steps, 0)->name, "head") && WL_AT(WlTrackStep, steps, 0)->kind == WL_STEP_KIND_ENTERED);
  OK(wl_bodies_creature_of(bodies, torso, &made_from));
  FAILS(wl_bodies_step(bodies), NOT_APPLICABLE, "world's time");
  wl_world_free(world);
  OK(wl_creature_name(made_from, &name));
  CHECK(IS(name, "human"));
  wl_creature_free(made_from);
}

static void conditions(WlBodies *bodies) {
  uint64_t body, lung;
  double taken;
  WlArray list;
  WlSigns signs = {.size = sizeof signs};
  WlForecast forecast = {.size = sizeof forecast};
  OK(wl_bodies_spawn(bodies, DEF(.name = "Bo"), &body));
  OK(wl_bodies_find_part(bodies, body, "lung_left", &lung));
  OK(wl_bodies_add_wound(bodies, lung, WL_WOUND_KIND_PNEUMOTHORAX, 0, (WlAttack){0}));
  OK(wl_bodies_set_bleed(bodies, lung, 20, (WlAttack){0}));
  OK(wl_bodies_set_exposure(bodies, body, WL_EXPOSURE_WATER, 5));
  FAILS(wl_bodies_set_exposure(bodies, body, WL_EXPOSURE_WATER, 500), OUT_OF_RANGE, "temperature");
  for (int tick = 0; tick < 3000; tick++) OK(wl_bodies_step(bodies));
  CHECK(vitals_of(bodies, body).condition_bits == 1u << WL_CONDITION_PNEUMOTHORAX && vitals_of(bodies, body).core_temperature < 37);
  OK(wl_bodies_signs(bodies, body, &signs));
  CHECK(signs.flags == (WL_SIGN_FLAGS_UNEVEN_CHEST | WL_SIGN_FLAGS_SWOLLEN_NECK_VEINS) && signs.breaths == WL_BREATH_SIGN_LABOURED);
  OK(wl_bodies_forecast_with(bodies, body, &(WlCare){lung, WL_CARE_KIND_FLUID, .blood_ml = 50, .drug = "plasma"}, 1, 3600, &forecast));
  CHECK(forecast.cause == WL_DEATH_CAUSE_PNEUMOTHORAX && forecast.tolerance_s > 0);
  OK(wl_bodies_advice(bodies, body, &list));
  const WlAdvice *best = WL_AT(WlAdvice, list, 0);
  CHECK(best->kind == WL_CARE_KIND_TREATMENT && best->treatment == WL_TREATMENT_NEEDLE);
  OK(wl_bodies_treat(bodies, best->part, best->treatment));
  OK(wl_bodies_infuse(bodies, body, "saline", 50, &taken));
  CHECK(taken == 50 && vitals_of(bodies, body).flags & WL_BODY_FLAGS_NEEDLE);
  FAILS(wl_bodies_infuse(bodies, body, "salin", 50, NULL), UNKNOWN_NAME, "saline");
}

int main(void) {
  WlCreature *human, *none;
  WlBodies *pool;
  WlArray list;
  context = wl_context_new();
  FAILS(wl_creature_preset(context, "humen", &none), UNKNOWN_NAME, "human");
  OK(wl_creature_preset(context, "Human", &human));
  OK(wl_creature_part_names(human, &list));
  CHECK(!none && has_name(list, "peg_leg"));
  OK(wl_creature_solids(human, &list));
  size_t ribs = 0;
  while (!IS(WL_AT(WlSolid, list, ribs)->name, "ribs")) ribs++;
  CHECK(IS(WL_AT(WlSolid, list, 0)->name, "torso") && WL_AT(WlSolid, list, ribs)->shell_m > 0 && WL_AT(WlSolid, list, ribs)->slats_m > 0);

  WlWorld *world = world_of("");
  OK(wl_bodies_new(context, NULL, 0, &pool));
  assembly(pool, human);
  assembly(wl_world_bodies(world), human);
  medicine();
  conditions(pool);
  in_a_world(human);
  wl_bodies_free(pool);
  wl_world_free(world);
  wl_creature_free(human);
  wl_context_free(context);
}
