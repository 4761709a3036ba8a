# Ints of every size.
my $big = 2 ** 100;
say $big + 1, ' ', -$big, ' ', $big * $big, ' ', $big - $big + 3 === 3;
say $big div 7, ' ', -$big div 7, ' ', $big % 7, ' ', -$big % 7, ' ', $big % -7, ' ', 7 mod -3;
say $big +& ($big - 1), ' ', -$big +| 5, ' ', $big +^ -1, ' ', +^5, ' ', $big +> 98, ' ', -1 +> 200, ' ', 3 +< 70, ' ', 8 +< -2;
say $big gcd 6 ** 20, ' ', 4 lcm 6, ' ', 0 lcm 5, ' ', -4 gcd 6, ' ', $big %% 4, ' ', 7.5 %% 2.5;
say 3 ** 39, ' ', 3 ** 40, ' ', (-2) ** 63, ' ', (-1) ** $big, ' ', 0 ** 0, ' ', 2 ** -2, ' ', (2 ** -70).^name;
say (2 ** 53 + 1).Num, ' ', (2 ** 64 + 2 ** 11 + 1).Num.Int, ' ', (10 ** 400).Num, ' ', 1e20.Int;
say (^30).grep(*.is-prime), ' ', (2 ** 89 - 1).is-prime, ' ', 7.0.is-prime, ' ', (-7).is-prime;
say expmod(4, 13, 497), ' ', 3.expmod(-1, 7), ' ', 12.lsb, ' ', 12.msb, ' ', (-128).msb, ' ', 0.lsb;
say 255.base(16), ' ', (-5).base(2), ' ', $big.base(36), ' ', 'ff'.parse-base(16), ' ', '-1.1'.parse-base(2);
say 3725.polymod(60, 60), ' ', 120.polymod(10 xx *);
say (try 1 div 0) // $!.message;
say (try 1 %% 0) // $!.message;
say (try 2 ** 2 ** 40) // $!.^name;
say [+](), ' ', [*](), ' ', [+&](), ' ', [-](3), ' ', [<](), ' ', [min](), ' ', (try [/]()) // $!.message;
