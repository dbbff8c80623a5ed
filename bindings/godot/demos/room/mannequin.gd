extends Skeleton3D
## A humanoid figure that marches on the spot. It is made in code, so that the demo needs no model.

## Each bone's parent and place, the far end and the radius of its flesh, and its swing.
const BONES: Dictionary[String, Array] = {
	"Hips": ["", Vector3(0, 0.98, 0), Vector3(0, 1.34, 0), 0.16, 0.0],
	"Neck": ["Hips", Vector3(0, 1.48, 0), Vector3(0, 1.55, 0), 0.05, 0.0],
	"Head": ["Neck", Vector3(0, 1.62, 0), Vector3(0, 1.68, 0), 0.1, 0.1],
	"LeftUpperArm": ["Hips", Vector3(0.22, 1.42, 0), Vector3(0.3, 0.92, 0), 0.05, 0.7],
	"LeftHand": ["LeftUpperArm", Vector3(0.3, 0.92, 0), Vector3(0.32, 0.8, 0), 0.04, 0.0],
	"RightUpperArm": ["Hips", Vector3(-0.22, 1.42, 0), Vector3(-0.3, 0.92, 0), 0.05, -0.7],
	"RightHand": ["RightUpperArm", Vector3(-0.3, 0.92, 0), Vector3(-0.32, 0.8, 0), 0.04, 0.0],
	"LeftUpperLeg": ["Hips", Vector3(0.1, 0.88, 0), Vector3(0.11, 0.12, 0), 0.07, -0.5],
	"LeftFoot": ["LeftUpperLeg", Vector3(0.11, 0.05, 0), Vector3(0.12, 0.05, 0.14), 0.05, 0.0],
	"RightUpperLeg": ["Hips", Vector3(-0.1, 0.88, 0), Vector3(-0.11, 0.12, 0), 0.07, 0.5],
	"RightFoot": ["RightUpperLeg", Vector3(-0.11, 0.05, 0), Vector3(-0.12, 0.05, 0.14), 0.05, 0.0],
}

@export var body: WoundlineBody3D
@export var label: Label3D

var _seconds: float = 0.0
var _flesh: Dictionary[String, MeshInstance3D] = {}
var _skin := StandardMaterial3D.new()


func _init() -> void:
	_skin.albedo_color = Color(0.8, 0.62, 0.48)
	for bone_name: String in BONES:
		var row: Array = BONES[bone_name]
		var bone := add_bone(bone_name)
		var offset: Vector3 = row[1]
		if row[0]:
			set_bone_parent(bone, find_bone(row[0]))
			offset -= BONES[row[0]][1]
		set_bone_rest(bone, Transform3D(Basis.IDENTITY, offset))
		_add_flesh(bone_name, row[2] - row[1], row[3])
	reset_bone_poses()


func _ready() -> void:
	body.hit.connect(_on_hit)
	body.severed.connect(_on_part_lost)
	body.destroyed.connect(_on_part_lost)


func _physics_process(delta: float) -> void:
	var vitals := body.get_vitals()
	var pace: float = 0.0 if vitals.downed else vitals.walking_speed
	_seconds += delta
	for bone_name: String in BONES:
		var angle: float = BONES[bone_name][4] * sin(_seconds * 6.0) * pace
		set_bone_pose_rotation(find_bone(bone_name), Quaternion(Vector3.RIGHT, angle))
	rotation.x = move_toward(rotation.x, -1.55 if vitals.downed else 0.0, delta * 3.0)
	position.y = -0.1 * rotation.x
	var state: String = vitals.mind if vitals.alive else "dead: %s" % vitals.death
	label.text = "%s\nblood %.0f mL, pain %.1f" % [state, vitals.blood_ml, vitals.pain]


func _add_flesh(bone_name: String, reach: Vector3, radius: float) -> void:
	var capsule := CapsuleMesh.new()
	capsule.radius = radius
	capsule.height = reach.length() + 2.0 * radius
	capsule.material = _skin
	var flesh := MeshInstance3D.new()
	flesh.mesh = capsule
	flesh.transform = Transform3D(Basis(Quaternion(Vector3.UP, reach.normalized())), reach / 2.0)
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = bone_name
	attachment.add_child(flesh)
	add_child(attachment)
	_flesh[bone_name] = flesh


## Leaves a red spot on the nearest flesh.
func _on_hit(event: Dictionary) -> void:
	if event["class"] == "pressure":
		return
	var point: Vector3 = event.point
	var nearest: MeshInstance3D = _flesh["Hips"]
	for flesh: MeshInstance3D in _flesh.values():
		if flesh.global_position.distance_to(point) < nearest.global_position.distance_to(point):
			nearest = flesh
	var blood := StandardMaterial3D.new()
	blood.albedo_color = Color(0.55, 0.02, 0.02)
	var ball := SphereMesh.new()
	ball.radius = 0.03
	ball.height = 0.06
	ball.material = blood
	var spot := MeshInstance3D.new()
	spot.mesh = ball
	nearest.add_child(spot)
	spot.global_position = point


func _on_part_lost(_part: String, bone: String) -> void:
	if bone:
		_flesh[bone].hide()
