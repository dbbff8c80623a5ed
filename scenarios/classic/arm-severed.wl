# The arm and the hand decay, each on its own, and the rest of the body is untouched.
version 1
spawn alice classic
detachbodypart alice.arm_left
wait 1.25
expect alice.arm_left starving = true
expect alice.hand_left state = loose
expect alice.hand_left starving = false
wait 4
expect alice.arm_left state = gone
expect alice.hand_left starving = true
wait 25
expect alice.hand_left state = gone
expect alice perfused = 12
expect alice alive = true
expect alice damage = 0
expect alice blood_lost_ml = 0
