# Rat, FatRat, Num and Complex, and how each prints.
say (1/3, 2/3, 1/300000, 22/7, 1/1024, -1/3, 1/2 ** 40, 123456789/1000003, 4/2).join(' ');
say (1/3, 1/1024, 0.5, 2.0, 1/0, 0/0, -2/0).map(*.raku).join(' ');
say 0.1 + 0.2 == 0.3, ' ', 1/3 < 0.34, ' ', (1/6 + 1/3).nude, ' ', 7.5 % 2, ' ', -7.5 % 2, ' ', (2/3) ** -2, ' ', (1.5 ** 200).^name;
say FatRat.new(1, 3), ' ', (FatRat.new(1, 2) ** 70).^name, ' ', FatRat.new(1, 2 ** 70), ' ', 0.5.FatRat.raku;
say (1e15, 1e14, 1e-5, 1e-4, 1.5e300, 1e0/3, 123456789012345678e0, -0e0, 5e-324, Inf, NaN).join(' ');
say (1e15, 1e0, -Inf, 1.5e-7).map(*.raku).join(' ');
say (2.5, -2.5, 2.5e0, -0.2).map({ (.floor, .ceiling, .round, .truncate, .sign, .abs).join(',') });
say 2.567.round(0.01), ' ', 1234.round(100), ' ', Inf.floor, ' ', 3.7e0.Rat.raku, ' ', pi.Rat.raku, ' ', pi.Rat(0.01).raku;
say 4e0.narrow.^name, ' ', (4/2).narrow.^name, ' ', 0.5.base(2), ' ', (1/3).base(10), ' ', 1.5.base(10, 3);
say sqrt(16), ' ', sqrt(-1), ' ', exp(1), ' ', log(100, 10), ' ', 1000.log10, ' ', 8.log2, ' ', sin(0), ' ', atan2(1, 1), ' ', 4 ** 0.5;
my $z = 1 + 2i;
say $z, ' ', $z.raku, ' ', $z * $z, ' ', $z / (3 + 4i), ' ', $z ** 2, ' ', -$z, ' ', $z.conj, ' ', (3 + 4i).abs, ' ', $z.reals;
say (-1 + 0i).sqrt, ' ', Complex.new(NaN, Inf), ' ', $z == 1 + 2i, ' ', (2 + 0i).Int, ' ', (try $z < 2) // $!.^name;
say 0.1e0 + 0.2e0 =~= 0.3, ' ', 1 =~= 1.1, ' ', 1 <=> 2.5, ' ', (1 <=> NaN).raku;
say (try (1/0).Str) // $!.message;
say (try 1e0 / 0) // $!.message;
say (try Inf.Int) // $!.message;
say so(0/0), ' ', '-0'.Num, ' ', 0.1e0.base(2), ' ', (1/10).base(2), ' ', (1/7).base(2);
