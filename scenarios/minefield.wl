# Five people cross a field, and three mines go off.
version 1

map 160 64
fill bedrock 0,0 159,1
fill rock 0,2 159,6
fill dirt 0,7 159,7
fill concrete 58,8 58,13   # a wall to shelter behind
fill glass 101,8 101,12    # and a pane that only looks like one

spawn alice classic 46.5,8
spawn bob classic 40,8
spawn carol classic 60,8
spawn dave classic 104,8
spawn erin classic 116,8
wear bob helmet
wear bob vest
wear bob boots
wear erin vest

shrapnel_explode mine 48,8.5
wait 2
shrapnel_explode mine 97,8.5
wait 2
shrapnel_explode mine 128,8.5
wait 6

examine bob
wait 50
shrapnel_status

expect alice alive = false
expect bob blood_lost_ml > 0
expect carol alive = true
expect dave blood_lost_ml > 0
expect world flying = 0
