# With a bleed of 350 mL/min too, the pulse is up by about 25% in a minute. A needle mends the chest.
version 1
spawn alice
wound alice.lung_left pneumothorax
bleed alice.leg_left 350
wait 60
expect alice heart_rate > 86
expect alice heart_rate < 96
wait 60
advise alice
bleed alice.leg_left 0
treat alice.torso needle
wait 240
expect alice heart_rate < 110
expect alice saturation > 95
wait 3600
expect alice conscious = true
expect alice needle = false
