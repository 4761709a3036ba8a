# Declared operators, their precedence and their scope.
sub postfix:<!>($n) { [*] 1..$n }
sub prefix:<√>($n) { $n.sqrt }
sub infix:<plus>($a, $b) { $a + $b }
sub infix:<times>($a, $b) is tighter(&infix:<plus>) { $a * $b }
sub infix:<to>($a, $b) is equiv(&infix:<**>) is assoc<right> { "($a $b)" }
sub infix:«<+>»($a, $b) is looser(&infix:<+>) { "$a|$b" }
sub circumfix:<⌊ ⌋>($n) { $n.floor }
sub term:<answer> { 42 }
say 5!, ' ', √16, ' ', 1 plus 2 times 3, ' ', 1 to 2 to 3, ' ', 1 + 1 <+> 2 + 2, ' ', ⌊2.5⌋, ' ', answer + 1;
my $x = 1;
$x plus= 2;
say $x, ' ', ([plus] 1..3), ' ', (1, 2 Zplus 3, 4), ' ', 3! != 5;
{
    sub infix:<+>($a, $b) { 'shadowed' }
    say 1 + 2;
}
say 1 + 2;
