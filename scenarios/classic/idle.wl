# A body that is left alone for 16 minutes takes no harm, however the time is cut up.
version 1
spawn alice classic
wait 0.003
wait 0.25
wait 0.017
wait 59.73
wait 900
examine alice
expect alice perfused = 14
expect alice oxygen_demand = 0.164538
expect alice blood_ml = 3659.04
expect alice alive = true
expect alice damage = 0
expect alice blood_lost_ml = 0
