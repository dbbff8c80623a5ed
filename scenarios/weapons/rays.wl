# An instant ray obeys range, water and cover too. Run it with `woundline trial`.
map 600 40
spawn behind_a_pane 20,1
fill glass 23,1 23,7
shrapnel_shot rifle L 32,4.65

spawn under_water 20,11
fill water 0,10 120,20
shrapnel_shot shotgun L 105,14.65

spawn far_off 20,25
shrapnel_shot shotgun L 500,28.65

wait 60
expect behind_a_pane damage > 0
expect under_water damage = 0
expect far_off.head state = attached
expect far_off alive = true in 95%
