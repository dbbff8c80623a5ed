// A soft disc, or a sliver with three corners.
float coverage(vec2 at, float splinter) {
	float soft = max(1.0 - dot(at, at), 0.0);
	float inside = min(min(0.45 + at.y + 0.15 * at.x, 0.55 - at.y - 0.7 * at.x), 0.8 - at.y + 1.4 * at.x);
	return mix(soft * soft, clamp(inside * 12.0 + 0.5, 0.0, 1.0), splinter);
}

