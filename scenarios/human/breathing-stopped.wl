# Breathing stops in room air: saturation passes 90% after 45 to 60 s. A vacuum is far quicker.
version 1
spawn alice
spawn bob
air alice blocked
air bob vacuum
wait 45
expect alice saturation > 90
expect bob conscious = false
wait 15
expect alice saturation < 90
air alice room
wait 540
expect alice saturation = 97
expect bob cause = suffocation
