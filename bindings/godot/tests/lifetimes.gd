extends "res://suite.gd"


func scene():
	var top = Node3D.new()
	var world = add(WoundlineWorld3D.new(), top, {"name": "World"})
	add(CSGBox3D.new(), world, {"size": Vector3(9, 1, 9), "position": Vector3(0, -0.5, 0)})
	var skeleton = add(t_pose(), top, {"name": "Skeleton"})
	add(WoundlineBody3D.new(), top, {"name": "Body", "skeleton": skeleton})
	var properties = {"name": "Shape", "shape": BoxShape3D.new(), "position": Vector3(2, 1, 0)}
	add(WoundlineShape3D.new(), top, properties)
	for node in top.find_children("*", "", true, false):
		node.owner = top
	return top


func orders(names):
	var all = [] if names else [[]]
	for first in names:
		for rest in orders(names.filter(func(it): return it != first)):
			all.append([first] + rest)
	return all


func test_nodes_are_freed_in_any_order():
	for order in orders(["World", "Skeleton", "Body", "Shape"]):
		var top = add(scene())
		top.get_node("World").explode("grenade", Vector3(1, 1, 1), top.get_node("Body"))
		for each in order:
			await ticks(1)
			top.get_node(each).free()
		check(errors.all(func(it): return "the scene has no" in it), errors)
		errors.clear()
		top.free()


func test_a_handler_may_free_anything():
	for doomed in ["World", "Body", "."]:
		var top = add(scene())
		var node = top.get_node(doomed)
		var id = node.get_instance_id()
		var destroy = func(_event):
			if is_instance_id_valid(id):
				instance_from_id(id).queue_free()
		top.get_node("Body").hit.connect(destroy)
		top.get_node("World").exploded.connect(func(_event): top.get_node("Shape").free())
		top.get_node("World").explode("grenade", Vector3(0, 1, 1), null)
		await ticks(5)
		check(not is_instance_id_valid(id))
		errors.assign(errors.filter(func(it): return "the scene has no" not in it))
		if doomed != ".":
			top.free()


func test_a_handler_may_call_the_world():
	var top = add(scene())
	var world = top.get_node("World")
	var blasts = heard(world.exploded)
	var chain = func(event): world.explode("grenade", event.point + Vector3.UP, null)
	world.exploded.connect(chain, CONNECT_ONE_SHOT)
	world.explode("grenade", Vector3(3, 1, 3), null)
	await ticks(4)
	check(blasts.size() == 2 and blasts[1].point == Vector3(3, 2, 3), blasts)


func test_a_body_keeps_its_wounds_out_of_the_tree_and_leaves_the_world_when_freed():
	var top = add(scene())
	var world = top.get_node("World")
	var body = top.get_node("Body")
	var hits = heard(body.hit)
	body.strike("knife", "arm_left", null)
	top.remove_child(body)
	world.shoot("pistol", Vector3(0, 1.2, 3), Vector3.FORWARD, null)
	await ticks(2)
	top.get_node("Skeleton").add_child(body)
	check(hits.is_empty() and body.get_vitals().damage > 0)
	world.shoot("pistol", Vector3(0, 1.2, 3), Vector3.FORWARD, null)
	await ticks(2)
	check(hits.size() == 1)
	var before = world.save_world().size()
	body.free()
	check(world.save_world().size() < before)


func test_a_reloaded_scene_starts_afresh_and_takes_a_save_of_the_last():
	var packed = PackedScene.new()
	var top = scene()
	packed.pack(top)
	top.free()
	ResourceSaver.save(packed, "user://scene.tscn")
	get_tree().change_scene_to_file("user://scene.tscn")
	var saves = []
	for visit in 3:
		await get_tree().scene_changed
		var world = get_tree().current_scene.get_node("World")
		var body = get_tree().current_scene.get_node("Body")
		check(world.get_tick() == 0 and body.get_vitals().damage == 0)
		if saves:
			check(world.load_world(saves[0]) and body.get_vitals().damage > 0)
		world.explode("grenade", Vector3(0, 1, 2), null)
		await ticks(10)
		saves.append(world.save_world())
		if visit < 2:
			get_tree().reload_current_scene()
	get_tree().unload_current_scene()


func test_a_script_can_extend_the_nodes():
	var script = GDScript.new()
	script.source_code = """extends WoundlineWorld3D
var frames = 0
func _enter_tree(): pass
func _ready(): explode("grenade", Vector3.ZERO, null)
func _physics_process(_delta): frames = get_tick()
"""
	script.reload()
	var world = add(script.new())
	await ticks(5)
	check(world.frames >= 3 and add(WoundlineBody3D.new()).get_vitals().alive, world.frames)


func test_a_freed_node_is_null_in_a_property_and_in_a_typed_call():
	var top = add(scene())
	var world: WoundlineWorld3D = top.get_node("World")
	var body: WoundlineBody3D = top.get_node("Body")
	var doomed: Node3D = add(Node3D.new())
	body.puppet = doomed
	world.level = doomed
	await ticks(1)
	doomed.free()
	body.skeleton.free()
	await ticks(2)
	check(body.skeleton == null and body.puppet == null and world.level == null)
	check(world.fire("pistol_9mm", Vector3.UP, Vector3.UP, doomed))
	check(not world.add_to_level(doomed))
	logged("freed")
	check(not world.explode("grenade", Vector3.UP, 7))
	logged("wants a node")


func test_a_load_leaves_each_node_one_body_and_each_body_one_node():
	var top = add(scene())
	var world = top.get_node("World")
	var body = top.get_node("Body")
	var gone = add(WoundlineBody3D.new(), top, {"name": "Gone", "position": Vector3(-3, 0, 0)})
	gone.kill()
	body.sever("hand_left")
	var save = world.save_world()
	gone.free()
	body.respawn()
	top.get_node("Shape").free()
	var later = add(WoundlineBody3D.new(), top, {"position": Vector3(0, 0, -3)})
	later.kill()
	await ticks(1)
	var refreshes = heard(body.refreshed)
	world.load_world(save)
	await ticks(3)
	check(refreshes.size() == 1 and body.get_lost_bones() == PackedStringArray(["LeftHand"]))
	check(later.get_vitals().alive and "hand_left" not in body.get_parts())
	var events = heard(world.happened)
	for x in [-3, 2]:
		world.shoot("pistol", Vector3(x, 1.2, 3), Vector3.FORWARD)
	await ticks(2)
	check(events.all(func(it): return it.event != "hit"), events)
	check(add(WoundlineBody3D.new(), top, {"name": "Gone"}).get_vitals().alive)


func test_a_disabled_body_is_not_hit_and_one_can_change_worlds():
	var top = add(scene())
	var first = top.get_node("World")
	var other = add(WoundlineWorld3D.new())
	var body = top.get_node("Body")
	var hits = heard(body.hit)
	var steps = [
		["process_mode", PROCESS_MODE_DISABLED, first, 0],
		["process_mode", PROCESS_MODE_INHERIT, first, 1],
		["world", other, first, 1],
		["world", other, other, 2],
	]
	for step in steps:
		await ticks(1)
		body.set(step[0], step[1])
		await ticks(1)
		step[2].shoot("pistol", Vector3(0, 1.2, 3), Vector3.FORWARD)
		await ticks(2)
		check(hits.size() == step[3], step)


func test_the_world_follows_the_time_scale():
	var world = add(WoundlineWorld3D.new())
	for scale in [0.0, 0.25, 1.0]:
		Engine.time_scale = scale
		await ticks(1)
		var start = world.get_tick()
		await ticks(39)
		check(world.get_tick() - start == 40 * scale, world.get_tick() - start)
