extends SceneTree
## Runs each `test_` method of each suite. A test fails if a check does, or if Godot's log has an
## error that it did not expect.

const SUITES = ["levels", "bodies", "lifetimes", "network"]


class Errors:
	extends Logger
	var lines = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
		lines.append(code + rationale)


func _initialize():
	_run.call_deferred()


func _run():
	var errors = Errors.new()
	OS.add_logger(errors)
	var passed = 0
	var failed = 0
	for suite in SUITES:
		var script = load("res://%s.gd" % suite)
		if not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var test = script.new()
			test.errors = errors.lines
			root.add_child(test)
			await test.call(method.name)
			var checks = test.checks
			test.free()
			await process_frame
			var is_good = errors.lines.is_empty() and checks > 0
			print("%s %s ... %s" % [suite, method.name, "ok" if is_good else "FAILED"])
			for line in errors.lines:
				print("    ", line)
			errors.lines.clear()
			passed += int(is_good)
			failed += int(not is_good)
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	quit(1 if failed else 0)
