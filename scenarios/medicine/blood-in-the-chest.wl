# A litre of blood in the chest collapses a lung. Far less round the heart lowers its output, and kills.
version 1
spawn alice
spawn bob
spawn carol
bleed alice.lung_left 250
bleed bob.heart 42
bleed carol.heart 42
wait 240
bleed alice.lung_left 0
examine alice
expect alice chest_blood_ml > 990
expect alice saturation < 94
expect bob cardiac_output < 3500
treat alice needle
treat bob.torso suture
wait 900
expect alice saturation > 95
expect bob cardiac_output > 5400
expect carol cause = tamponade
