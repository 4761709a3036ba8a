# Evaluating arithmetic with a grammar of rules and protos, and an actions class.
# Size: number of expressions.
my $n = +(@*ARGS[0] // 1200);

grammar Expression {
    rule TOP     { ^ <sum> $ }
    rule sum     { <product> [ <add> <product> ]* }
    rule product { <factor> [ '*' <factor> ]* }
    token add    { '+' | '-' }

    proto rule factor {*}
    rule factor:sym<number>   { <digits> }
    rule factor:sym<call>     { <ident> '(' <sum> ',' <sum> ')' }
    rule factor:sym<variable> { <ident> }
    rule factor:sym<group>    { '(' ~ ')' <sum> }
    token digits { \d+ }
}

class Evaluator {
    has %.variables;

    method TOP($/) { make $<sum>.made }
    method sum($/) {
        my $value = $<product>[0].made;
        for $<add>.kv -> $i, $sign { $value += $<product>[$i + 1].made * ($sign eq '+' ?? 1 !! -1) }
        make $value % 10007;
    }
    method product($/)              { make ([*] $<factor>».made) % 10007 }
    method factor:sym<number>($/)   { make +$<digits> }
    method factor:sym<variable>($/) { make %!variables{$<ident>} }
    method factor:sym<call>($/)     { make $<ident> eq 'min' ?? $<sum>».made.min !! $<sum>».made.max }
    method factor:sym<group>($/)    { make $<sum>.made }
}

my $state = 17;
sub below($limit) { $state = $state * 48271 % 2147483647; $state % $limit }
sub generate($depth) {
    return below(2) ?? below(1000) !! <width height depth>[below(3)] unless $depth;
    my ($left, $right) = generate($depth - 1), generate(below($depth));
    ("$left + $right", "$left - $right", "$left * $right", "( $left + $right )", "min($left, $right)", "max($left, $right)")[below(6)]
}

my $actions = Evaluator.new(variables => { width => 12, height => 7, depth => 3 });
say 'checksum: ', sum (^$n).map: { Expression.parse(~generate(5), :$actions).made };
