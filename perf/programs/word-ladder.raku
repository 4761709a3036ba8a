# Word games: anagram groups, a trie of nested hashes, and ladders found by breadth-first search.
# Size: number of words.
my $n = +(@*ARGS[0] // 5000);

my $seed = 23;
sub pick-below($limit) { $seed = $seed * 16807 % 2147483647; $seed % $limit }
my @words = (^$n).map({ (<a e i o l n r s t d>[pick-below(10)] xx 4 + pick-below(2)).join }).unique;

my %anagrams = @words.classify(*.comb.sort.join);
my $largest = %anagrams.sort({ -.value.elems, .key }).first;
say "anagrams: {%anagrams.elems} groups, largest {$largest.key} with {$largest.value.elems}";

my %trie;
for @words -> $word {
    my $node = %trie;
    $node = $node{$_} //= {} for $word.comb;
    $node<end> = True;
}

sub completions(%node, Str $prefix) {
    flat ($prefix if %node<end>), %node.keys.grep(* ne 'end').sort.map({ completions(%node{$_}, $prefix ~ $_) })
}
say 'under "st": ', completions(%trie<s><t>, 'st').elems;
say 'all sorted: ', completions(%trie, '').List eqv @words.sort.List;

my %by-pattern;
sub patterns(Str $word) { (^$word.chars).map: { $word.substr(0, $_) ~ '?' ~ $word.substr($_ + 1) } }
for @words -> $word { %by-pattern{$_}.push: $word for patterns($word) }

sub ladder(Str $from, Str $to) {
    my %came-from = $from => Nil;
    my @queue = $from;
    while @queue {
        my $word = @queue.shift;
        if $word eq $to {
            return ($to, { %came-from{$_} } ...^ !*.defined).reverse;
        }
        for patterns($word).map({ |%by-pattern{$_} }) -> $next {
            next if %came-from{$next}:exists;
            %came-from{$next} = $word;
            @queue.push: $next;
        }
    }
    Empty
}

my @short = @words.grep(*.chars == 4);
say 'ladders: ', (^6).map({ ladder(@short[$_], @short[* - 1 - $_]).elems }).join(' ');
