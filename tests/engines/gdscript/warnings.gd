extends SceneTree
## Makes every one of GDScript's warnings an error in this project.

const ERROR: int = 2


func _process(_delta: float) -> bool:
	for setting: Dictionary in ProjectSettings.get_property_list():
		var name: String = setting["name"]
		if name.begins_with("debug/gdscript/warnings/") and setting["type"] == TYPE_INT:
			ProjectSettings.set_setting(name, ERROR)
	var is_strict: bool = (
		ProjectSettings.get_setting("debug/gdscript/warnings/untyped_declaration") == ERROR
	)
	if is_strict and ProjectSettings.save() == OK:
		print("warnings: done")
	return true
