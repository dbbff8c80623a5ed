# Ten minutes of bleeding, starving, treatment and death.
version 1
spawn alice 10,0
spawn bob 20,0
spawn carol 30,0
spawn dave 40,0
spawn erin classic 50,0
wound alice.leg_left arterial by dave
wound bob.arm_right arterial
hurt bob.torso muscle puncture 30
effect dave.torso burning
effect erin.torso poison
air carol 8
detachbodypart erin.arm_left
wait 60
treat alice.leg_left tourniquet
treat alice painkiller
treat dave stimulant
setheartrate dave.heart 0
wait 45
treat dave cpr
save ward.save
load ward.save
transfuse alice 800
air carol vacuum
wait 60
treat dave restart
treat alice.leg_left suture
detachbodypart bob.head
wait 435
expect alice alive = true
expect bob alive = false
expect carol cause = suffocation

spawn struck action 9,9
wear struck plate
face struck 35
posture struck crouching
strike struck.torso rifle
strike struck.liver pistol left
strike struck.leg_left axe back
strike struck.head club above
wait 30

spawn cold 60,0
spawn burnt 70,0
exposure cold water 2
wound cold.lung_left pneumothorax
hurt burnt.torso muscle heat 300
hurt burnt.torso nerve shock 20
bleed cold.heart 60
wait 40
treat cold needle
transfuse cold 30 saline
treat burnt defibrillate
treat burnt anaesthetic
wait 40
