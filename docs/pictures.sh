#!/usr/bin/env bash
# Draws the manual's pictures again.
set -euo pipefail
cd "$(dirname "$0")/.."

draw() {
  cargo run --quiet --release -p woundline-sandbox -- --render "$1" --out "docs/$2" "${@:3}" >/dev/null
}

draw scenarios/ambush.wl ambush.gif --view 120,41,46 --size 704x352 --speed 0.8 --fps 20 --until 3.7
draw scenarios/range.wl rifle-on-metal.png --view 19,12,17 --size 440x248 --until 0.37
draw scenarios/range.wl shotgun-on-sand.png --view 47.5,12,17 --size 440x248 --until 1.99
draw scenarios/cover.wl cover.png --view 68.5,18,55 --size 770x308 --until 1.1
draw docs/collapse.wl collapse.gif --view 16.5,9.7,31 --size 704x160 --fps 20 --until 3.6
draw docs/x-ray.wl body-panel.png --view 43,10.8,13 --size 860x760 --inspect alice

plot() {
  cargo run --quiet --release -- run "$1" --plot "docs/$2" >/dev/null
}

plot scenarios/medic.wl vitals.svg
plot docs/x-ray.wl x-ray.svg

# The playground needs `npm ci && npm run build` first, and Chromium and ffmpeg.
frames=$(mktemp -d)
(cd bindings/web && FRAMES=$frames npx playwright test)
ffmpeg -loglevel error -y -framerate 10 -i "$frames/%03d.png" \
  -filter_complex 'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none' docs/breach.gif
