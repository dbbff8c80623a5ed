extends Node2D
## The player's controls.

@onready var world: WoundlineWorld2D = $World
@onready var hero: CharacterBody2D = $Hero
@onready var body: WoundlineBody2D = $Hero/Body


func _ready() -> void:
	body.wear("vest")
	world.happened.connect(_on_happened)


func _physics_process(_delta: float) -> void:
	hero.set("walk", Input.get_axis("ui_left", "ui_right"))
	hero.set("jumps", Input.is_action_pressed("ui_up"))


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var chest := body.get_part_position("torso") + Vector2(0, -6)
	var target := get_global_mouse_position()
	var click := event as InputEventMouseButton
	if event is InputEventKey and Input.is_key_pressed(KEY_R):
		get_tree().reload_current_scene()
	elif event is InputEventKey and Input.is_key_pressed(KEY_H):
		for advice: Dictionary in body.get_advice().slice(0, 1):
			body.treat(advice.treatment, advice.part, advice.ml)
	elif body.get_vitals().downed:
		return
	elif click and click.button_index == MOUSE_BUTTON_LEFT:
		world.fire("rifle_762", chest, target - chest, body)
	elif event.is_action("ui_accept"):
		world.throw("dynamite", chest, target, body, 1.5)


func _on_happened(event: Dictionary) -> void:
	if event.event == "wounded" and event.body:
		print(
			"%s's %s takes %.0f damage" % [event.body.get_parent().name, event.part, event.damage]
		)
