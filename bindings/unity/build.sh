#!/usr/bin/env bash
# Builds the Unity package and, with the .NET SDK, the loose DLLs for mod loaders, into target/unity.
#
#   build.sh [NATIVE_LIBRARY...]
#
# Without arguments it builds this machine's native library. With UNITY_MANAGED set to a game's
# `Managed` folder, the loose DLLs include the component.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
out=$root/target/unity

libraries=("$@")
if ((!$#)); then
  cargo build --release --manifest-path "$root/Cargo.toml" --target-dir "$root/target" -p woundline-ffi
  for name in libwoundline_ffi.so libwoundline_ffi.dylib woundline_ffi.dll; do
    [[ ! -f $root/target/release/$name ]] || libraries+=("$root/target/release/$name")
  done
fi

rm -rf "$out"
mkdir -p "$out/loose"
cp -R "$here/package" "$out/package"
cp "$root"/LICENSE-* "$out/package"
mkdir -p "$out/package/Plugins"
cp "${libraries[@]}" "$out/package/Plugins"
cp "${libraries[@]}" "$out/loose"

# Unity ignores a packaged file that has no .meta. Ids follow from paths, so an upgrade keeps them.
md5() { if command -v md5sum >/dev/null; then md5sum; else command md5; fi; }
plugin() {
  printf 'PluginImporter:\n  serializedVersion: 2\n  platformData:\n'
  printf '  - first:\n      Any:\n    second:\n      enabled: 0\n'
  printf '  - first:\n      Editor: Editor\n    second:\n      enabled: 1\n      settings:\n        CPU: AnyCPU\n        OS: %s\n' "$1"
  printf '  - first:\n      Standalone: %s\n    second:\n      enabled: 1\n      settings:\n        CPU: %s\n' "$2" "$3"
}
(cd "$out/package" && find . -mindepth 1 -not -path './Samples~*') >"$out/files"
while IFS= read -r path; do
  {
    printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf 'woundline%s' "$path" | md5 | cut -c1-32)"
    case $path in
      *.dll) plugin Windows Win64 x86_64 ;;
      *.so) plugin Linux Linux64 x86_64 ;;
      *.dylib) plugin OSX OSXUniversal AnyCPU ;;
      *) [[ ! -d $out/package/$path ]] || printf 'folderAsset: yes\n' ;;
    esac
  } >"$out/package/$path.meta"
done <"$out/files"
rm "$out/files"
tar -czf "$out/com.woundline.unity.tgz" -C "$out" package
echo "the package is target/unity/com.woundline.unity.tgz"

if ! command -v dotnet >/dev/null; then
  echo "there is no dotnet, so the loose DLLs lack Woundline.dll; install the .NET 8 SDK to get it" >&2
  exit
fi
project=$here/Woundline.csproj
[[ -z ${UNITY_MANAGED:-} ]] || project=$here/engine/Woundline.Unity.csproj
dotnet build "$project" --nologo --verbosity quiet --disable-build-servers -c Release -o "$out/loose" "-p:UnityManaged=${UNITY_MANAGED:-}"
rm -f "$out/loose/"*.deps.json
echo "the loose DLLs are in target/unity/loose"
