# shellcheck shell=bash
# Tells which platform a native library is for. Its name cannot: Linux and Android share one, as do both kinds of Mac.

# The little-endian number of $3 bytes at offset $2 of file $1, or 0 past its end.
number_at() {
  local byte value=0 shift=0
  for byte in $(od -An -v -tu1 -j "$2" -N "$3" "$1" 2>/dev/null); do
    value=$((value | byte << shift))
    shift=$((shift + 8))
  done
  echo "$value"
}

elf_platform() {
  local system=linux
  # The NDK puts this note in all that it links.
  ! LC_ALL=C grep -qaF .note.android.ident "$1" || system=android
  case $system-$(number_at "$1" 18 2) in
    *-62) echo "$system-x86_64" ;;
    android-183) echo android-ARM64 ;;
    android-40) echo android-ARMv7 ;;
    android-3) echo android-x86 ;;
  esac
}

pe_platform() {
  case $(number_at "$1" $(($(number_at "$1" 60 4) + 4)) 2) in
    $((0x8664))) echo windows-x86_64 ;;
    $((0xaa64))) echo windows-ARM64 ;;
    $((0x14c))) echo windows-x86 ;;
  esac
}

mac_cpu() {
  case $1 in
    $((0x01000007))) echo macos-x86_64 ;;
    $((0x0100000c))) echo macos-ARM64 ;;
  esac
}

mach_o_platform() {
  local at=32 count size
  for ((count = $(number_at "$1" 16 4); count > 0; count--, at += size)); do
    size=$(number_at "$1" $((at + 4)) 4)
    ((size > 0)) || return 0
    # These load commands name the system. Cargo also makes a .dylib for iOS, which Unity cannot use.
    case $(number_at "$1" "$at" 4) in
      $((0x25))) return ;;
      $((0x32))) (($(number_at "$1" $((at + 8)) 4) == 1)) || return 0 ;;
    esac
  done
  mac_cpu "$(number_at "$1" 4 4)"
}

# Prints SYSTEM-CPU, with Unity's name for the CPU, or nothing for a file that Unity cannot load.
platform_of() {
  case $(od -An -v -tx1 -N 11 "$1" | tr -d ' \n') in
    7f454c46*) elf_platform "$1" ;;
    4d5a*) pe_platform "$1" ;;
    cffaedfe*) mach_o_platform "$1" ;;
    # A universal library, which is big-endian. It too may hold only one CPU.
    cafebabe00000001*) mac_cpu $((0x01000000 | $(number_at "$1" 11 1))) ;;
    cafebabe*) echo macos-AnyCPU ;;
    # A static library in Apple's form: "!<arch>", a line break and "#1/".
    213c617263683e0a23312f) echo ios-AnyCPU ;;
  esac
}

# The name under which a platform looks for the library.
file_name_on() {
  case $1 in
    windows-*) echo woundline_ffi.dll ;;
    macos-*) echo libwoundline_ffi.dylib ;;
    ios-*) echo libwoundline_ffi.a ;;
    *) echo libwoundline_ffi.so ;;
  esac
}

# The import settings that give a library to its platform's players and editor, and to no other.
importer_for() {
  local cpu=${1#*-} editor='' player
  case $1 in
    windows-x86) player='Standalone: Win' ;;
    windows-*) player='Standalone: Win64' editor=Windows ;;
    linux-*) player='Standalone: Linux64' editor=Linux ;;
    macos-*) player='Standalone: OSXUniversal' editor=OSX ;;
    android-*) player='Android: Android' ;;
    ios-*) player='iPhone: iOS' ;;
  esac
  printf 'PluginImporter:\n  serializedVersion: 2\n  platformData:\n'
  printf '  - first:\n      Any:\n    second:\n      enabled: 0\n      settings: {}\n'
  printf '  - first:\n      Editor: Editor\n    second:\n      enabled: %s\n      settings:\n' $((${#editor} > 0))
  # This marks the settings as chosen, so that Unity does not apply its defaults for the path.
  printf '        DefaultValueInitialized: true\n'
  [[ -z $editor ]] || printf '        CPU: %s\n        OS: %s\n' "$cpu" "$editor"
  printf '  - first:\n      %s\n    second:\n      enabled: 1\n      settings:\n        CPU: %s\n' "$player" "$cpu"
}
