# A wound of the face chokes only somebody who is unconscious, as fast as blocked air does.
version 1
spawn alice
spawn bob
spawn awake
wound alice.head cut
wound bob.head cut
wound awake.head cut
treat alice anaesthetic
treat bob anaesthetic
wait 80
observe alice
expect alice saturation < 90
expect awake saturation > 96
treat bob airway
treat bob oxygen
wait 120
expect bob saturation > 97
wait 800
expect alice cause = suffocation
expect bob conscious = true
