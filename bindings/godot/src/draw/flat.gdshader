shader_type canvas_item;
render_mode blend_premul_alpha, unshaded;

varying flat float is_splinter;

void vertex() {
	is_splinter = INSTANCE_CUSTOM.z;
}

void fragment() {
	COLOR *= coverage(UV * 2.0 - 1.0, is_splinter);
}
