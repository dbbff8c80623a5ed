# A range with people behind cover. In the sandbox, walk up the steps to choose a lane, and try each gun.
version 1
map 120 48
fill rock 0,0 119,5
fill dirt 0,6 119,7
fill organic 0,8 119,8

# The steps, the three lanes, and the bank behind them.
fill concrete 40,8 94,8
fill concrete 40,9 59,9
fill concrete 40,10 58,10
fill concrete 40,11 57,11
fill concrete 40,12 56,12
fill concrete 40,13 55,13
fill concrete 40,14 54,14
fill concrete 40,15 50,15
fill concrete 40,16 49,16
fill concrete 40,17 48,17
fill concrete 40,18 47,18
fill concrete 40,19 46,19
fill concrete 40,20 45,20
fill concrete 66,14 94,14
fill concrete 66,20 94,20
fill concrete 93,9 94,27
fill dirt 95,8 101,24
fill organic 95,25 101,25

# The top lane: a pane, planks, and a wall of timber.
fill glass 67,21 67,25
fill plank 75,21 75,25
fill wood 85,21 85,27
fill concrete 86,21 92,22
spawn ann 71,21
spawn ben 80,21
spawn cal 89,23
posture ann crouching

# The middle lane: a steel panel, and 5 m of water.
fill sheet_metal 67,15 67,19
fill sheet_metal 73,15 73,18
fill water 74,15 84,18
fill sheet_metal 85,15 85,18
spawn dan 70.5,15
spawn eve 89,15

# The bottom lane: a car, which is no tile, and sandbags.
cover rear_wheel rubber 69.6,9 71,10.4
cover front_wheel rubber 74.6,9 76,10.4
cover windows glass 70.2,11.3 74.4,12.5
cover roof sheet_metal 70,12.4 74.6,12.7
cover car sheet_metal 68.5,9.8 77,11.4
fill sand 84,9 86,10
fill sand 84,11 85,11
spawn fin 79.5,9
spawn gus 89,9
posture fin crouching
posture gus crouching

# A shed, behind the steps.
fill plank 14,9 14,13
fill plank 22,9 22,9
fill glass 22,10 22,13
fill sheet_metal 14,14 22,14
spawn hal 17,9

spawn top 44,21
spawn mid 52.5,15
spawn low 63.5,9
hold top pistol
hold mid rifle
hold low carbine
face top R
face mid R
face low R
face ann L
face ben L
face cal L
face dan L
face eve L
face fin L
face gus L

wait 1
shoot pistol 45.5,23.6 ann.torso by top
shoot rifle 54,17.6 dan.torso by mid
shoot carbine 65,11.3 fin.torso by low
wait 1
# A pane and a car only hide someone. Water and sand are cover.
expect ann damage > 0
expect dan damage > 0
expect fin damage > 0
expect eve damage = 0
expect gus damage = 0

# Planks do not stop a pistol. Timber does, but not a rifle.
shoot pistol 45.5,23.6 ben.head by top
shoot pistol 45.5,23.6 89,26 by top
wait 1
expect ben damage > 0
expect cal damage = 0
hold top rifle
shoot rifle 45.5,23.6 89,26 by top
wait 1
expect cal damage > 0

face top L
throw dynamite top 22,12 by top
wait 3.5
expect hal damage > 0
expect gus damage = 0
