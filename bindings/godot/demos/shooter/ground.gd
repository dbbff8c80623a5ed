extends TileMapLayer
## A hillside with a fence. Its tiles are made in code, so that the demo needs no picture.

const SIDE: int = 16
const MATERIALS: Dictionary[String, Color] = {
	"dirt": Color(0.45, 0.32, 0.2),
	"rock": Color(0.42, 0.43, 0.46),
	"plank": Color(0.7, 0.52, 0.28),
	"bedrock": Color(0.2, 0.2, 0.23),
}


func _init() -> void:
	tile_set = _make_tiles()
	_fill(Rect2i(0, 30, 72, 5), "dirt")
	_fill(Rect2i(0, 35, 72, 4), "rock")
	_fill(Rect2i(0, 39, 72, 2), "bedrock")
	_fill(Rect2i(0, 22, 1, 17), "bedrock")
	_fill(Rect2i(71, 22, 1, 17), "bedrock")
	_fill(Rect2i(28, 27, 1, 3), "plank")
	_fill(Rect2i(46, 28, 3, 2), "rock")


func _fill(cells: Rect2i, kind: String) -> void:
	for y: int in range(cells.position.y, cells.end.y):
		for x: int in range(cells.position.x, cells.end.x):
			set_cell(Vector2i(x, y), 0, Vector2i(MATERIALS.keys().find(kind), 0))


func _make_tiles() -> TileSet:
	var picture := Image.create_empty(SIDE * MATERIALS.size(), SIDE, false, Image.FORMAT_RGBA8)
	for x: int in picture.get_width():
		for y: int in SIDE:
			var colour: Color = MATERIALS.values()[floori(float(x) / SIDE)]
			picture.set_pixel(x, y, colour.darkened(randf() * 0.15))
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(picture)
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "material")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	tiles.add_source(atlas)
	var square: PackedVector2Array = [
		Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)
	]
	for index: int in MATERIALS.size():
		atlas.create_tile(Vector2i(index, 0))
		var tile := atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.set_custom_data("material", MATERIALS.keys()[index])
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, square)
	return tiles
