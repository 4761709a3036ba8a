# Breaking strings up, and trimming them.
say 'a,b,,c'.split(',').raku;
say 'a,b,,c,'.split(',', :skip-empty).raku;
say 'a,b,c'.split(',', 2).raku;
say 'abc'.split('').raku, ''.split(',').raku, ''.split('').raku;
say 'a,b;;c'.split([',', ';', ';;'], :v).raku;
say 'a,b;c'.split([',', ';'], :kv).raku;
say split(' ', 'x y').raku;
say 'abcde'.comb.raku, 'abcde'.comb(2).raku, 'aXbX'.comb('X').raku, 'abcde'.comb(2, 2).raku, 123.comb.raku;
say " one\ttwo\n three ".words.raku, 'a b c'.words(2).raku;
say "a\nb\r\n\nc\n".lines.raku, "a\nb".lines(:!chomp).raku, ''.lines.raku;
say (" a b \n".trim, ' a '.trim-leading, ' a '.trim-trailing, "a\r\n".chomp, "a\n\n".chomp, 'abc'.chop, 'abc'.chop(5)).raku;
say 'hELLO wORLD'.tc, ' ', 'hELLO wORLD'.tclc, ' ', "don't sTOP-now 4u".wordcase;
say 'A'.ord, ' ', ''.ord, ' ', 97.chr, ' ', 'hi'.ords, ' ', (104, 105).chrs;
say "\$a \@b \{c} \"q\" \\ \t \0 \x[1] é".raku;
say <az Zz a9 099 img09.png a! zz ω>.map({ .Str.succ });
say <b0 Ba 10>.map({ .Str.pred }), ' ', (try 'a'.pred) // $!.message;
say 'abcde'.comb(2).elems, ' ', 'abcde'.comb(1, 2).elems, ' ', ''.comb.elems, ' ', '  '.words.elems, ' ', 'ab'.comb('x').elems;
