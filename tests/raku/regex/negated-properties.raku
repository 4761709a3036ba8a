# The ! of a property turns the sign of its term.
my $text = "aB1 ";
say $text.comb(/<:!Ll + :!Nd>/).raku;
say $text.comb(/<:!Ll + :Nd>/).raku;
say $text.comb(/<:Ll + :!Nd>/).raku;
say $text.comb(/<:!Ll - :!Nd>/).raku;
say $text.comb(/<:!Ll - :Nd>/).raku;
say $text.comb(/<:L - :!Ll>/).raku;
say $text.comb(/<-:Ll + :!Nd>/).raku;
say $text.comb(/<[a] + :!L>/).raku;
say $text.comb(/<:!Ll + [a]>/).raku;
say $text.comb(/<-:!Ll>/).raku;
say $text.comb(/<+:!Ll>/).raku;
