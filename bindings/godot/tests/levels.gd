extends "res://suite.gd"


## Where a bullet that is fired straight down first meets the level, or null.
func impact_under(world, x):
	var events = heard(world.happened)
	world.fire("pistol_9mm", Vector3(x + 0.01, 9, 0.02), Vector3.DOWN, null)
	await ticks(4)
	var impacts = events.filter(func(it): return it.event == "impact")
	return impacts[0] if impacts else null


func check_top(world, x, height, material):
	var impact = await impact_under(world, x)
	var is_right = impact and abs(impact.point.y - height) < 0.06 and impact.material == material
	check(is_right, "at %s: %s" % [x, impact])


func collider(parent, x, shape):
	var body = add(StaticBody3D.new(), parent, {"position": Vector3(x, 0, 0)})
	add(CollisionShape3D.new(), body, {"shape": shape})
	return body


func test_the_self_test_gives_the_same_bits():
	check(WoundlineWorld3D.self_test() == "", WoundlineWorld3D.self_test())


func test_a_tile_map_layer_is_the_terrain_and_loses_the_cells_that_break():
	for side in [1, 2]:
		var layer = add(tile_layer(), self, {"position": Vector2(100, -50), "scale": Vector2(2, 2)})
		var world = add(WoundlineWorld2D.new(), self, {"tiles": layer, "tiles_per_cell": side})
		var events = heard(world.happened)
		var save = world.save_world()
		world.fire("pistol_9mm", Vector2(500, 200), Vector2.RIGHT, null)
		await ticks(5)
		var impact = events.filter(func(it): return it.event == "impact")[0]
		check(impact.point.distance_to(Vector2(740, 200)) < 3 and impact.material == "dirt", impact)
		check(impact.normal.is_equal_approx(Vector2.LEFT), impact)
		world.explode("dynamite", Vector2(735, 220), null)
		await ticks(2)
		check(layer.get_cell_source_id(Vector2i(20, 8)) == -1, side)
		check(layer.get_cell_source_id(Vector2i(20, 10)) == 0, side)
		world.load_world(save)
		check(layer.get_cell_atlas_coords(Vector2i(20, 8)) == Vector2i(1, 0))


func test_a_tile_of_no_known_material_is_named():
	var layer = add(tile_layer())
	layer.set_cell(Vector2i(3, 2), 0, Vector2i(2, 0))
	var world = add(WoundlineWorld2D.new(), self, {"tiles": layer})
	await ticks(3)
	logged("the cell (3, 2)")
	check(not world.explode("mine", Vector2.ZERO, null))
	logged("cheese")


func test_cells_that_are_set_or_erased_later_are_taken_in():
	var layer = add(tile_layer())
	var world = add(WoundlineWorld2D.new(), self, {"tiles": layer, "tiles_per_cell": 2})
	layer.erase_cell(Vector2i(20, 8))
	layer.set_cell(Vector2i(45, 8), 0, Vector2i(0, 0))
	check(world.update_tiles())
	var events = heard(world.happened)
	world.shoot("pistol", Vector2(300, 136), Vector2.RIGHT)
	await ticks(2)
	var shot = events.filter(func(it): return it.event == "shot")[0]
	check(abs(shot.end.x - 720) < 1, shot)
	layer.set_cell(Vector2i(900, 8), 0, Vector2i(0, 0))
	check(not world.update_tiles())
	logged("outside the world")


func test_a_grid_map_is_the_level():
	var library = MeshLibrary.new()
	for item in 2:
		library.create_item(item)
		library.set_item_name(item, ["Plank", "Wall"][item])
		library.set_item_mesh(item, BoxMesh.new())
	library.set_item_shapes(1, [BoxShape3D.new(), Transform3D(Basis(), Vector3(0, 0.25, 0))])
	var grid = add(GridMap.new(), self, {"mesh_library": library, "position": Vector3(-1, 0, -1)})
	grid.set_cell_item(Vector3i(0, 0, 0), 0)
	grid.set_cell_item(Vector3i(2, 1, 0), 1)
	var world = add(WoundlineWorld3D.new(), self, {"level": grid})
	await check_top(world, 0, 1.5, "plank")
	await check_top(world, 4, 3.75, "concrete")


func test_meshes_and_static_colliders_are_the_level():
	var world = WoundlineWorld3D.new()
	var shed = add(Node3D.new(), world, {"position": Vector3(0, 2, 0)})
	shed.set_meta("woundline_material", "Sheet_Metal")
	add(MeshInstance3D.new(), shed, {"mesh": BoxMesh.new(), "scale": Vector3(2, 2, 2)})
	var hull = ConvexPolygonShape3D.new()
	hull.points = BoxMesh.new().get_faces()
	var faces = ConcavePolygonShape3D.new()
	faces.set_faces(BoxMesh.new().get_faces())
	var heights = HeightMapShape3D.new()
	heights.map_data = [0.5, 0.5, 0.5, 0.5]
	var shapes = [BoxShape3D.new(), SphereShape3D.new(), hull, faces, heights]
	for index in shapes.size():
		collider(world, 5 + 5 * index, shapes[index])
	add(MeshInstance3D.new(), collider(world, 30, CapsuleShape3D.new()), {"mesh": BoxMesh.new()})
	add(CSGBox3D.new(), world, {"position": Vector3(35, 1, 0)})
	var moving = add(RigidBody3D.new(), world, {"position": Vector3(40, 0, 0), "freeze": true})
	add(MeshInstance3D.new(), moving, {"mesh": BoxMesh.new()})
	collider(world, 45, BoxShape3D.new()).set_meta("woundline_material", "air")
	collider(world, 50, BoxShape3D.new()).set_meta("woundline_material", "cheese")
	add(world)
	logged("cheese")
	await check_top(world, 0, 3, "sheet_metal")
	for index in shapes.size():
		await check_top(world, 5 + 5 * index, 0.5, "concrete")
	await check_top(world, 30, 1, "concrete")
	await check_top(world, 35, 1.5, "concrete")
	for x in [40, 45, 50]:
		check(await impact_under(world, x) == null, x)

	shed.position.y = 4
	world.add_to_level(shed)
	await check_top(world, 0, 5, "sheet_metal")
	shed.free()
	world.add_to_level(collider(world, 0, WorldBoundaryShape3D.new()))
	await ticks(2)
	await check_top(world, 0, 0, "concrete")


func test_all_that_flies_is_one_batch():
	var flat = add(WoundlineWorld2D.new())
	var solid = add(WoundlineWorld3D.new())
	flat.explode("mine", Vector2(500, -500), null)
	solid.explode("grenade", Vector3.ZERO, null)
	await ticks(2)
	for world in [flat, solid]:
		check(world.get_children(true).size() == 1 and world.get_children().is_empty())
		check(world.get_child(0, true).multimesh.visible_instance_count > 100)
		world.draws = false
		await ticks(2)
		check(world.get_children(true).is_empty())
