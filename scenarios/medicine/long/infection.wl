# Infection brings fever and a fast pulse after a day, and then low pressure. It is off unless a creature's file asks for it.
version 1
spawn alice ../septic.toml
spawn bob ../septic.toml
spawn plain
wound alice.leg_left embedded 15
wound bob.leg_left embedded 15
wound plain.leg_left embedded 15
wait 21600
expect alice core_temperature < 37.6
wait 72000
expect alice core_temperature > 38.5
expect alice heart_rate > 90
expect alice mean_pressure > 85
expect plain infection = 0
treat bob.leg_left extract
treat bob.leg_left bandage
treat bob antibiotic
wait 57600
expect alice mean_pressure < 70
expect bob infection = 0
wait 43200
expect alice cause = sepsis
