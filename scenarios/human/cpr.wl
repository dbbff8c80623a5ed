# CPR gives 17 to 27% of the resting output, and keeps a brain alive that would have died.
version 1
spawn alice
spawn bob
setheartrate alice.heart 0
setheartrate bob.heart 0
wait 20
treat alice cpr
wait 880
expect alice cardiac_output > 952
expect alice cardiac_output < 1512
expect alice conscious = false
expect bob alive = false
treat alice restart
wait 120
expect alice conscious = true
