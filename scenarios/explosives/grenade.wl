# A grenade on open ground, among people who face it. Run it with `woundline trial`.
version 1
map 40 4 40
fill concrete 0,0,0 40,0.5,40
spawn at_5 25,0.5,20
spawn at_15 5,0.5,20
face at_5 180
face at_15 0
shrapnel_explode grenade 20,0.55,20
wait 1
expect at_5 damage > 0 in 70%
expect at_15 damage > 0 in 5%
expect at_15 damage = 0 in 60%
