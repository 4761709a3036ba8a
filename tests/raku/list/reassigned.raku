# A Seq goes on with what its array or hash held before that was assigned to as a whole.
my (@current, @seqs);
for 1 .. 3 -> $n {
    @current.push($n, $n + 1);
    @seqs.push: @current.map(* + 1), @current.reverse, @current.head(1), @current.rotate, (0 X+ @current);
    @current = ();
}
say @seqs;

my @grown = 1, 2;
my $seen = @grown.grep(* > 0);
@grown.push(3);
@grown = 7;
say $seen;

my @shrunk = 1, 2, 3;
my $reversed = @shrunk.reverse;
@shrunk.pop;
say $reversed;

my @lazy = 1 .. *;
@lazy = @lazy.map(* * 2);
say @lazy[^3];

for (a => 1), |(((^40) X=> 1).List,) -> $contents {
    my %table = |$contents;
    my ($keys, $values) = %table.keys, %table.values;
    %table = a => 100;
    say $keys.sort.head, ' ', $values.sum;
}

class Countdown does Iterable { method iterator { (3, 2, 1).iterator } }
say (Countdown.new X 0);

my @original = 1, 2;
my ($copy, $distinct) = @original.Array, @original.unique;
@original[0] = 5;
say @original.splice, $copy, $distinct;

my $counts = <a a>.BagHash;
my @entries = $counts.pairs;
$counts<a>:delete;
say @entries;
my $held = 1; my $pair = a => $held; my $twin = $pair.clone; $held = 2;
say $pair, $twin;
