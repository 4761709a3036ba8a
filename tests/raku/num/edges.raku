say (^100_000).grep(*.is-prime).elems, ' ', (3215031751, 3825123056546413051, 2 ** 61 - 1).map(*.is-prime);
say (1/6 + 1/3).nude, (1/6 - 1/6).nude, (2/3 * 3/2).nude, (2/3 / -4).nude, (2 ** 61 / 3 + 2 ** 61 / 5).nude;
say (2 ** 40 / 3 * (2 ** 40 / 7)).nude, (1 / 2 ** 63 + 1/3).^name, (FatRat.new(1, 6) + 1/10).nude, (1/0 + 1).nude;
say 2 ** 61 / 3 < 2 ** 61 / 3 + 1/7, -1/3 <=> -1/4, 48 gcd -180, 2 ** 61 gcd 2 ** 20 * 3;
say ('12', '-1.50', '.5', '1e2', '2*10**3', ':16«ff»').map({ (+$_).raku }), ('5.', '-', '1.2.3').map({ (+$_).defined });
say 1e15, ' ', 999999999999999e0, ' ', 1e-4, ' ', 9e-5, ' ', -0e0, ' ', 0.5.atanh;
say Int.Range, ' ', UInt.Range, ' ', int8.Range, ' ', uint16.Range, ' ', (1/8).base(10, *), ' ', (1.256-3.875i).round(0.1);
say 100.polymod(7, 7), 1234.polymod(10 xx *), 12.5.polymod(5), (1..3) + 1, (1..3) * 2;
say 'x'.IO.Int.defined, ('x' ~~ /x/).Rat.defined, '12'.IO.Int;
