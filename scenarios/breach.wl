# A grenade through the open window of a furnished room, and then a rifle through its door.
version 1
map maps/house.obj

# Outside, on either side of the door.
spawn thrower -2,0,3.7
spawn gunner -4,0,1.45
face thrower 0
face gunner 0

# Inside: in the open, behind a wooden screen, behind sandbags, by the door, and in the next room.
spawn guard 2.4,0,2.9
spawn clerk 5.3,0,4.2
spawn hider 5.5,0,0.7
spawn doorman 1.2,0,1.45
spawn neighbour 7.5,0,2.5
face guard 180
face clerk 180
face doorman 180
posture hider crouching
wear doorman helmet

throw grenade thrower 0,1.6,3.7 2.5
wait 0.5
move thrower -0.6,0,2.45
wait 3
expect guard damage > 0 in 95%
expect clerk damage > 0 in 60%

shoot rifle_762 -3.5,1.35,1.45 1.2,1.3,1.45 by gunner
wait 0.1
shoot rifle_762 -3.5,1.35,1.45 1.2,1.15,1.5 by gunner
wait 600
expect doorman alive = false in 80%
expect neighbour damage = 0
expect gunner alive = true
autopsy guard
autopsy doorman
