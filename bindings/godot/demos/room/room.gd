extends Node3D
## Space throws a grenade, a click fires a rifle, and R starts again.

@onready var world: WoundlineWorld3D = $World
@onready var camera: Camera3D = $Camera
@onready var guard: WoundlineBody3D = $Guard/Body


func _ready() -> void:
	guard.wear("helmet")
	guard.wounded.connect(_on_wounded)
	guard.downed.connect(func(_event: Dictionary) -> void: print("the guard is down"))


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var direction := camera.project_ray_normal(click.position)
		world.fire("rifle_556", camera.global_position + direction, direction, self)
	elif event.is_action_pressed("ui_accept"):
		world.throw("grenade", Vector3(2, 1.5, 3), Vector3(0.5, 0, 0.5), self, 0.8)
	elif event is InputEventKey and Input.is_key_pressed(KEY_R):
		get_tree().reload_current_scene()


func _on_wounded(event: Dictionary) -> void:
	print("%s takes %.0f damage" % [event.part, event.damage])
