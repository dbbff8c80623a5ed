# Burns leak plasma by their area. Wide ones kill in hours or days, unless they are dressed and the fluid is replaced.
version 1
spawn slight
spawn wide
spawn treated
wound slight.arm_left burn 100
wound wide.torso burn 460
wound wide.leg_left burn 230
wound wide.leg_right burn 230
wound treated.torso burn 460
wound treated.leg_left burn 230
wound treated.leg_right burn 230
treat treated.torso bandage
treat treated.leg_left bandage
treat treated.leg_right bandage
wait 7200
expect wide conscious = true
wait 36000
transfuse treated 1000 plasma
wait 43200
autopsy wide
expect wide cause = burns
expect treated conscious = true
expect slight blood_ml > 5490
