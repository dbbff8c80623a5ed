# A level shot at chest height reaches the torso, whichever way the body faces.
# Run it with `woundline trial`.
map 64 16

spawn pistol_front 2,1
face pistol_front front
shrapnel_shot pistol L 5,3.8

spawn pistol_left 9,1
face pistol_left L
shrapnel_shot pistol L 12,3.8

spawn pistol_right 16,1
face pistol_right R
shrapnel_shot pistol L 19,3.8

spawn pistol_oblique 23,1
face pistol_oblique 45
shrapnel_shot pistol L 26,3.8

spawn rifle_front 30,1
face rifle_front front
shrapnel_shot rifle L 33,3.8

spawn rifle_left 37,1
face rifle_left L
shrapnel_shot rifle L 40,3.8

spawn rifle_right 44,1
face rifle_right R
shrapnel_shot rifle L 47,3.8

spawn rifle_oblique 51,1
face rifle_oblique 45
shrapnel_shot rifle L 54,3.8

wait 0.1
expect pistol_front.torso damage > 0 in 80%
expect pistol_left.torso damage > 0 in 80%
expect pistol_right.torso damage > 0 in 80%
expect pistol_oblique.torso damage > 0 in 80%
expect rifle_front.torso damage > 0 in 80%
expect rifle_left.torso damage > 0 in 80%
expect rifle_right.torso damage > 0 in 80%
expect rifle_oblique.torso damage > 0 in 80%
