extends SceneTree
## Runs each method whose name starts with `_test_`. A failure prints, which fails the script.


func _process(_delta: float) -> bool:
	for method: Dictionary in get_method_list():
		var name: String = method["name"]
		if name.begins_with("_test_"):
			call(name)
	var script: Script = get_script()
	print(script.resource_path.get_file().get_basename(), ": done")
	return true


static func _same(found: Variant, expected: Variant) -> void:
	if found != expected:
		push_error("expected %s, found %s" % [expected, found])
