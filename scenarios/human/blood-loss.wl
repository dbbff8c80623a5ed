# 40% of the blood is lost in ten minutes. Output and pressure stay within 10 points of Guyton's
# curve, and pulse, breathing and mind follow the ATLS classes.
version 1
spawn alice
bleed alice.torso 220

wait 150   # 10% lost
expect alice cardiac_output > 4872
expect alice cardiac_output < 5992
expect alice mean_pressure > 81.0
expect alice mean_pressure < 99.0
expect alice heart_rate < 100
expect alice breath_rate > 14
expect alice breath_rate < 20
expect alice mind = clear

wait 75   # 15% lost
expect alice cardiac_output > 4536
expect alice cardiac_output < 5656
expect alice mean_pressure > 82.8
expect alice mean_pressure < 100.8

wait 75   # 20% lost
expect alice cardiac_output > 3976
expect alice cardiac_output < 5096
expect alice mean_pressure > 79.2
expect alice mean_pressure < 97.2
expect alice heart_rate > 100
expect alice heart_rate < 120
expect alice breath_rate > 20
expect alice breath_rate < 30
expect alice mind = anxious

wait 75   # 25% lost
expect alice cardiac_output > 3136
expect alice cardiac_output < 4256
expect alice mean_pressure > 66.6
expect alice mean_pressure < 84.6
expect alice heart_rate > 100
expect alice heart_rate < 120
expect alice breath_rate > 20
expect alice breath_rate < 30
expect alice mind = anxious

wait 75   # 30% lost
expect alice cardiac_output > 2352
expect alice cardiac_output < 3472
expect alice mean_pressure > 47.7
expect alice mean_pressure < 65.7

wait 75   # 35% lost
expect alice cardiac_output > 1848
expect alice cardiac_output < 2968
expect alice mean_pressure > 33.3
expect alice mean_pressure < 51.3
expect alice heart_rate > 120
expect alice heart_rate < 140
expect alice breath_rate > 30
expect alice breath_rate < 40
expect alice mind = confused

wait 75   # 40% lost
expect alice cardiac_output > 1120
expect alice cardiac_output < 2240
expect alice mean_pressure > 29.7
expect alice mean_pressure < 47.7

wait 30   # 42% lost
expect alice heart_rate > 140
expect alice breath_rate > 35
expect alice mind = lethargic

wait 48   # just past 45%: the circulation has collapsed
bleed alice.torso 0
expect alice cardiac_output < 560
expect alice conscious = false
wait 1500
expect alice cause = blood_loss
