extends CharacterBody2D
## A figure on a Skeleton2D that walks as well as its wounds allow, and turns round at walls.

## Each bone's parent, its offset from that, the far end and the width of its flesh, and its swing.
const BONES: Dictionary[String, Array] = {
	"LeftUpperLeg": ["", Vector2(0, -30), Vector2(0, 27), 5.0, -0.5],
	"LeftFoot": ["LeftUpperLeg", Vector2(0, 28), Vector2(5, 0), 3.0, 0.0],
	"Hips": ["", Vector2(0, -33), Vector2(0, -16), 10.0, 0.0],
	"Neck": ["Hips", Vector2(0, -19), Vector2(0, -2), 3.0, 0.0],
	"Head": ["Neck", Vector2(0, -6), Vector2(0, -2), 9.0, 0.1],
	"RightUpperLeg": ["", Vector2(0, -30), Vector2(0, 27), 5.0, 0.5],
	"RightFoot": ["RightUpperLeg", Vector2(0, 28), Vector2(5, 0), 3.0, 0.0],
	"LeftUpperArm": ["Hips", Vector2(0, -17), Vector2(0, 17), 3.5, 0.7],
	"LeftHand": ["LeftUpperArm", Vector2(0, 18), Vector2(0, 3), 3.5, 0.0],
	"RightUpperArm": ["Hips", Vector2(0, -17), Vector2(0, 17), 3.5, -0.7],
	"RightHand": ["RightUpperArm", Vector2(0, 18), Vector2(0, 3), 3.5, 0.0],
}
const PIXELS_PER_S: float = 110.0

@export var colour: Color = Color(0.75, 0.72, 0.5)
## From -1, to the left, to 1.
@export var walk: float = 0.0
var jumps: bool = false

var _stride: float = 0.0
var _bones: Dictionary[String, Bone2D] = {}

@onready var _skeleton: Skeleton2D = $Skeleton
@onready var _body: WoundlineBody2D = $Body
@onready var _label: Label = $Label


func _ready() -> void:
	for bone_name: String in BONES:
		_add_bone(bone_name, BONES[bone_name])
	_body.hit.connect(_on_hit)
	_body.severed.connect(_on_part_lost)
	_body.destroyed.connect(_on_part_lost)


func _physics_process(delta: float) -> void:
	var vitals := _body.get_vitals()
	var pace: float = 0.0 if vitals.downed else walk * vitals.walking_speed
	velocity = Vector2(pace * PIXELS_PER_S, velocity.y + 700.0 * delta)
	if jumps and is_on_floor() and not vitals.downed:
		velocity.y = -290.0 * vitals.walking_speed
	move_and_slide()
	if is_on_wall():
		walk = signf(get_wall_normal().x)
	if pace:
		_skeleton.scale.x = signf(pace)
	_stride += delta * 9.0
	for bone_name: String in BONES:
		_bones[bone_name].rotation = BONES[bone_name][4] * sin(_stride) * absf(pace)
	var fallen: float = -1.5 * _skeleton.scale.x if vitals.downed else 0.0
	_skeleton.rotation = move_toward(_skeleton.rotation, fallen, delta * 4.0)
	var state: String = vitals.mind if vitals.alive else "dead: %s" % vitals.death
	_label.text = "%s\n%.0f mL" % [state, vitals.blood_ml]


func _add_bone(bone_name: String, row: Array) -> void:
	var bone := Bone2D.new()
	bone.name = bone_name
	bone.position = row[1]
	bone.rest = bone.transform
	bone.set_autocalculate_length_and_angle(false)
	var flesh := Line2D.new()
	flesh.points = [Vector2.ZERO, row[2]]
	flesh.width = row[3]
	flesh.default_color = colour.darkened(0.25 if bone_name.begins_with("Left") else 0.0)
	flesh.begin_cap_mode = Line2D.LINE_CAP_ROUND
	flesh.end_cap_mode = Line2D.LINE_CAP_ROUND
	bone.add_child(flesh)
	var parent: Node = _bones.get(row[0], _skeleton)
	parent.add_child(bone)
	_bones[bone_name] = bone


func _on_hit(_event: Dictionary) -> void:
	_skeleton.modulate = Color(1.0, 0.25, 0.25)
	create_tween().tween_property(_skeleton, "modulate", Color.WHITE, 0.6)


func _on_part_lost(_part: String, bone: String) -> void:
	if bone:
		_bones[bone].hide()
