# One rifle bullet in the head, the chest, a leg or an arm, untreated for an hour. Each is no deadlier
# than the one before. Run it with `woundline trial`.
spawn in_head
strike in_head.head rifle
spawn in_chest
strike in_chest.torso rifle
spawn in_leg
strike in_leg.leg_left rifle
spawn in_arm
strike in_arm.arm_left rifle
wait 3600
expect in_head alive = false in 90%
expect in_chest alive = false in 75%
expect in_leg alive = true in 50%
expect in_arm alive = true in 65%
