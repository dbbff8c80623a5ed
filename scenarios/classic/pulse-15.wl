# At 15 beats a minute the supply just meets the need, for ever.
version 1
spawn alice classic
setheartrate alice.heart 15
wait 960
expect alice.arm_left reserve_s = 1
expect alice alive = true
expect alice damage = 0
expect alice blood_lost_ml = 0
