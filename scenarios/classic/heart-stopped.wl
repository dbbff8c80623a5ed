# The heart stops. Limbs starve at 1 s, organs at 3 s, the head at 5 s and the torso at 8 s.
# Each onset is checked 0.25 s before and after.
version 1
spawn alice classic
setheartrate alice.heart 0
wait 0.75
expect alice starving_parts = 0
wait 0.5
expect alice starving_parts = 4
expect alice.arm_left starving = true
expect alice.leg_right starving = true
wait 1.5
expect alice.brain starving = false
wait 0.5
expect alice.brain starving = true
expect alice.lung_left starving = true
wait 1.5
expect alice alive = true
expect alice.head starving = false
wait 0.5
expect alice alive = false
expect alice cause = heart_failure
expect alice.head starving = true
wait 2.5
expect alice.torso starving = false
wait 0.5
expect alice.torso starving = true
expect alice blood_lost_ml = 0
