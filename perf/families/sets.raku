# Sets and Bags.
my @ints = (^$n).map({ $_ * 7919 % ($n + 3) });
my ($left, $right) = @ints.Set, @ints.map(* + $n div 2).Set;

#= Set
@ints.Set.elems
#= Bag
@ints.map(* % 1000).Bag.values.max
#= union
($left ∪ $right).elems
#= intersection
($left ∩ $right).elems
#= difference
($left ∖ $right).elems
#= symmetric difference
($left ⊖ $right).elems
#= addition
($left ⊎ $right).total
#= subset
@ints ⊆ $left
#= element
@ints.grep(* ∈ $right).elems
#= SetHash
my $seen = SetHash.new;
$seen{$_} = True for @ints;
$seen.elems
#= BagHash
my %counts is BagHash;
%counts{$_ % 1000}++ for @ints;
%counts.elems
