# Objects that machine code never allocates must exist, with their latest contents, when it deoptimises.
class Point {
    has $.x is rw;
    has $.y;
    has num $.weight is rw;
    method plus(Point $other) { Point.new(x => $!x + $other.x, y => $!y + $other.y) }
}
sub divide($a, $b) { $a div $b, $a % $b }

sub walk($step, $is-odd) {
    my $point = Point.new(x => $step, y => 1).plus(Point.new(x => 2, y => $step));
    my $same = $point;
    $point.x += 5 if $is-odd;
    $point.weight = 1.5e0;
    my $pair = $point => divide($step + 0, 7);
    my $count = 0;
    my &bump = -> $by { $count += $by };
    bump($_) for 1..3;
    my $total = $point.x * $step + $count;
    $step ~~ Int && $step < 1000 ?? $total !! ($total, $same === $pair.key, $same.x, $same.weight, $pair.value, bump(1))
}
say sum (^200).map: { walk($_, $_ % 2) };
say walk(2 ** 61, True);
say walk(5000, False);

my ($quotients, $rests) = 0, 0;
for flat ^300, 2 ** 70 -> $n {
    my ($quotient, $rest) = divide($n, 7);
    $quotients += $quotient;
    $rests += $rest;
}
say "$quotients $rests";
