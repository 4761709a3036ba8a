# Each mistake is a typed exception.
use MONKEY-SEE-NO-EVAL;
my @sources = '$nope', 'nope()', 'Nope.new', '1 1', '(1', 'if 1', '1..2..3', 'self', '"\y"', 'sub f { }; sub f { }',
    'class A { }; class A { }', 'class B is Nope { }', 'class C { method m { $!x } }', 'class D { ... }',
    'class E { method m { }; method m { } }', 'unless 1 { } else { }', 'if 1 { } else if 2 { }', 'my Int:D $x',
    'sub f($a?, $b) { }', 'augment class Int { }', 'sub f is nope { }', 'has $.x', 'my \x', '1 := 2', 'use Nope',
    'CATCH { }; CATCH { }';
for @sources -> $source {
    try EVAL $source;
    say $source.trim, ' -> ', $!.^name.split('+')[0];
}
try EVAL "1;\n2;\n\$nope";
say $!.line, ' ', $! ~~ X::Comp;
