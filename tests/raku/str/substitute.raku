# subst, trans and indent with plain strings, and Unicode names.
say 'a-b-c'.subst('-', '+'), ' ', 'a-b-c'.subst('-', '+', :g), ' ', 'a-b'.subst('-'), ' ', 'ab'.subst('x', 'y'), ' ', 121.subst(1, 3, :g);
my $n = 0;
say 'x x x'.subst('x', { ++$n }, :global);
say 'Hello'.trans('a..y' => 'b..z'), ' ', 'Hello'.trans('a..zA..Z' => 'n..za..mN..ZA..M'), ' ', 'abc'.trans('a'..'c' => 1..3);
say 'abcd'.trans('abcd' => 'xy'), ' ', 'abcd'.trans(<a b c d> => <x y>), ' ', 'abcd'.trans('abc' => 'x', :d), ' ', 'abc'.trans('b' => '');
say 'a<b>>'.trans(['<', '>', '>>'] => ['(', ')', ']']), ' ', 'aabbc'.trans('ab' => 'xy', :s), ' ', 'a1b2'.trans('a..z' => '_', :c);
say "a\n\n b\n".indent(2).raku, "  a\n   b".indent(-1).raku, "  a\n   b".indent(*).raku, ' ', 'hello'.samecase('Ab_A');
say 'é'.uniname, ', ', 10.uniname, ', ', 'ab'.uninames, ' ', '½'.unival, ' ', 'a'.unival, ' ', 'SNOWMAN, digit one'.uniparse;
say 'a'.uniprop, ' ', 'λ'.uniprop('Script'), ' ', '1'.uniprop('Alphabetic'), ' ', 'a1'.uniprops;
say (1/7, 19/3, 5/2, -1/6, 2/1).map(*.base-repeating.raku);
