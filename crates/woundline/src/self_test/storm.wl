# Enough shards for two threads, among people and every kind of tile, with a save in mid-flight.
version 1
map 160 96
fill bedrock 0,0 159,1
fill rock 0,2 159,5
fill sand 0,6 59,7
fill dirt 60,6 159,7
fill water 100,4 119,7
fill metal 40,30 60,31
fill glass 70,8 70,40
fill wood 90,50 92,60
fill concrete 0,8 1,95
spawn alice 30,8
spawn bob classic 50,32
spawn carol 80,8
spawn dave 130,8
wear carol vest
wear carol helmet
shrapnel_debris 5000 40 all 60,60
shrapnel_debris 5000 70 metal 110,50
shrapnel_explode mine 36,8.5 by dave
wait 0.2
expect world flying > 8192
save storm.save
load storm.save
shrapnel_explode dynamite 74,9
move alice 31,8
wait 0.4
shrapnel_explode turret 110,12
move dave 127,8
wait 0.4
expect carol damage > 0
expect world stuck > 100
