# A human at rest stays exactly so.
version 1
spawn alice
wait 3600
expect alice blood_ml = 5500
expect alice heart_rate = 72
expect alice cardiac_output = 5600
expect alice mean_pressure = 90
expect alice breath_rate = 14
expect alice saturation = 97
expect alice oxygen_demand = 0.1860   # mmol/s, which is 250 mL/min
expect alice damage = 0
expect alice mind = clear
examine alice
