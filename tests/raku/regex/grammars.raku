grammar Arithmetic {
    rule TOP { ^ <sum> $ }
    rule sum { <product>+ % $<op>=<[+-]> }
    rule product { <.ws> <term>+ % '*' }
    proto rule term {*}
    rule term:sym<number> { <.ws> (\d+) }
    rule term:sym<group> { <.ws> '(' ~ ')' <sum> }
    rule term:sym<pi> { <.ws> <sym> }
    rule term:sym<name> { <.ws> <ident> }
}
class Evaluate {
    has %.names;
    method TOP($/) { make $<sum>.made }
    method sum($/) { make [+] $<product>».made Z* (1, |$<op>.map({ $_ eq '+' ?? 1 !! -1 })) }
    method product($/) { make [*] $<term>».made }
    method term:sym<number>($/) { make +$0 }
    method term:sym<group>($/) { make $<sum>.made }
    method term:sym<pi>($/) { make 3 }
    method term:sym<name>($/) { make %!names{$<ident>} }
}
my $actions = Evaluate.new(names => { pie => 100 });
say Arithmetic.parse($_, :$actions).made for '1 + 2 * 3', '(1+2) * (5 - pi)', 'pie - pi';
say Arithmetic.parse('1 +');
say Arithmetic.parse('2*x', :rule<product>);
say Arithmetic.subparse('12 )', :rule<term>).to, ' ', so Arithmetic.subparse(')', :rule<term>);

role Spaced { token gap { ' '+ } }
grammar Words does Spaced {
    token TOP { <word>+ % <.gap> }
    token word { <alpha>+ }
}
grammar Numbers is Words { token word { \d+ } }
say Words.parse('ab c')<word>».Str, Numbers.parse('1 23')<word>».Str, Numbers.parse('ab'), $/.raku;

grammar Indented {
    token TOP { :my $*depth = 0; <block(0)> }
    token block($indent) { [' ' ** {$indent} <line> \n <block($indent + 1)>?]+ }
    token line { \w+ { $*depth++ } <.check> }
    method check { $*depth < 4 ?? self !! die "too many lines at {self.pos}" }
}
say Indented.parse("a\n b\nc\n")<block><line>».Str;
say (try Indented.parse("a\nb\nc\nd\n")) // $!.message;

grammar Backtracking {
    regex TOP { <first> <second> }
    regex first { \w+ { make .chars given $/ } }
    token second { \d ** 2 }
}
say Backtracking.parse('ab123').&{ ~.<first>, .<first>.made };
grammar Outer { token TOP { '<' <Words::word> '>' } }
say ~Outer.parse('<abc>');
grammar Nested { token TOP { '(' <TOP>? ')' } }
say Nested.parse('(' x 5000 ~ ')' x 5000).chars;
