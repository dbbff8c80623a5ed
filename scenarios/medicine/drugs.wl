# Drugs sedate, block each other, halve a slow bleed, wait beyond a tourniquet, and harm in excess.
version 1
spawn dosed
spawn plain
spawn clotted
spawn tied
spawn rushed
wound plain.leg_left internal
wound clotted.leg_left internal
treat clotted txa
treat tied.arm_left tourniquet
treat tied.arm_left anaesthetic
treat dosed painkiller
treat dosed painkiller
treat dosed painkiller
treat dosed painkiller
treat dosed painkiller
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
treat rushed stimulant
wait 60
expect dosed breath_rate = 0
expect dosed mind = confused
expect tied sedation = 0
expect rushed rhythm = fibrillation
treat dosed antidote
treat tied.arm_left tourniquet off
wait 60
expect dosed mind = clear
expect dosed breath_rate > 13
expect tied conscious = false
wait 1200
expect plain blood_lost_ml > 190
expect clotted blood_lost_ml < 110
expect tied conscious = true
expect rushed cause = overdose
