my @operands = (1, 2), SetHash.new(2, 3), bag(2, 2, 2, 4), (2 => 0.5, 1 => 3).Mix;
for &infix:<(|)>, &infix:<(&)>, &infix:<(-)>, &infix:<(^)>, &infix:<(+)>, &infix:<(.)> -> &op {
    say op(), op(set(1));
    say @operands.map(-> $right { op($_, $right) }) for @operands[0, 2, 3];
}
say (2, 2) ⊎ (2,), (2, 2) ∩ bag(2, 2, 2), SetHash.new(1) ∪ set(2), set(2) ∪ SetHash.new(1), SetHash.new(1) ⊎ 1;
say set(1, 2) ⊖ set(1, 3) ⊖ set(1), bag(1 xx 5) ⊖ bag(1) ⊖ bag(1, 1), [∩] (1, 2, 3), (2, 3), (3, 4);
say 1 ∈ (1, 2), 1 ∈ <1 2>, 1.0 ∈ 1..3, 2 ∈ 1..3, 'a' ∈ {a => 0}, 'a' ∈ {a => 1}, 1 ∉ set(1), (1, 2) ∋ 2, 1 ∈ 1;
say (1, 1) ⊆ (1,), (1, 1) ⊆ bag(1), (1,) ⊂ (1, 2), (1,) ⊂ (1,), (1, 2) ⊃ (1,), set(1) ≡ bag(1), (a => -1).Mix ⊂ mix();
say (1,) ~~ set(1), bag(1, 1) ~~ set(1), (1, 1) ~~ bag(1), so (1 | 5) ∈ (1, 2);
my $growing;
$growing ∪= $_ for 1, 2;
say $growing;
