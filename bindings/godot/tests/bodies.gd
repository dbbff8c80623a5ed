extends "res://suite.gd"


## The part that a pistol's ray hits first, or an empty string.
func part_hit(world, body, from, direction):
	var hits = heard(body.hit)
	world.shoot("pistol", from, direction, null)
	await ticks(2)
	return hits[0].part if hits else ""


func test_a_3d_body_is_hit_where_its_skeleton_has_it():
	var world = add(WoundlineWorld3D.new())
	var man = add(
		Node3D.new(), self, {"position": Vector3(5, 0, 7), "rotation": Vector3(0, PI / 2, 0)}
	)
	var skeleton = add(t_pose(), man)
	var body = add(WoundlineBody3D.new(), man, {"skeleton": skeleton})
	await ticks(1)
	# He looks along +x, so his left arm is out towards -z.
	check(await part_hit(world, body, Vector3(9, 1.42, 6.5), Vector3.LEFT) == "arm_left")
	check(body.get_part_position("foot_left").x > body.get_part_position("leg_left").x + 0.04)
	var arm = skeleton.find_bone("LeftUpperArm")
	var raised = Quaternion(Vector3.BACK, PI / 2) * skeleton.get_bone_pose_rotation(arm)
	skeleton.set_bone_pose_rotation(arm, raised)
	await ticks(1)
	check(await part_hit(world, body, Vector3(9, 1.42, 6.5), Vector3.LEFT) == "")
	check(await part_hit(world, body, Vector3(9, 2.02, 6.8), Vector3.LEFT) == "hand_left")


func test_a_2d_body_is_hit_where_its_skeleton_has_it_and_turns_with_it():
	var world = add(WoundlineWorld2D.new(), self, {"tiles": add(tile_layer())})
	var skeleton = add(Skeleton2D.new(), self, {"position": Vector2(100, 160)})
	var bones = {}
	for row in [["Shoulder", skeleton, Vector2(0, -50)], ["Wrist", "Shoulder", Vector2(0, 18)]]:
		var bone = Bone2D.new()
		bone.set_autocalculate_length_and_angle(false)
		var properties = {"name": row[0], "position": row[2], "rest": Transform2D(0, row[2])}
		bones[row[0]] = add(bone, bones.get(row[1], skeleton), properties)
	var table = {"arm_right": "Shoulder, Wrist", "hand_right": "Wrist"}
	var body = add(WoundlineBody2D.new(), skeleton, {"skeleton": skeleton, "bones": table})
	bones.Shoulder.rotation = -PI / 2
	for way in [1, -1]:
		skeleton.scale.x = way
		await ticks(1)
		var hand = body.get_part_position("hand_right")
		check(hand.distance_to(Vector2(100 + 21 * way, 110)) < 1, hand)
		var above = Vector2(100 + 13 * way, 50)
		check(await part_hit(world, body, above, Vector2.DOWN) == "arm_right")
		check((body.get_part_position("foot_left").x - 100) * way > 0)


func test_a_severed_part_is_announced_with_its_bone():
	add(WoundlineWorld3D.new())
	var table = {"arm_left": "x_LeftUpperArm,x_LeftHand", "hand_left": "x_LeftHand"}
	var body = add(WoundlineBody3D.new(), self, {"skeleton": add(t_pose("x_")), "bones": table})
	var lost = {}
	body.severed.connect(func(part, bone): lost[part] = bone)
	body.sever("arm_left")
	body.sever("foot_right")
	await ticks(3)
	var wanted = {"arm_left": "x_LeftUpperArm", "hand_left": "x_LeftHand", "foot_right": ""}
	check(lost == wanted, lost)
	check(body.respawn() and body.get_vitals().parts == 16)
	await ticks(1)
	check(body.get_part_position("hand_left").x > 0.7)


func test_a_shot_downs_a_man_and_blames_the_shooter_who_is_not_hit():
	var world = add(WoundlineWorld3D.new())
	var shooter = add(Node3D.new())
	var own = add(WoundlineBody3D.new(), shooter)
	var victim = add(WoundlineBody3D.new(), self, {"position": Vector3(0, 0, -6)})
	var downings = heard(victim.downed)
	var from = own.get_part_position("head")
	world.fire("rifle_762", from, victim.get_part_position("head") - from, shooter)
	await ticks(60)
	check(downings.size() == 1 and downings[0].attacker == shooter, downings)
	check(downings[0].body == victim and victim.get_vitals().downed)
	check(own.get_vitals().damage == 0)


func test_armour_helps_and_advice_can_be_followed():
	var world = add(WoundlineWorld3D.new())
	var body = add(WoundlineBody3D.new(), add(Node3D.new(), self, {"name": "Alice"}))
	body.wear("plate")
	check(body.strike("pistol", "torso", null).stopped_by == "plate")
	check(body.take_off("plate") and not body.take_off("plate"))
	world.run("wound alice.leg_left arterial")
	await ticks(120)
	var bleeding = body.get_vitals().bleeding_ml_per_min
	var advice = body.get_advice()[0]
	check(
		body.get_signs().bleeding and body.treat(advice.treatment, advice.part, advice.ml), advice
	)
	await ticks(30)
	check(body.get_vitals().bleeding_ml_per_min < bleeding / 2, advice)
	check(body.treat("painkiller") and body.treat("blood", "", 20) and body.treat("saline"))


func test_settings_and_creatures_are_resources():
	var settings = WoundlineSettings.new()
	settings.toml = "\ufeff[armour.vest]\r\nnonsense = 1\r\n"
	check("line 2" in settings.check(), settings.check())
	settings.toml = "[explosives.pipe]\ncharge_kg = 0.3\ncasing_kg = 0.9"
	check(settings.check() == "", settings.check())
	var world = add(WoundlineWorld2D.new(), self, {"settings": settings})
	check(world.explode("pipe", Vector2(300, -300), null))
	var creature = WoundlineCreature.new()
	creature.preset = "classic"
	check(ResourceSaver.save(creature, "user://creature.tres") == OK)
	var loaded = ResourceLoader.load("user://creature.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	check(add(WoundlineBody2D.new(), self, {"creature": loaded}).get_vitals().parts == 14)


func test_a_hit_pushes_a_rigid_body_away():
	var solid = add(WoundlineWorld3D.new())
	var crate = add(RigidBody3D.new(), self, {"gravity_scale": 0, "linear_damp_mode": 1})
	add(CollisionShape3D.new(), crate, {"shape": BoxShape3D.new()})
	var hits = heard(add(WoundlineShape3D.new(), crate, {"shape": BoxShape3D.new()}).hit)
	await ticks(2)
	solid.fire("rifle_762", Vector3(0.3, 0, 3), Vector3.FORWARD, null)

	var flat = add(WoundlineWorld2D.new())
	var properties = {"gravity_scale": 0, "linear_damp_mode": 1, "position": Vector2(200, -200)}
	var barrel = add(RigidBody2D.new(), self, properties)
	add(CollisionShape2D.new(), barrel, {"shape": CircleShape2D.new()})
	add(WoundlineShape2D.new(), barrel, {"shape": CircleShape2D.new()})
	flat.fire("rifle_762", Vector2(200, -100), Vector2.UP, null)
	await ticks(5)
	# The bullet has about 8 kg m/s, and a metre is 35.6 pixels.
	check(hits.size() == 1 and abs(crate.linear_velocity.z + 8) < 1, crate.linear_velocity)
	check(crate.angular_velocity.y > 0, crate.angular_velocity)
	check(abs(barrel.linear_velocity.y / 35.6 + 8) < 1, barrel.linear_velocity)


func test_cover_stops_a_bullet_until_it_moves():
	var world = add(WoundlineWorld3D.new())
	var body = add(WoundlineBody3D.new())
	var properties = {"shape": BoxShape3D.new(), "cover": "concrete", "position": Vector3(0, 1, 2)}
	var wall = add(WoundlineShape3D.new(), self, properties)
	var hits = heard(body.hit)
	for count in 2:
		await ticks(1)
		world.fire("pistol_9mm", Vector3(0, 1.2, 5), Vector3.FORWARD, null)
		await ticks(5)
		check(hits.size() == count, hits)
		wall.position.x = 3


func test_each_mistake_is_an_error_in_the_log():
	var stray = add(WoundlineBody3D.new())
	await ticks(3)
	logged("the scene has no WoundlineWorld3D")
	var world = add(WoundlineWorld3D.new())
	var unplaced = WoundlineWorld2D.new()
	var mistakes = {
		"did you mean": func(): return world.explode("grenad", Vector3.ZERO, null),
		"finite": func(): return world.fire("pistol_9mm", Vector3.INF, Vector3.UP, null),
		"direction": func(): return world.shoot("pistol", Vector3.ZERO, Vector3.ZERO, null),
		"tail": func(): return stray.sever("tail"),
		"bandage": func(): return stray.treat("bandag"),
		"sideways": func(): return stray.strike("knife", "torso", null, "sideways"),
		"line 2": func(): return world.run("spawn a\nexplod"),
		"timer": func(): return world.run("wait 5"),
		"save": func(): return world.load_world(PackedByteArray([1, 2, 3])),
		"3D save": func(): return world.load_world(add(WoundlineWorld2D.new()).save_world()),
		"in the tree": func(): return unplaced.explode("mine", Vector2.ZERO, null),
	}
	for words in mistakes:
		check(not mistakes[words].call(), words)
		logged(words)
	unplaced.free()

	stray.skeleton = add(t_pose())
	for row in [[{"head": "Skull"}, "Skull"], [{"tail": "Head"}, "tail"], [{1: null}, "no bone"]]:
		stray.bones = row[0]
		await ticks(3)
		logged(row[1])
		stray.bones = {}
		await ticks(1)
	stray.posture = "flying"
	stray.position.x = 4
	await ticks(3)
	logged("flying")
	check(stray.get_vitals().alive)
