say gather { take 1; take 2, 3; take slip(4, 5); take Empty; take $[6] };
my \lazy-numbers = gather for 1..* { take $_ * 2 };
say lazy-numbers[^3], lazy-numbers[5];
my @values = 1, 2, 3;
$_++ for gather { take-rw $_ for @values };
say @values;

sub walk($n) { gather { if $n { .take for walk($n - 1); take $n } } }
say walk(200).sum;
sub depth($n) { $n ?? 1 + depth($n - 1) !! take 0 }
say (gather { take depth(20_000) }).head(2);

# A gather sees the dynamic variables and handlers of whoever asks for the next value.
my $source = (gather { take $*where; { my $*own = 'own'; take $*where; take $*own }; take $*where; die 'late' }).iterator;
for <a b c d> -> $place { my $*where = $place; my $*own = 'outer'; say $source.pull-one, " $*own" }
try $source.pull-one;
say $!.message;
say (gather { take 1; CATCH { default { take .message } }; take 2; die 'inside' }).map(*.Str).head(5);
say (try take 1) // $!.message;

my $total = 0;
$total += (gather { my @held = $_ xx 3; loop { take @held.sum } })[1] for ^3000;
say $total;
my @suspended = (^600).map: -> $n { (gather { my @held = "n$n" xx 2; take 0; take @held.join }).iterator };
.pull-one for @suspended;
say @suspended.map(*.pull-one).map(*.chars).sum;
