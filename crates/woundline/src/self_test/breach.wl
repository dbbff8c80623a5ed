# Three dimensions: voxels, a mesh, a shape, people and every kind of missile, with a save in mid-flight.
version 1
map 16 6 16
fill concrete 0,0,0 16,0.5,16
fill sand 3,0.5,9 6,1.5,10
fill glass 10,0.5,4 10.25,3,8
fill water 11,0.25,11 14,0.5,14
cover door plank 5,0.5,5 5.1,2.6,6
spawn alice 8,0.5,6
spawn bob classic 4,0.5,11
spawn carol 12,0.5,6
posture bob prone
air_velocity 2,0,-1
shrapnel_explode grenade 6.5,0.6,7
shoot rifle_762 1,1.7,5.5 carol
throw mine 2,2,2 9,0.6,9 1
wait 0.1
save breach.save
load breach.save
wait 2
expect alice damage > 0
