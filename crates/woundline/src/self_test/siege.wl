# Long ticks, another unit of length and a full pool, under every weapon.
version 1
map 120 40
fill rock 0,0 119,5
fill snow 0,6 119,7
fill metal 60,8 61,16
fill ice 20,20 90,20
temperature -10
spawn alice 2,102.4
spawn bob classic 8,102.4
spawn carol 20,102.4
wear alice boots
wear bob vest
hold alice rifle
shrapnel_shot rifle R alice
shrapnel_shot shotgun R 9,103.5
shrapnel_shot turret L 14,104
shrapnel_shot pistol D 17,105
wait 0.5
shrapnel_debris 200 2 all 4,103
shrapnel_explode mine 17.5,102.6 by alice
wait 4
move alice 3.5,102.4
wait 0.1
save siege.save
load siege.save
shrapnel_explode dynamite 0,106.5
shrapnel_explode gravbag carol
shrapnel_debris 300 20 stone 24,108
wait 70
expect world evicted > 0
expect world refused > 0
expect carol blood_lost_ml > 0
