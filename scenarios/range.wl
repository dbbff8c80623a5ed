# A firing range: a rifle on metal, then a shotgun on sand.
version 1
map 64 32
fill rock 0,0 63,5
fill dirt 0,6 63,7
fill organic 0,8 63,8
fill concrete 8,8 25,8
fill metal 23,9 24,15
fill sand 38,7 63,8
fill sand 50,9 60,10
fill sand 52,11 58,12
fill sand 53,13 56,13

spawn ash 13,9
spawn bea 41,9
hold ash rifle
hold bea shotgun
wear ash helmet

wait 0.3
shrapnel_shot rifle R 14.5,11.5
wait 1.5
shrapnel_shot shotgun R 42.5,11.5
wait 2
expect world debris > 0
expect bea alive = true
