# Every cartridge through every kind of cover, in wind, and thrown charges.
version 1
map 200 40
fill concrete 0,0 199,5
fill glass 60,6 60,14
fill plank 70,6 70,14
fill snow 80,6 80,8
fill water 120,3 150,5
cover door sheet_metal 85,6 85.2,11
spawn alice 90,6
spawn bob 94,6
spawn carol classic 98,6
spawn dave 20,6
face bob L
wear bob vest
air_velocity -6,1
shoot rifle_762 dave carol
shoot rifle_556 -300,9.4 alice.head
shoot pistol_9mm 40,7 50,6
shoot buckshot 110,9 bob
shoot heavy_50 190,8 140,6 by dave
throw dynamite dave 66,8 2.5
wait 0.1
expect world projectiles > 0
save range.save
load range.save
shrapnel_shot rifle R dave
throw mine 110,12 alice 2
wait 6
expect world thrown = 0
expect bob blood_lost_ml > 0
