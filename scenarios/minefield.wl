# Five people are caught in a field as three mines go off.
# Another --seed throws other shards.
version 1

map 160 64
fill bedrock 0,0 159,1
fill rock 0,2 159,6
fill dirt 0,7 159,7
fill concrete 56,8 66,14   # a bunker
fill air 58,8 64,12
fill glass 101,8 101,12    # and a pane that only looks like cover

spawn alice 47,8
spawn bob 40,8
spawn carol 61,8
spawn dave 104,8
spawn erin 112,8
wear bob helmet
wear bob vest
wear bob boots
wear erin vest

shrapnel_explode mine 47.6,8.5
wait 2
shrapnel_explode mine 97,8.5
wait 2
shrapnel_explode mine 130,8.5
wait 896
autopsy alice
shrapnel_status

expect alice alive = false
expect carol alive = true
expect carol damage = 0
expect world flying = 0
expect world solid_tiles < 1320
