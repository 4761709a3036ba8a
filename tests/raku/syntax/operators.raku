# Precedence, associativity and the operators that are syntax.
say 1 + 2 * 3, ' ', -2 ** 2, ' ', 2 ** 3 ** 2, ' ', 2 ** -1, ' ', 10 - 2 - 3, ' ', 1 ~ 2 + 3, ' ', 'a' x 2 ~ 'b';
say 1 < 2 < 3, ' ', 1 < 3 < 2, ' ', 1 == 1 != 2, ' ', 6 × 2 ÷ 4 − 1, ' ', 1 ≤ 2, ' ', 1 !== 2, ' ', 4 !%% 3;
say 0 || 2 && 3, ' ', Int // 4, ' ', 0 ?? 1 !! 0 ?? 2 !! 3, ' ', (not 1 == 2), ' ', (0 or 5 and 6);
say (1 ^^ 0), ' ', (1 ^^ 2), ' ', (0 ^^ 0 ^^ 3), ' ', (0 xor 0);
say (5 andthen $_ + 1), ' ', (Int andthen 1).raku, ' ', (Int orelse .^name), ' ', (3 orelse 4), ' ', (Int notandthen 2);
say (5 andthen .succ andthen * * 2);
my ($a, $b) = 1, 2;
($a, $b) = $b, $a;
say "$a $b";
my $item = (my $other = 3, 4);
say $item, ' ', $other;
$a += 2; $a **= 2; $a min= 10; $a ~= '!'; $b ||= 5; $b &&= 6;
my $c; $c //= 7; $c .= succ; $c.=succ;
say "$a $b $c";
say 5 ~~ Int, ' ', 5 !~~ Str, ' ', 5 ~~ $_ + 0, ' ', 'a' ~~ .uc;
say -1 .abs, ' ', ^3 .list;
my $n = 0;
say ($n++ xx 3), ' ', ('a' xx 2);
(1, 2, 3) ==> map({ $_ * 2 }) ==> my @doubled;
say @doubled;
for 1..6 { print $_ if 2 ff 4 }
for 1..6 { print $_ if 2 ^ff^ 5 }
say '';
my $kept = 1;
{ temp $kept = 2; print $kept }
say $kept;
say $++ for ^2;
