# Strings as numbers, allomorphs, and the other things that numify.
for '', ' 1 ', '1_000', '0x1F', ':16<1F.8>', '1/2', '1+2i', '-Inf', '.5', '1e3', '−1', '0b1.1', '٣', '+7', '1.50' {
    say .raku, ' ', (+$_).raku;
}
for 'abc', '12abc', '1.e', '1__0', '0x', '1+2' {
    my $result = +$_;
    say $result.defined, ' ', $result.exception.^name, ' ', $result.exception.pos;
}
say '3' + '4', ' ', '2.9'.Int, ' ', '1e2'.Rat.raku, ' ', '-3'.abs, ' ', [1, 2] * 2, ' ', True + True, ' ', (+True).raku;
say (<1>, <1.5>, <1e0>, val('1/2'), val(' 1'), val('x')).map(*.raku).join(' ');
my $both = <007>;
say $both, ' ', $both + 1, ' ', $both ~~ Int, ' ', $both ~~ Str, ' ', $both.chars, ' ', $both.succ, ' ', so <0>;
say <10> cmp <9>, ' ', $both === 7, ' ', 7 ~~ $both, ' ', '7' ~~ $both, ' ', $both.^mro;
say 3 ~~ UInt, ' ', -3 ~~ UInt, ' ', '5' ~~ 5, ' ', 'five' ~~ 5, ' ', NaN ~~ NaN;
my $start = now;
say $start.^name, ' ', (now - $start).^name, ' ', ($start + 1).^name, ' ', ($start + 1.5) - $start, ' ', time.^name;
say Instant.from-posix(1e9), ' ', Instant.from-posix(1e9).to-posix, ' ', (Duration.new(1.5) * 2).^name;
say Less, ' ', More.raku, ' ', Same.value, ' ', Order::Less, ' ', Bool::True, ' ', True.raku, ' ', False.succ, ' ', True ?^ True;
