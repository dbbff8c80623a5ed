# One beat a minute less: the limbs starve at 15 s and then bleed. Organs, head and torso follow.
version 1
spawn alice classic
setheartrate alice.heart 14
wait 14.75
expect alice starving_parts = 0
wait 0.5
expect alice starving_parts = 4
expect alice.arm_left starving = true
expect alice.leg_right starving = true
wait 5
expect alice bleeding_parts = 4
expect alice.brain starving = false
wait 25
expect alice.brain starving = true
expect alice.head starving = false
wait 14.5
expect alice.head starving = true
expect alice.torso starving = false
wait 2.5
expect alice.torso starving = true
