#!/usr/bin/env bash
# Builds the Godot add-on into target/godot/woundline-godot.zip, and unpacks it into the demos and tests.
#
#   build.sh [NATIVE_LIBRARY...]
#
# Without arguments it builds this machine's library.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
names=(libwoundline_godot.so libwoundline_godot.dylib woundline_godot.dll)

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

libraries=("$@")
if ((!$#)); then
  (cd "$here" && cargo build --release --locked --target-dir target)
  for name in "${names[@]}"; do
    [[ ! -f $here/target/release/$name ]] || libraries+=("$here/target/release/$name")
  done
fi

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
addon=$out/addons/woundline
mkdir -p "$addon/bin" "$root/target/godot"
cp "$here/woundline.gdextension" "$root"/LICENSE-* "$addon"
for library in "${libraries[@]}"; do
  name=$(basename "$library")
  [[ -f $library ]] || fail "$library: there is no such file"
  [[ " ${names[*]} " == *" $name "* ]] || fail "$library: its name must be one of ${names[*]}"
  [[ ! -f $addon/bin/$name ]] || fail "$library: it is the second library for its system"
  cp "$library" "$addon/bin"
done

for project in "$here"/demos/* "$here/tests"; do
  rm -rf "$project/addons/woundline"
  mkdir -p "$project/addons" "$project/.godot"
  cp -R "$addon" "$project/addons"
  # The editor would write this; with it, a project runs without having been opened there.
  echo res://addons/woundline/woundline.gdextension >"$project/.godot/extension_list.cfg"
done

# Git is the one tool here that writes a zip file on every system.
cd "$out"
git init --quiet
git -c core.autocrlf=false add --force .
git -c core.autocrlf=false archive --format=zip --output "$root/target/godot/woundline-godot.zip" "$(git write-tree)"
echo "the add-on is target/godot/woundline-godot.zip"
