# The brain lives on its reserve for 3 s and dies at 5 s. The head is destroyed at 6.2 s.
# Each onset is checked 0.25 s before and after.
version 1
spawn alice classic
detachbodypart alice.head
wait 2.75
expect alice perfused = 12
expect alice oxygen_demand = 0.150411
expect alice.brain starving = false
wait 0.5
expect alice.brain starving = true
wait 1.5
expect alice alive = true
wait 0.5
expect alice alive = false
expect alice cause = brain_cut_off
wait 0.7
expect alice.head state = loose
wait 0.5
expect alice.head state = gone
expect alice damage = 0
