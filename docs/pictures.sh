#!/usr/bin/env bash
# Draws the manual's pictures again.
set -euo pipefail
cd "$(dirname "$0")/.."

draw() {
  cargo run --quiet --release -p woundline-sandbox -- --render "scenarios/$1" --out "docs/$2" "${@:3}" >/dev/null
}

draw ambush.wl ambush.gif --view 120,41,46 --size 704x352 --speed 0.8 --fps 20 --until 3.7
draw range.wl rifle-on-metal.png --view 19,12,17 --size 440x248 --until 0.37
draw range.wl shotgun-on-sand.png --view 47.5,12,17 --size 440x248 --until 1.99
draw medic.wl body-panel.png --view 43.5,11,15 --size 860x630 --until 150 --inspect alice
