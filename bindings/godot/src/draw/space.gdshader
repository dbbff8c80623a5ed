shader_type spatial;
render_mode blend_premul_alpha, unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

varying flat float is_splinter;

// An instance's x axis is half its trail, and its custom data its radius, its angle and its kind.
void vertex() {
	vec3 trail = MODELVIEW_MATRIX[0].xyz;
	vec2 along = length(trail.xy) > 1e-4 ? normalize(trail.xy) : vec2(cos(INSTANCE_CUSTOM.y), sin(INSTANCE_CUSTOM.y));
	vec2 rim = (along * VERTEX.x + vec2(-along.y, along.x) * VERTEX.y) * INSTANCE_CUSTOM.x;
	VERTEX = MODELVIEW_MATRIX[3].xyz + trail * VERTEX.x + vec3(rim, 0.0);
	// A puff moves towards the eye, so that the floor does not cut it, and fades before it fills the view.
	float depth = max(-MODELVIEW_MATRIX[3].z, 1e-3);
	VERTEX *= PROJECTION_MATRIX[3].w == 0.0 ? max(1.0 - 0.5 * INSTANCE_CUSTOM.x / depth, 0.5) : 1.0;
	COLOR *= smoothstep(1.5, 4.0, depth / max(INSTANCE_CUSTOM.x, 1e-3));
	is_splinter = INSTANCE_CUSTOM.z;
}

void fragment() {
	float cover = coverage(UV * 2.0 - 1.0, is_splinter);
	vec3 linear = COLOR.rgb * COLOR.rgb / max(COLOR.a, max(COLOR.r, 1e-3));
	ALBEDO = (OUTPUT_IS_SRGB ? COLOR.rgb : linear) * cover;
	ALPHA = COLOR.a * cover;
}
