# Sorting, and finding equal values.
my @ints = (^$n).map({ $_ * 7919 % 1_000_003 });
my @words = @ints.map({ 'w' ~ $_ % 50_000 });

#= sort Ints
@ints.sort[$n div 2]
#= sort Strs
@words.sort[$n div 2]
#= sort by key
@ints.sort(-*)[$n div 2]
#= sort by comparison
@ints.sort({ $^b <=> $^a })[$n div 2]
#= sort by two keys
@ints.sort({ $_ % 10, $_ })[$n div 2]
#= unique Ints
@ints.unique.elems
#= unique Strs
@words.unique.elems
#= squish
@ints.squish.elems
#= classify
@ints.classify(* % 100).elems
