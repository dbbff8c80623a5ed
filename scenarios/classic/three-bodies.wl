# One body's death leaves the others untouched.
version 1
spawn alice classic 10,8
spawn bob classic 20,8
spawn carol classic 30,8
destroybodypart bob.heart
wait 30
expect bob alive = false
expect alice alive = true
expect alice damage = 0
expect alice blood_lost_ml = 0
expect carol alive = true
expect carol damage = 0
expect carol blood_lost_ml = 0
