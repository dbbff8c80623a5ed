# A pistol bullet in the chest, with and without a vest, and a rifle bullet against a vest and a
# plate. Run it with `woundline trial`.
spawn bare
spawn vested
spawn outgunned
spawn plated
wear vested vest
wear outgunned vest
wear plated plate
strike bare.torso pistol
strike vested.torso pistol
strike outgunned.torso rifle
strike plated.torso rifle
wait 3600
expect bare alive = false in 15%
expect vested alive = true in 95%
expect outgunned alive = false in 30%
expect plated alive = true in 95%
