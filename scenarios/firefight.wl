# Raiders storm an outpost with every weapon and explosive. The places are points on the map.
version 1
map maps/outpost.tmx
wind 2,0

spawn ash classic sandbags
spawn bea classic pier
spawn cole classic hall
spawn dara classic tower
spawn eli classic cavern
hold ash rifle
hold bea pistol
hold cole shotgun
hold dara turret
wear cole vest
wear ash vest
shrapnel_guninfo

# Ranging shots: into the lake, at the mast, and down on the metal hatch.
shrapnel_shot pistol D lake
shrapnel_shot turret L dara
shrapnel_shot rifle D 101.5,40
expect world particles > 100
expect world flying = 9
wait 1

# Ash and Cole trade fire through the door.
shrapnel_shot rifle R ash
wait 0.5
shrapnel_shot shotgun L cole
wait 0.5
expect ash.arm_right state = gone

shrapnel_highlight 5
shrapnel_explode gravbag loft
wait 1
shrapnel_explode mine gate
wait 1
shrapnel_explode turret dara
wait 1
shrapnel_explode dynamite cavern_wall
shrapnel_status
expect world particles > 350
wait 25

shrapnel_status
expect eli blood_lost_ml > 0
expect world particles = 0
