# A pistol's bullet at a chest, behind each kind of cover. Run it with `woundline trial`.
map 64 64
spawn behind_glass 10,1
face behind_glass R
fill glass 13,1 13,6
shoot pistol_9mm 30,4 behind_glass.heart

spawn behind_plank 10,9
face behind_plank R
fill plank 13,9 13,14
shoot pistol_9mm 30,12 behind_plank.heart

spawn behind_wood 10,17
face behind_wood R
fill wood 13,17 13,22
shoot pistol_9mm 30,20 behind_wood.heart

spawn behind_concrete 10,25
face behind_concrete R
fill concrete 13,25 13,30
shoot pistol_9mm 30,28 behind_concrete.heart

spawn behind_sand 10,33
face behind_sand R
fill sand 13,33 14,38
shoot pistol_9mm 30,36 behind_sand.heart

# Eleven tiles are 5 m.
spawn behind_water 10,41
face behind_water R
fill water 13,41 23,46
shoot pistol_9mm 30,44 behind_water.heart

wait 1
expect behind_glass damage > 0
expect behind_plank damage > 0
expect behind_wood damage = 0
expect behind_concrete damage = 0
expect behind_sand damage = 0
expect behind_water damage = 0
wait 3600
expect behind_glass alive = false in 30%
