# Parameters of every kind, and placeholders.
sub optional($a, $b = $a + 1, $c?) { "$a $b {$c // '-'}" }
say optional(1), ', ', optional(1, 5, 6);
sub named(:$a = 1, :b($long), :c(:$see), :$must!) { "$a {$long // '-'} {$see // '-'} $must" }
say named(:must), ', ', named(a => 2, :b<x>, :c(3), :!must), ', ', named(:4see :must);
sub slurpy($first, *@rest, *%named) { "$first @rest[] {%named.sort}" }
say slurpy(1, (2, 3), 4, :k);
sub kept(**@all) { @all.elems }
sub single(+@all) { @all.elems }
sub captured(|c) { c.raku }
say kept((1, 2), 3), single((1, 2, 3)), ' ', captured(1, :a);
sub unpack([$head, *@tail], (:$key, :$value)) { "$head @tail[] $key $value" }
say unpack([1, 2, 3], (k => 'v'));
multi literal(0) { 'zero' }
multi literal(-1) { 'minus' }
multi literal('a') { 'letter' }
multi literal(Int $n where $n > 9) { 'big' }
multi literal($ where { .defined }) { 'other' }
say (0, -1, 'a', 10, 5).map(&literal);
sub same(::T $a, T $b) { T.^name }
say same(1, 2), ' ', (try same(1, 'x')) // 'differs';
sub coerced(Int() $n, Str(Int) $s --> Str) { ($n + 1) ~ $s.^name }
say coerced('4', 5);
sub constant-result(--> 42) { }
say constant-result;
say { $^b ~ $^a ~ $b }('x', 'y'), ' ', sub { @_.elems }(1, 2, 3), ' ', { $:n + 1 }(:n(2));
my ($p, ($q, $r)) := 1, (2, 3);
my ($s, $, @t) = 1..5;
my \raw = 6;
say "$p $q $r $s @t[] {raw}";
say (sub ($n) { $n ?? $n * &?ROUTINE($n - 1) !! 1 })(4);
