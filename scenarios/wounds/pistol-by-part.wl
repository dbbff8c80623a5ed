# One pistol bullet in the head, the chest, a leg or an arm, untreated for an hour. Each is no deadlier
# than the one before. Run it with `woundline trial`.
spawn in_head
strike in_head.head pistol
spawn in_chest
strike in_chest.torso pistol
spawn in_leg
strike in_leg.leg_left pistol
spawn in_arm
strike in_arm.arm_left pistol
wait 3600
expect in_head alive = false in 45%
expect in_chest alive = false in 15%
expect in_leg alive = true in 70%
expect in_arm alive = true in 70%
