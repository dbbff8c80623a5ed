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
# shellcheck source=bindings/unity/platform.sh
source "$here/platform.sh"

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

libraries=("$@")
if ((!$#)); then
  # Cargo reads .cargo/config.toml only from the folder that it is run in, and those above.
  (cd "$root" && cargo build --release --target-dir target -p woundline-ffi)
  for name in libwoundline_ffi.so libwoundline_ffi.dylib woundline_ffi.dll; do
    [[ ! -f $root/target/release/$name ]] || libraries+=("$root/target/release/$name")
  done
  ((${#libraries[@]})) || fail "cargo left no library in target/release; name it as an argument"
fi

# The last package stays until the new one is whole, and may itself hold the arguments.
mkdir -p "$root/target"
out=$(mktemp -d "$root/target/unity.XXXXXX")
trap 'rm -rf "$out"' EXIT
cp -R "$here/package" "$out/package"
cp "$root"/LICENSE-* "$out/package"
mkdir -p "$out/loose" "$out/package/Plugins"
for library in "${libraries[@]}"; do
  [[ -f $library ]] || fail "$library: there is no such file"
  platform=$(platform_of "$library")
  [[ -n $platform ]] || fail "$library: Unity cannot load it. Give a shared library for Windows, macOS, Android or x86-64 Linux, or a static one for iOS"
  folder=$out/package/Plugins/$platform name=$(file_name_on "$platform")
  [[ ! -d $folder ]] || fail "$library: it is the second library for $platform"
  mkdir "$folder"
  cp "$library" "$folder/$name"
  case $platform in
    android-* | ios-*) ;;
    *) if [[ -f $out/loose/$name ]]; then cp -R "$folder" "$out/loose"; else cp "$library" "$out/loose/$name"; fi ;;
  esac
done
macs=("$out"/package/Plugins/macos-*)
[[ ${#macs[@]} == 1 || ! -d $out/package/Plugins/macos-AnyCPU ]] || fail "give either one universal library for macOS, or one for each CPU"

# Unity ignores a packaged file that has no .meta. Ids follow from paths, so an upgrade keeps them.
md5() { if command -v md5sum >/dev/null; then md5sum; else command md5; fi; }
paths=$(cd "$out/package" && find . -mindepth 1 -not -path './Samples~*')
while IFS= read -r path; do
  {
    printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf 'woundline%s' "$path" | md5 | cut -c1-32)"
    case $path in
      ./Plugins/*/*) importer_for "$(basename "$(dirname "$path")")" ;;
      *) [[ ! -d $out/package/$path ]] || printf 'folderAsset: yes\n' ;;
    esac
  } >"$out/package/$path.meta"
done <<<"$paths"
tar -czf "$out/com.woundline.unity.tgz" -C "$out" package
chmod 755 "$out"
rm -rf "$root/target/unity"
mv "$out" "$root/target/unity"
echo "the package is target/unity/com.woundline.unity.tgz"

if [[ -z $(dotnet --list-sdks 2>/dev/null) ]]; then
  echo "there is no .NET SDK, so the loose DLLs lack Woundline.dll; install version 8 or later to get it" >&2
  exit
fi
project=$here/Woundline.csproj
[[ -z ${UNITY_MANAGED:-} ]] || project=$here/engine/Woundline.Unity.csproj
# A later SDK's new warnings must not stop a user's build.
dotnet build "$project" --nologo --verbosity quiet --disable-build-servers -c Release -o "$root/target/unity/loose" \
  "-p:UnityManaged=${UNITY_MANAGED:-}" -p:TreatWarningsAsErrors=false ||
  fail "the loose DLLs did not build. The .NET 10 SDK must download NETStandard.Library.Ref from NuGet once; version 8 needs no network"
rm -f "$root/target/unity/loose/"*.deps.json
echo "the loose DLLs are in target/unity/loose"
