# Quoting forms, escapes, interpolation and heredocs.
my $x = 'ex';
my @a = 1, 2, 3;
my %h = k => 'v';
sub f($n) { $n * 2 }
say 'a\'b\\c\n', ' ', q{a{b}c}, ' ', q[[a]b]], ' ', Q[a\n], ' ', ｢a\b｣, ' ', “$x”, ' ', ‘$x’;
say "\x41\x[42,43]\o[104]\c[LATIN SMALL LETTER E]\c70 \$x \{ \\ \"";
say "$x @a @a[] @a[0] @a[*-1] @a[0,1] %h %h<k> %h{'k'} &f &f(2) { $x.uc } $x.uc $x.uc() $x.uc.lc() a@b.c 5%";
say "$x: $x. $x, $x! $x-1 $(1 + 2) @a.join('-') @a.elems()";
say qq/$x/, ' ', q:c/{1 + 1} $x/, ' ', qq:!c/{1} $x/, ' ', q:s/$x @a[]/, ' ', 'a \qq[$x] b';
say <a b  c>.raku, ' ', <a>.raku, ' ', qw/1 b/.raku, ' ', qqw/$x y/.raku;
my $two = 'p q';
say <<a "b c" $two '$x'>>.raku, ' ', «1 $x».raku;
say q:to/ONE/, qq:to/TWO/;
    first
      indented $x
    ONE
  second $x
  {1 + 1}
  TWO
print q:to/END/.uc;
	tab
	END
say 'after';
