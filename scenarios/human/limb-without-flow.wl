# A limb without flow recovers after up to 3 h, and is lost by 5 to 6 h.
version 1
spawn alice
treat alice.arm_left tourniquet
treat alice.leg_left tourniquet
wait 10800
expect alice.hand_left starving = true
treat alice.arm_left tourniquet off
wait 7200
expect alice.arm_left damage = 0
expect alice.hand_left damage = 0
expect alice.leg_left state = attached
wait 3600
expect alice.leg_left state = gone
expect alice blood_lost_ml = 0
expect alice conscious = true
