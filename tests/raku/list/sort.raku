# Long enough to be sorted by radix, and checked against sorting by comparison.
my @ints = (^120).map({ ($_ * 7919 % 251 - 125) * 3 ** ($_ % 30) });
my @nums = |@ints.map(*.Num / 7), Inf, -Inf, 0e0;
my @strs = |@ints.map({ 'a long shared start ' x ($_ % 2) ~ $_ }), '', 'é', "a\0", 'a';
say $_.sort eqv $_.sort(&[cmp]) for @ints, @nums, @strs;
say @ints.sort(* % 7) eqv @ints.sort({ $^a % 7 <=> $^b % 7 }), @ints.sort.head(3), @strs.sort.tail(2);
say (0e0, -0e0, 0e0, -1e0).sort, (3, 1.5, 2e0).sort, <bb a ccc dd>.sort({ -.chars, $_ }), ('я', 'a').sort;
say sort(-*, (1, 2, 3)), (1, 3, 2).max(-*), min(1, 2, :by(-*)), (1, 5, 5).maxpairs, (Any, 2).min;
my @reals = |@ints.map(* / 7), |@ints.map(* + 2**70), 2**70 + 1/3, <3>, <2.5>, 1e300;
my @pairs = @ints.kv.map({ $^value % 3 => -$^index });
my @rows = @ints.map({ ($_ % 2, $_ % 3, ('a' x $_ % 4) xx $_ % 2).flat.List });
say $_.sort eqv $_.sort(&[cmp]) for @reals, @pairs, @pairs.map(*.antipair).List, @strs.map(* => 1).List, @rows;
