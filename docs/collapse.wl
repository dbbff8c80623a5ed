# The scene of collapse.gif: each falls the way that it was struck.
version 1
map 64 32
fill rock 0,0 63,7
fill air 19,7 24,7
spawn ash 6,8
spawn bea 11,8
spawn cole 18,8
spawn dara 28,8
face ash R
face bea R
face dara L
posture dara crouching
hold dara rifle
wait 0.5
strike ash.brain rifle front
wait 0.5
detachbodypart bea.head
wait 0.5
strike cole.brain rifle left
wait 0.5
strike dara.brain rifle back
wait 2
