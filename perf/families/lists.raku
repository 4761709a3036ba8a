# Pipelines over an array, and changes to one.
my @ints = (^$n).map({ $_ * 7919 % 1_000_003 });

#= map
@ints.map(* + 1).sum
#= grep
@ints.grep(* %% 3).elems
#= grep by type
@ints.grep(Int).elems
#= first
@ints.first(* < 0, :k)
#= reduce
@ints.reduce({ $^a +^ $^b })
#= produce
([\+] @ints).tail
#= max
@ints.max
#= max by key
@ints.max(-*)
#= reverse
@ints.reverse.Array.head
#= kv
my $total = 0;
for @ints.kv -> $index, $value { $total += $value - $index }
$total
#= pairs
@ints.pairs.grep(*.value %% 2).elems
#= flat
(@ints, (1 .. $n)).flat.sum
#= join
@ints.join(',').chars
#= copy
my @copy = @ints;
@copy.elems
#= push and shift
my @queue;
@queue.push($_) for ^$n;
my $total = 0;
$total += @queue.shift while @queue;
$total
#= unshift and pop
my @stack;
@stack.unshift($_) for ^$n;
my $total = 0;
$total += @stack.pop while @stack;
$total
#= slice
@ints[^$n].sum
#= xx
my @zeros = 0 xx $n;
@zeros.elems
#= pick
@ints.pick(*).sum
#= eqv
@ints eqv @ints.clone
#= any
so @ints.any < 0
#= native array
my int @native;
@native[$_] = $_ for ^$n;
@native.sum
#= shaped array
my @grid[$n div 5 + 1; 5];
@grid[$_ div 5; $_ % 5] = $_ for ^$n;
@grid[0; 4]
