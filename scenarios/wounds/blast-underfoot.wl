# A charge under a foot takes that foot before either hand. Run it with `woundline trial`.
map 64 32
fill rock 0,0 63,7
spawn alice 16,8
spawn bob 48,8
shrapnel_explode dynamite 16.3,8
shrapnel_explode mine 47.7,8
wait 2
expect alice.foot_right state != attached
expect alice.hand_left state = attached
expect alice.hand_right state = attached
expect bob.foot_left state != attached
# A heavy shard may take a hand too.
expect bob.hand_left state = attached in 85%
expect bob.hand_right state = attached in 85%
