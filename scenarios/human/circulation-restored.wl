# A heart that is restarted within 3 min: she wakes within 90 s, and is whole again.
version 1
spawn alice
setheartrate alice.heart 0
wait 180
treat alice restart
wait 90
expect alice conscious = true
wait 600
expect alice damage = 0
expect alice heart_rate = 72
expect alice saturation = 97
