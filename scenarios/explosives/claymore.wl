# A claymore is deadly far in front, and throws nothing backwards. Run it with `woundline trial`.
version 1
map 70 4 60
fill dirt 0,0,0 70,0.5,60
spawn in_front 66,0.5,30
spawn behind 1,0.5,30
face in_front 180
shrapnel_explode claymore 16,0.8,30 toward 66,1.5,30
wait 1
expect in_front damage > 0 in 55%
expect behind damage = 0
