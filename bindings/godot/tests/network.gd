extends "res://suite.gd"

var branches = []


func _exit_tree():
	for path in branches:
		get_tree().get_multiplayer(path).multiplayer_peer.close()
		get_tree().set_multiplayer(null, path)


## Two branches of the tree, a server's and a client's, that are joined by ENet on loopback.
func peers():
	var server = ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	check(server.create_server(0) == OK)
	var client = ENetMultiplayerPeer.new()
	client.set_bind_ip("127.0.0.1")
	check(client.create_client("127.0.0.1", server.host.get_local_port()) == OK)
	var tops = []
	for peer in [server, client]:
		tops.append(add(Node.new()))
		branches.append(tops[-1].get_path())
		get_tree().set_multiplayer(SceneMultiplayer.new(), branches[-1])
		tops[-1].multiplayer.multiplayer_peer = peer
	return tops


func until(condition):
	for frame in 6000:
		if condition.call():
			break
		OS.delay_msec(1)
		await get_tree().process_frame
	check(condition.call(), "it timed out")


func yard(parent):
	var top = Node3D.new()
	top.name = "Yard"
	var properties = {"name": "World", "history_s": 1, "hides_vitals": true}
	var world = add(WoundlineWorld3D.new(), top, properties)
	add(CSGBox3D.new(), world, {"size": Vector3(30, 1, 30), "position": Vector3(0, -0.5, 0)})
	for each in [["Ann", 0], ["Bob", 6]]:
		var person = add(Node3D.new(), top, {"name": each[0], "position": Vector3(0, 0, each[1])})
		add(WoundlineBody3D.new(), person, {"name": "Body", "puppet": person})
	return add(top, parent)


func test_a_client_sees_the_server_s_bodies_move_and_bleed():
	var sides = peers().map(yard)
	var world = sides[0].get_node("World")
	var shown = sides[1].get_node("World")
	var ann = sides[1].get_node("Ann/Body")
	var bob = sides[1].get_node("Bob/Body")
	world.set_player(sides[1].multiplayer.get_unique_id(), sides[0].get_node("Ann/Body"))
	await until(func(): return ann.get_vitals())
	var hits = heard(ann.hit)
	var blasts = heard(shown.exploded)
	sides[0].get_node("Ann").position.x = 2
	await until(func(): return abs(ann.global_position.x - 2) < 0.01)
	world.shoot("pistol", Vector3(2.1, 0.5, 5), Vector3.FORWARD, sides[0].get_node("Bob/Body"))
	sides[0].get_node("Bob/Body").strike("knife", "arm_left", null)
	await until(func(): return hits and ann.get_vitals().blood_lost_ml > 0)
	check(hits[0].attacker == bob and hits[0].part == "leg_right", hits)
	check(bob.get_vitals().blood_lost_ml == 0, "another's vitals are hidden")
	world.explode("grenade", Vector3(9, 1, 9), null)
	await until(
		func(): return blasts and shown.get_child(-1, true).multimesh.visible_instance_count
	)

	check(not shown.explode("grenade", Vector3.ZERO, null))
	logged("only the server")
	check(not ann.kill())
	logged("only the server")
	var farewells = heard(shown.left)
	sides[0].multiplayer.multiplayer_peer.close()
	await until(func(): return farewells)


func test_a_shot_lands_where_the_client_saw_its_target():
	var sides = peers().map(yard)
	var world = sides[0].get_node("World")
	var seen = sides[1].get_node("Ann/Body")
	await until(func(): return seen.get_vitals())
	var hits = heard(sides[0].get_node("Ann/Body").hit)
	var claim = []
	for tick in 50:
		sides[0].get_node("Ann").position.x += 0.08
		await get_tree().physics_frame
		if tick == 40:
			claim = [sides[1].get_node("World").get_pose_tick(), seen.get_part_position("head")]
	world.shoot("pistol", claim[1] + Vector3.BACK, Vector3.FORWARD, null)
	world.begin_lag_compensation(claim[0])
	world.shoot("pistol", claim[1] + Vector3.BACK, Vector3.FORWARD, null)
	world.end_lag_compensation()
	await ticks(2)
	check(hits.size() == 1 and hits[0].part == "head", hits)


func test_a_client_joins_again_when_either_scene_is_reloaded():
	var tops = peers()
	var sides = tops.map(yard)
	for reloaded in [1, 0]:
		await until(func(): return sides[1].get_node("Ann/Body").get_vitals())
		sides[reloaded].free()
		sides[reloaded] = yard(tops[reloaded])
		var joins = heard(sides[1].get_node("World").joined)
		sides[0].get_node(["Bob/Body", "Ann/Body"][reloaded]).kill()
		await until(func(): return joins and sides[1].get_node("Ann/Body").get_vitals())
		check(sides[1].get_node("Ann/Body").get_vitals().alive == (reloaded == 0))


func test_a_client_s_tile_map_loses_the_cells_that_the_server_breaks():
	var worlds = []
	for top in peers():
		worlds.append(
			add(WoundlineWorld2D.new(), top, {"name": "W", "tiles": add(tile_layer(), top)})
		)
	var joins = heard(worlds[1].joined)
	await until(func(): return joins)
	check(worlds[1].tiles.get_cell_source_id(Vector2i(20, 8)) == 0)
	worlds[0].explode("dynamite", Vector2(315, 130), null)
	await until(func(): return worlds[1].tiles.get_cell_source_id(Vector2i(20, 8)) == -1)
