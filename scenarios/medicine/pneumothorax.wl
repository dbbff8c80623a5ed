# A tension pneumothorax troubles breathing within two minutes, and kills in 10 to 40.
version 1
spawn alice
wound alice.lung_left pneumothorax
wait 120
observe alice
expect alice saturation < 95
expect alice heart_rate > 80
wait 480
expect alice alive = true
wait 1800
autopsy alice
expect alice cause = pneumothorax
