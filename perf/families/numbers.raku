# The numeric tower, and dates.
my @ints = (1..$n).map(* * 7919 % 1_000_003);
my @nums = @ints.map(* / 7e0);
my @rats = @ints.map(* / 100);
my (@int-texts, @num-texts, @rat-texts);
@int-texts = @ints.map(*.Str);
@num-texts = @ints.map(* ~ '.5e3');
@rat-texts = @rats.map(*.Str);
my $start = Date.new(1999, 12, 31);

#= Int to Str
@ints.map(*.Str).tail
#= Num to Str
@nums.map(*.Str).tail
#= Rat to Str
@rats.map(*.Str).tail
#= Str to Int
@int-texts.map(*.Int).sum
#= Str to Num
@num-texts.map(+*).tail
#= Str to Rat
@rat-texts.map(+*).tail
#= fmt
@nums.map(*.fmt('%.2f')).tail
#= base
@ints.map(*.base(2)).tail
#= parse-base
@int-texts.map(*.parse-base(16)).tail
#= digit sum
@ints.map(*.comb.sum).sum
#= polymod
@ints.map(*.polymod(60, 60).sum).sum
#= is-prime
@ints.grep(*.is-prime).elems
#= gcd
@ints.map(* gcd 360360).sum
#= power
@ints.map(* ** 3).sum
#= expmod
@ints.map(*.expmod(65537, 1_000_000_007)).sum
#= sqrt and log
@ints.map({ .sqrt.floor + .log.Int }).sum
#= Rat sum
my $s = 0; $s += $_ for @rats; $s
#= Rat product
@rats.map(* * 1.075).tail
#= Rat comparison
@rats.grep(* < 4321.5).elems
#= Rat round
@rats.map(*.round(0.1)).tail
#= Num to Rat
@nums.map(*.Rat).tail
#= Complex
my $z = 0i; $z = $z * (0.5+0.5i) + $_ for @ints; $z.abs.round
#= big Int
my $b = 2 ** 200; $b = ($b * $_ + 1) % 10 ** 70 for @ints; $b
#= Date plus days
@ints.map({ ($start + $_).day-of-week }).sum
#= Date.new
(^$n).map({ Date.new(1900 + $_ % 200, 1 + $_ % 12, 13) }).tail
#= Date to Str
@ints.map({ ($start + $_).Str }).tail
#= Date later
(^$n).map({ $start.later(months => $_ % 999) }).tail
#= DateTime
@ints.map({ DateTime.new($_ * 1000).Str }).tail
