# The heart stops: unconscious in 5 to 10 s, and the brain is destroyed in 5 to 10 min.
version 1
spawn alice
setheartrate alice.heart 0
wait 5
expect alice conscious = true
wait 5
expect alice conscious = false
wait 290
expect alice alive = true
wait 300
expect alice cause = heart_failure
expect alice blood_lost_ml = 0
expect alice.leg_left damage = 0
