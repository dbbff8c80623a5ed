# Bled to 4,190 mL, a body has 630 g of haemoglobin. Blood adds to that. Saline does not, and mostly leaves.
version 1
spawn blood
spawn saline
spawn plasma
bleed blood.torso 262
bleed saline.torso 262
bleed plasma.torso 262
wait 300
bleed blood.torso 0
bleed saline.torso 0
bleed plasma.torso 0
expect blood haemoglobin_g > 625
expect blood haemoglobin_g < 635
transfuse blood 500 blood
transfuse saline 500 saline
transfuse plasma 500 plasma
expect blood haemoglobin_g > 685
expect blood haemoglobin_g < 695
expect saline blood_ml > 4685
wait 3600
expect saline haemoglobin_g > 625
expect saline haemoglobin_g < 635
expect saline blood_ml < 4360
expect plasma blood_ml > 4685
