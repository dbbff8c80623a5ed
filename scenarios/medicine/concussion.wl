# A club on the head knocks a person out for a short while.
version 1
spawn alice
hurt alice.head muscle crush 40
wait 2
expect alice conscious = false
wait 60
expect alice conscious = true
expect alice walking_speed > 0.7
