# Mallory wounds two people, and a medic reaches one. Try it with: --plot vitals.svg
version 1
map 96 32
fill rock 0,0 95,7
spawn mallory 4,8
spawn alice 40,8
spawn bob 80,8
wear alice vest
wound alice.leg_left arterial by mallory
wound bob.leg_left arterial by mallory
shrapnel_explode gravbag 41.5,8.5 by mallory
shrapnel_explode gravbag 81.5,8.5 by mallory
wait 100

forecast alice tourniquet
treat alice.leg_left tourniquet
treat alice painkiller
wait 120
transfuse alice 1000
wait 180
treat alice.leg_left suture
treat alice.leg_left tourniquet off
wait 440

examine alice
autopsy bob
expect alice conscious = true
expect bob cause = blood_loss
