# Hashes with string, integer and object keys.
my @words = (^$n).map({ 'w' ~ $_ * 7919 % 1_000_003 });
my %known = @words Z=> ^$n;

#= count
my %counts;
%counts{$_}++ for @words;
%counts.elems
#= integer keys
my %squares;
%squares{$_} = $_ * $_ for ^$n;
%squares.elems
#= object keys
my %seen{Int};
%seen{$_} = True for ^$n;
%seen.elems
#= exists
@words.grep({ %known{$_}:exists }).elems
#= copy and delete
my %copy = %known;
%copy{$_}:delete for @words;
%copy.elems
#= from pairs
my %made = @words.map({ $_ => 1 });
%made.elems
#= keys
%known.keys.map(*.chars).sum
#= kv
my $total = 0;
for %known.kv -> $key, $value { $total += $value }
$total
#= sort by value
%known.sort(*.value).tail.key
#= invert
%known.invert.Hash.elems
#= slice
%known{@words}.sum
#= push
my %groups;
%groups{$_ % 100}.push($_) for ^$n;
%groups.elems
