extends SceneTree
## Plays a demo, with `-s` and the demo's `--path`: it presses Space, clicks, and starts again.
## After `--` it takes a folder for pictures.


func _initialize() -> void:
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await scene_changed
	await frames(20, "start")
	var key := InputEventKey.new()
	key.keycode = KEY_SPACE
	key.pressed = true
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = Vector2(560, 440)
	root.warp_mouse(click.position)
	await frames(2, "")
	root.push_input(click)
	await frames(1, "shot")
	root.push_input(key)
	await current_scene.world.exploded
	await frames(1, "blast")
	await frames(6, "dust")
	await frames(30, "after")
	reload_current_scene()
	await frames(3, "")
	quit()


func frames(count: int, picture: String) -> void:
	for frame: int in count:
		await process_frame
	for folder: String in OS.get_cmdline_user_args() if picture else []:
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png("%s/%s.png" % [folder, picture])
