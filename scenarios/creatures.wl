# Creatures from files: a spider, one with two hearts, and a human on a game's clock.
version 1
spawn spider ../creatures/spider.toml 20,8
detachbodypart spider.leg_left_1
detachbodypart spider.leg_right_4
destroybodypart spider.eye_left

spawn brute ../creatures/two_hearts.toml 40,8
destroybodypart brute.heart

spawn rookie ../creatures/arcade.toml 60,8
wound rookie.leg_left arterial
wait 42
expect rookie conscious = true
wait 6
expect rookie conscious = false
wait 67
expect rookie alive = true
wait 10
expect rookie alive = false

wait 1800
expect spider conscious = true
expect spider sight = 0.5
expect spider walking_speed > 0.5
expect spider walking_speed < 0.75
expect brute conscious = true
expect brute heart_rate > 90
destroybodypart brute.second_heart
wait 600
expect brute cause = heart_failure
