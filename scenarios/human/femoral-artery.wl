# The femoral artery is cut, and nobody helps: collapse in 2 to 5 min.
version 1
spawn alice
wound alice.leg_left arterial
wait 120
expect alice conscious = true
wait 180
expect alice conscious = false
wait 600
expect alice cause = blood_loss
