# The head is severed: unconscious within 10 s, and the brain dies as after a stopped heart.
version 1
spawn alice
detachbodypart alice.head
wait 10
expect alice conscious = false
wait 290
expect alice alive = true
wait 300
expect alice cause = brain_cut_off
