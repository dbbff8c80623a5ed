# 550 mL of blood are back in about 36 days. For a quick run, add: --tick-rate 1
version 1
spawn alice
bleed alice.arm_left 550
wait 60
bleed alice.arm_left 0
expect alice blood_lost_ml = 550.0
wait 3024000   # 35 days
expect alice blood_ml < 5500
wait 172800
expect alice blood_ml = 5500
expect alice heart_rate = 72
