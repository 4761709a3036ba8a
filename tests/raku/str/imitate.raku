sub fault(&code) { code(); CATCH { default { return .^name } }; 'lived' }

say 'raku'.samecase('Aa'), 'zoo'.samemark('ŏô'), 'a b  c'.samespace("x\ty").raku;
say "\ta\n  b\n\nc".indent(8).raku, "\t a\n\t\tb".indent(*).raku, "\ta".indent(-1).raku;
say 'hello'.trans(/l+/ => { $/.chars }, 'h' => 'J'), 'abc'.trans('abc' => '12'), 'abc'.trans('abc' => '12', 'x' => 'y');
say 'a1b;c'.split([';', /\d/], :v).map(*.Str), 'a b'.lines(:count), fault({ 'abc'.rindex('a', -1).sink });
say 'ΑΣ ΣΑ'.lc, 'ÿµß'.uc, "ﬀ\x[323]".uc.ords, ('αβ' x 40 ~ 'γδεζη').index('βγδεζ'), 'abc'.index('βb'.substr(1));
say 'a'.uniprop('Script'), 'a'.uniprop('Block'), '('.uniprop('Bidi_Mirroring_Glyph'), '9'.unimatch('Nd'), 'α'.unimatch('Latin');
say uniparse('LINE FEED, NBSP').ords, 0xE000.uniname, fault({ uniparse('NO SUCH THING').sink });
say <é Z e a>.collate, 'a' unicmp 'B';
say "a{1|2}", sprintf('%3s|%-3s|', 'é', '日'), fault({ sprintf '%d', 'x' }), (-12, 0, 345).join('é☺'), (1, "\x[301]").join.chars;
