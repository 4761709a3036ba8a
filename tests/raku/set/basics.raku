say set(1, 2, 2), bag(<a a b>), (a => 1.5, b => -1).Mix, SetHash.new, ∅;
say (set(), SetHash.new, bag(), BagHash.new, set(1), bag('a', 'a'), (a => 1.5).MixHash).map(*.raku).join(' ');
say Set.new((1, 2), 3), set((1, 2), 3), [[1, 2], 3].Set, Set.new((a => 0)), (a => 0, b => 2).Set, {a => 1, b => 0}.Set;
say (a => 1.7, b => -1, c => '2').Bag, (a => 1, a => -1).Mix, (a => 0.5, b => 2.5).Mix.Bag, (a => -1).Mix.Set;
say set(1, 1.0, 1e0, '1', <1>, True).elems, set(1/2, 0.5, 2**70, 2**70, (1 => 2), (1 => 2)).elems;
say set(set(1, 2), set(2, 1), bag(1, 2)).elems, ' ', set([1], [1]).elems, ' ', set(1, 2) === set(2, 1);
say bag(1, 1, 2).total, +bag(1, 1), (a => 1.5).Mix.Int, ?set(), set(1).of, bag(1).default, set(1){1}, bag(1){2};
say bag(1, 1, 2).kxxv.sort, bag(1, 1, 2).maxpairs, set(1).antipairs, bag(1, 1).kv, bag(1, 1).invert, bag(1, 1).Str;
say bag(1, 1).hash.raku, ' ', bag('a').fmt('%s=%d'), ' ', set('a').fmt('<%s>');

my $seen = SetHash.new;
say $seen{$_}++ for 1, 1;
$seen.set((2, 3));
$seen.unset(1);
$seen{3} = False;
say $seen, $seen{2}:delete, $seen{2}:exists;

my %counts is BagHash = <a b a>;
%counts<c> += 3;
%counts<b>--;
$_++ for %counts.values;
.value *= 2 for %counts.pairs;
%counts.add('z');
say %counts, %counts.Bag, %counts.clone.grab(*).sort.join, %counts.total;
for %counts.kv -> $key, $weight is rw { $weight = 0 if $key ne 'z' }
say %counts, %counts.grabpairs, %counts;
say bag(1, 1, 2).pick(*).sort, set(5).roll(2), (a => 1, b => -1).Mix.roll(2), set().pick, bag(7, 7).pickpairs(*);

my @pairs = set(1);
my %from = set('a');
say @pairs, %from, (set(1), 2).flat;

for { set(1){1} = 0 }, { set(1){1}:delete }, { bag(1).grab }, { (1 .. *).Set }, { (a => Inf).Mix }, { (a => 'x').Bag } {
    try .();
    say $!.^name;
}
