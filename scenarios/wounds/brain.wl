# A bullet through the brain. Run it with `woundline trial`.
spawn rifle_shot
spawn pistol_shot
strike rifle_shot.brain rifle
strike pistol_shot.brain pistol
wait 1
expect rifle_shot downed = true in 95%
expect pistol_shot downed = true in 85%
wait 59
expect rifle_shot alive = false in 80%
wait 3540
expect pistol_shot alive = false in 70%
