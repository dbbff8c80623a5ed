# A mine goes off at the outpost's gate. The README's recording is of this.
version 1
map maps/outpost.tmx
fill air 122,37 138,56   # the tower, whose top would be left in the air
fill air 122,36 134,36
wind 1.5,0

spawn ash 113,36
spawn bea 128.5,36
spawn cole 104,36
hold ash rifle
hold cole shotgun
wear ash vest
wear ash helmet

wait 0.5
shrapnel_explode mine 122.5,36.5
wait 4.5
expect bea damage > 100
expect world stuck > 0
