for (
    'my @a; @a[-1]', 'my $a; ${$a}', '"a" . "b"', 'foreach (1) { }', 'do { } while 1', 'for (1; 2; 3) { }', 'rand(3)',
    '1 !+ 2', '1 ?? 2 :: 3', '1 min 2 max 3', '1 ?? 2, 3 !! 4',
    'sub f(Int $n) { }; f("a")', 'sub f($a) { }; f()', 'my Int $x = 1.5', 'sub f(Int $n = "a") { }',
    'sub f(:$a, :a($b)) { }', 'sub f(Nothing $n) { }', 'sub f($a) { $^b }', 'sub f(Int *@a) { }',
    'my $x; { $x; my $x }', 'role R { our $x }', 'my class C { method m { self!absent } }', 'sub f;',
    'sub infix:<=>($a, $b) { }', 'sub circumfix:<x>($a) { }', 'my int $n := 1', 'my class D { has Int $.n = "a" }',
    'my enum E <a>; E.new', 'my role A { multi method m { } }; my role B { multi method m { } }; my class C does A does B { }',
) -> $source {
    try $source.EVAL;
    say $source, ' → ', $!.^name.split('+')[0];
}
try 'my $counter; $countr'.EVAL;
say $!.suggestions;
