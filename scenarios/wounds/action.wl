# What downs the `action` preset within 5 s, on open ground. Run it with `woundline trial`.
version 1
map 200 4 20
fill concrete 0,0,0 200,0.5,20
spawn at_1 action 10,0.5,10
spawn at_2 action 70,0.5,10
spawn at_5 action 130,0.5,10
spawn shot action 190,0.5,10
shrapnel_explode grenade 10,0.6,11
shrapnel_explode grenade 70,0.6,12
shrapnel_explode grenade 130,0.6,15
strike shot.leg_left pistol_9mm
wait 5
expect at_1 downed = true in 95%
expect at_2 downed = true in 70%
expect at_5 downed = false in 70%
expect shot downed = false in 95%
