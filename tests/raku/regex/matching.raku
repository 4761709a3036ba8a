# Each line is a subject, a regex, and what they give.
sub show($match) { say $match.gist.subst("\n", ' |', :g) }
show 'hello world' ~~ /o \s w/;
show 'abc123def' ~~ /(\d+) (\w)/;
show 'aaab' ~~ /a+ ab/;
show 'aaab' ~~ /:r a+ ab/;
show 'aaab' ~~ /a+: ab/;
show '<a><b>' ~~ /'<' .*? '>'/;
show '<a><b>' ~~ /'<' .* '>'/;
show 'abab' ~~ /[ab]+ ab/;
show 'abab' ~~ /(ab)+?/;
show 'a,b,c,' ~~ /(\w)+ % ','/;
show 'a,b,c,' ~~ /(\w)+ %% ','/;
show 'aaaaa' ~~ /a ** 2..3/;
show 'aaaaa' ~~ /a **? 2..3/;
show 'aaaaa' ~~ /a ** {1 + 3}/;
show 'ababab' ~~ /[ab] ** 2/;
show 'foobar' ~~ /fo | foo | foobar | f/;
show 'foobar' ~~ /fo || foo/;
show 'foobaz' ~~ /[fo | foo | foob] baz/;
show 'foobaz' ~~ /:r [fo | foo | foob] baz/;
show 'abc' ~~ /<[a..c]>+ & .*c/;
show 'key: value' ~~ /$<key>=\w+ ': ' $<value>=(\w (\w+))/;
show 'ab' ~~ /(a) | (b) (c)/;
show 'b' ~~ /(a)? (b)/;
show 'abcabc' ~~ /(abc) $0/;
show 'xyzzy' ~~ /$<l>=(.) $<l>/;
show 'price: 42 EUR' ~~ /'price: ' <( \d+ )> ' EUR'/;
show 'foobar' ~~ /foo <?before bar>/;
show 'foobar foobaz' ~~ /foo <!before bar> .../;
show 'xab yab' ~~ /<?after y> ab/;
show '12ab' ~~ /<?after \d+> <alpha>+/;
show 'ab' ~~ /<!after a> ./;
show "one\ntwo\n" ~~ /^^ t \N* $$/;
show 'cat concat' ~~ /<!ww> cat >> .* << \w+/;
show 'HeLLo' ~~ /:i hello/;
show 'résumé' ~~ /:m resume/;
show 'ÀÉ' ~~ /:i <[à..é]>+/;
show 'a  b' ~~ /:s a b/;
show 'αβγ123' ~~ /<:Greek>+ <:Nd> <:!L>/;
show 'hello' ~~ /<[a..z] - [aeiou]>+ % <-[b..d f..h l]>/;
show 'a_1-' ~~ /<+alpha +digit>+/;
show "e\x[301]x\x[301]" ~~ /^ . . $/;
show "a\r\nb" ~~ /a \n b/ ?? 'one newline' !! 'no';
show '(a(b))' ~~ /'(' [<-[()]> | <~~>]* ')'/;
show '[x]' ~~ /'[' ~ ']' (\w)/;
show 'bar' ~~ /< foo bar baz >/;
show 'no' ~~ /yes/;

my $text = 'a.c';
my @words = <a ab abc>;
my $digits = /\d+/;
show 'abc a.c' ~~ /$text/;
show 'abc a.c' ~~ /<$text>/;
show 'abcd' ~~ /@words/;
show 'abcd' ~~ /@words cd/;
show 'abcd' ~~ /|| @words/;
show 'x123' ~~ /x $digits 3/;
show 'x123' ~~ /<n=$digits>/;
show 'aab' ~~ /(a+) <{ 'b' x 1 }>/;
show '15 25' ~~ /(\d+) <?{ $0 > 20 }>/;
show 'abc' ~~ /:my $seen = ''; [(.) { $seen ~= $0.tail }]+ { make $seen.flip }/;
say $/.made;
my regex pair { (\w+) '=' (\w+) }
show 'a=bc' ~~ /<pair> c/;
show 'a=b' ~~ /<&pair>/;
say (try 'x' ~~ /<{ '{ say 1 }' }>/) // $! ~~ X::SecurityPolicy::Eval;

'2024-05-06' ~~ /(\d+) '-' $<month>=\d+ '-' (\d+)/;
say "$0 $1 $<month> {$/.from} {$/.to} {$/.list.elems} {$/.hash.keys} {$/.caps.map(*.key)} {$/.chunks.elems}";
say +$0 + 1, ' ', $/.prematch.raku, ' ', $<nothing>.raku, ' ', $0.raku;
given 'topic' { say so /top/; say ~$/ if /p./; when /x/ { say 'x' }; when /(o)/ { say "when $0" } }
say <apple berry cherry>.grep(/rr/), <apple berry>.grep({ /^a/ }), <a1 b>.first(/\d/);
say ('x' x 100_000 ~~ /^ [x | y]* $/).chars;
show '11' ~~ /(\d) ($0)/;
show 'abc' ~~ /a ~ (c) (b)/;
my token short { ab }
my token long { <short> b }
show 'abb' ~~ /<short> | <long>/;
