# Scrap that is tossed at a person only scratches. Run it with `woundline trial`.
map 32 16
fill rock 0,0 31,3
spawn alice 16,4
shrapnel_debris 30 4 metal 17.2,7
wait 5
expect alice damage < 50
expect alice downed = false
wait 900
expect alice blood_lost_ml < 250
expect alice bleeding_ml_per_min < 1
