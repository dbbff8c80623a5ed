# A hole in the chest's wall keeps the lung down, even with a needle, until it is sealed.
version 1
spawn alice
spawn bob
wound alice.torso pneumothorax
wound bob.torso pneumothorax
wait 240
treat alice needle
treat bob needle
treat bob chest_seal
wait 240
expect alice saturation < 94
expect bob saturation > 95
