# The scene of body-panel.png and x-ray.svg: four blows on one person.
version 1
map 96 32
fill rock 0,0 95,7
spawn alice 40,8
face alice R
hold alice rifle
wear alice helmet
wait 5
strike alice.lung_right pistol front
wait 10
strike alice.brain pistol back
strike alice.leg_bone_left pistol front
wait 10
strike alice.liver knife right
wait 20
