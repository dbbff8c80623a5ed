# Mines buried underfoot, and ever farther off. Nearer is never safer. Run it with `woundline trial`.
map 800 40
fill dirt 0,0 799,7
spawn buried 40,8
shrapnel_explode mine 40.3,7.95
spawn on_it 140,8
shrapnel_explode mine 140.3,8
spawn at_1 240,8
shrapnel_explode mine 241,8
spawn at_2 340,8
shrapnel_explode mine 342,8
spawn at_3 440,8
shrapnel_explode mine 443,8
spawn at_5 540,8
shrapnel_explode mine 545,8
spawn at_8 640,8
shrapnel_explode mine 648,8
spawn at_14 740,8
shrapnel_explode mine 754,8
wait 1
expect buried damage > 0
wait 3599
