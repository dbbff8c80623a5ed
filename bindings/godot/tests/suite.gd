extends Node
## What the suites share.

var errors
var checks = 0


func check(holds, found = null):
	checks += 1
	if not holds:
		push_error("check %d does not hold: %s" % [checks, found])


## Checks that the log has one error since the last call, with these words.
func logged(words):
	var found = errors.duplicate()
	errors.clear()
	check(found.size() == 1 and words in found[0], "%s in %s" % [words, found])


func ticks(count):
	for tick in count + 1:
		await get_tree().physics_frame


func add(node, parent = self, properties = {}):
	for key in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


## A list that grows by the first argument of each emission.
func heard(emitter):
	var all = []
	emitter.connect(func(first = null, _second = null): all.append(first))
	return all


## Cells of 16 pixels: bedrock from y = 160 down, and a wall of dirt at x = 320.
func tile_layer():
	var atlas = TileSetAtlasSource.new()
	var picture = Image.create_empty(48, 16, false, Image.FORMAT_RGB8)
	atlas.texture = ImageTexture.create_from_image(picture)
	var layer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_custom_data_layer()
	layer.tile_set.set_custom_data_layer_name(0, "material")
	layer.tile_set.set_custom_data_layer_type(0, TYPE_STRING)
	layer.tile_set.add_source(atlas)
	for index in 3:
		atlas.create_tile(Vector2i(index, 0))
		var tile = atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.set_custom_data("material", ["Bedrock ", "", "cheese"][index])
	for x in range(-10, 40):
		layer.set_cell(Vector2i(x, 10), 0, Vector2i(0, 0))
	for y in range(4, 10):
		layer.set_cell(Vector2i(20, y), 0, Vector2i(1, 0))
	return layer


## A humanoid in a T-pose that looks towards +z, with each bone's axes turned, as in a model.
func t_pose(prefix = ""):
	var places = {"Hips": Vector3(0, 0.95, 0), "Neck": Vector3(0, 1.48, 0)}
	places["Head"] = Vector3(0, 1.6, 0)
	for side in [["Left", 1], ["Right", -1]]:
		places[side[0] + "UpperArm"] = Vector3(0.2 * side[1], 1.42, 0)
		places[side[0] + "Hand"] = Vector3(0.72 * side[1], 1.42, 0)
		places[side[0] + "UpperLeg"] = Vector3(0.1 * side[1], 0.88, 0)
		places[side[0] + "Foot"] = Vector3(0.1 * side[1], 0.08, 0)
	var skeleton = Skeleton3D.new()
	for bone in places:
		var index = skeleton.add_bone(prefix + bone)
		var rest = Transform3D(Basis(Vector3(1, 2, 3).normalized(), index + 1), places[bone])
		if bone.ends_with("Hand"):
			skeleton.set_bone_parent(index, index - 1)
			rest = skeleton.get_bone_rest(index - 1).affine_inverse() * rest
		skeleton.set_bone_rest(index, rest)
	skeleton.reset_bone_poses()
	return skeleton
