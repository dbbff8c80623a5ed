# An organ works only in a place that is made for it, and a brain drives the body that it is in.
version 1
spawn alice
spawn bob
spawn carol
detachbodypart carol.heart
attachbodypart carol.heart carol.foot_left
detachbodypart alice.brain
detachbodypart bob.brain
attachbodypart bob.brain alice.head
wait 1
expect bob conscious = false
wait 29
expect carol conscious = false
wait 600
expect alice conscious = true
expect bob alive = false
