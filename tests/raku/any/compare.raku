# cmp, eqv, === and smartmatching.
class Point { has $.x }
class Coin { has $.cents; method WHICH { ValueObjAt.new("Coin|$!cents") } }
say (1 cmp 2, 10 cmp 9, '10' cmp '9', 1 cmp 'a', 1 cmp 1.0, 'z' cmp Inf, -Inf cmp 'a', NaN cmp 1);
say ((1, 2) cmp (1, 3), (1, 2) cmp (1, 2, 0), [10] cmp [9], (a => 2) cmp (a => 1), (1..3) cmp (1..^3), 1i cmp 2i);
say 1 before 2, ' ', 'b' after 'a', ' ', 3 min 2, ' ', 'a' max 'b', ' ', Any min 3, ' ', (1 max 2.5).raku;
say (1 eqv 1, 1 eqv 1.0, [1, [2]] eqv [1, [2]], [1] eqv (1,), { a => 1 } eqv { a => 1 }, { a => 1 } eqv { b => 1 });
say ((a => 1) eqv (a => 1), (1..2) eqv (1..2), Point.new(x => 1) eqv Point.new(x => 1), Any eqv Any, Int eqv Any);
say (1 === 1, 2 ** 70 === 2 ** 70, 0.5 === 1/2, 1 === 1.0, 'a' === 'a', [] === [], Int === Int, (a => 1) === (a => 1));
say Point.new === Point.new, ' ', Coin.new(cents => 5) === Coin.new(cents => 5), ' ', NaN === NaN;
say (1, 1.5, 1e0, 'a', True, 1 + 2i, 1..2, <1>).map(*.WHICH).join(' ');
say (1 ~~ Int, 1 ~~ Str, Int ~~ Cool, 'a' ~~ 'a', 1 ~~ '1', 1.0 ~~ 1, 1 !~~ Str, (1 | 'a') ~~ Str, Nil ~~ Nil);
say so(1 != 1 | 2), ' ', so('a' ne 'b' | 'c');
say [&&](1, 0, 2), ' ', [||](0, '', 3), ' ', [//](Any, 4), ' ', [^^](0, 5, 0), ' ', [^^](1, 2).raku;
say Mu eqv Mu, ' ', [Any] eqv [Mu], ' ', (1 | 2) eqv 1;
my $pattern = /b+/;
say 'abb' ~~ $pattern, 3 ~~ { $_ }, Any === Mu, Mu ~~ 1, (1|2) ~~ 2;
class Label is Str { }
say Label.bless(value => 'a').uc, ' ', 0 min False;
