# The scene that the sandbox opens on: the outpost, and a few people to try things on.
version 1
map maps/outpost.tmx
wind 1.5,0

spawn ash beach
spawn bea pier
spawn cole hall
spawn dara tower
spawn eli gate
spawn fay cavern
face bea L
face cole R
face eli L
face dara L
posture dara crouching
hold cole shotgun
hold dara rifle
wear cole vest
wear cole helmet
wear dara helmet
wear eli boots
