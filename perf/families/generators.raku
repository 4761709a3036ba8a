# Sequences, and lists made of other lists. Each gives about $n values.
my @ints = ^$n;
my $side = $n.sqrt.Int;
my $letters = (1 .. *).first({ ([*] 1 .. $_ + 1) > $n });

#= arithmetic sequence
(1, 3 ... 2 * $n).sum
#= sequence by code
(1, 1, { ($^a + $^b) % 1000 } ... *)[$n]
#= gather
(gather { take $_ for ^$n }).sum
#= range of strings
('a' .. *)[$n]
#= combinations
(^$side).combinations(2).map(*[1]).sum
#= permutations
(^$letters).permutations.map(*[0]).sum
#= rotor
@ints.rotor(3 => -2).map(*[2]).sum
#= batch
@ints.batch(4).map(*.sum).max
#= Z
(@ints Z @ints).map(*[1]).sum
#= Z+
(@ints Z+ @ints).sum
#= X
(^$side X ^$side).map(*[1]).sum
#= X*
(^$side X* ^$side).sum
#= roundrobin
roundrobin(@ints, @ints).map(*[0]).sum
#= hyper infix
(@ints »+« @ints).sum
#= hyper with a scalar
(@ints »*» 2).sum
#= hyper method
@ints».abs.sum
#= reduction
[+^] @ints
