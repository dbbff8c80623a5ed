# Only fibrillation can be shocked back, and it fades to asystole. `restart` mends both.
version 1
spawn alice
spawn bob
hurt alice.torso nerve shock 20
hurt bob.torso nerve shock 20
wait 60
expect alice rhythm = fibrillation
expect alice conscious = false
treat alice defibrillate
wait 200
expect alice conscious = true
expect bob rhythm = asystole
treat bob restart
wait 20
expect bob rhythm = normal
