# A rifle bullet through the heart. Run it with `woundline trial`.
spawn alice
strike alice.heart rifle
wait 15
expect alice downed = true in 95%
wait 3585
expect alice alive = false in 95%
autopsy alice
