#!/usr/bin/env bash
# Makes a release's archives in target/archives. It needs Rust, Node and Bash, which on Windows is Git's.
#
#   release.sh             the command and the C library for this machine, and the three packages
#   release.sh FOLDER...   only the Unity and Godot packages, with the libraries of several machines. Each
#                          folder is the target/archives of one of them
set -euo pipefail
folders=()
for folder in "$@"; do
  [[ -d $folder/libraries ]] || {
    echo "release.sh: $folder: it has no folder \`libraries\`, which a run without arguments leaves" >&2
    exit 1
  }
  folders+=("$(cd "$folder" && pwd)")
done
cd "$(dirname "$0")"
version=$(cargo pkgid -p woundline | sed 's/.*[#@]//')
machine=$(rustc -vV | sed -n 's/^host: //p')

# The last archives stay until the new ones are whole.
mkdir -p target
work=$(mktemp -d "$PWD/target/archives.XXXXXX")
trap 'rm -rf "$work"' EXIT
out=$work/archives
mkdir "$out"

# Copies those of the files that this system has. There must be one.
copy_some() {
  local file count=0
  mkdir -p "$1"
  for file in "${@:2}"; do
    [[ ! -f $file ]] || { cp "$file" "$1" && ((++count)); }
  done
  ((count)) || {
    echo "release.sh: the build left none of ${*:2}" >&2
    exit 1
  }
}

pack() {
  cp LICENSE-* CHANGELOG.md "$work/$1"
  (cd "$work" && tar -czf "archives/$1.tar.gz" "$1")
}

if ((!$#)); then
  built=target/release
  cargo build --release --locked --target-dir target -p woundline-cli -p woundline-ffi
  name=woundline-$version-$machine
  copy_some "$work/$name" $built/woundline{,.exe}
  "$work/$name"/woundline self-test
  pack "$name"

  name=woundline-c-$version-$machine
  copy_some "$work/$name/include" crates/woundline-ffi/include/woundline.h
  copy_some "$work/$name/lib" $built/libwoundline_ffi.{a,so,dylib,dll.a} $built/woundline_ffi.{dll,dll.lib,lib}
  pack "$name"

  (cd bindings/godot && cargo build --release --locked --target-dir target)
  copy_some "$out/libraries/unity" $built/{libwoundline_ffi.so,libwoundline_ffi.dylib,woundline_ffi.dll}
  copy_some "$out/libraries/godot" bindings/godot/$built/{libwoundline_godot.so,libwoundline_godot.dylib,woundline_godot.dll}
  (cd bindings/web && npm ci --no-audit --no-fund && npm run build && npm pack --silent)
  mv "bindings/web/woundline-$version.tgz" "$out/woundline-npm-$version.tgz"
  folders=("$out")
fi

unity=() godot=()
for folder in "${folders[@]}"; do
  unity+=("$folder"/libraries/unity/*)
  godot+=("$folder"/libraries/godot/*)
done
bindings/unity/build.sh "${unity[@]}"
bindings/godot/build.sh "${godot[@]}"
cp target/unity/com.woundline.unity.tgz "$out/woundline-unity-$version.tgz"
cp target/godot/woundline-godot.zip "$out/woundline-godot-$version.zip"

rm -rf target/archives
mv "$out" target/archives
ls target/archives/woundline-*
