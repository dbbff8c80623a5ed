# An hour in water at 5 to 10 °C brings the core to about 35 °C. Below 32 °C, the output falls.
version 1
spawn alice
spawn bob
exposure alice water 5
exposure bob water 10
wait 3600
expect alice core_temperature > 34.5
expect bob core_temperature < 35.5
exposure bob air 25
wait 7200
examine alice
expect alice core_temperature < 32
expect alice cardiac_output < 5300
expect bob core_temperature > 36.5
wait 7200
expect alice cause = hypothermia
