# Data munging: comma-separated lines become records, which are grouped, summed, sorted and formatted.
# Size: number of lines.
my $n = +(@*ARGS[0] // 12_000);

my $state = 11;
sub roll-below($limit) { $state = ($state * 48271) % 2147483647; $state % $limit }

my @regions  = <north south east west central>;
my @products = <anvil bolt cable drill easel flask gauge hinge>;
my @lines = 'id,date,region,product,units,price';
for 1..$n -> $id {
    my $date = sprintf '%04d-%02d-%02d', 2020 + roll-below(3), 1 + roll-below(12), 1 + roll-below(28);
    @lines.push: join ',', $id, $date, @regions[roll-below(5)], @products[roll-below(8)], 1 + roll-below(20),
        (100 + roll-below(9900)) / 100;
}

my @columns = @lines.shift.split(',');
my @sales = @lines.map: { %(@columns Z=> .split(',')) };
for @sales -> %sale {
    %sale<total> = %sale<units> * %sale<price>;
    %sale<year month> = %sale<date>.split('-')[0, 1];
}

my %by-region = @sales.classify(*<region>);
for %by-region.sort(*.key) -> (:key($region), :value(@rows)) {
    my $revenue = @rows.map(*<total>).sum;
    my $best    = @rows.max(*<total>);
    printf "%-8s %6d %12.2f  best #%s\n", $region.tc, +@rows, $revenue, $best<id>;
}

my %monthly;
%monthly{.<year>}{.<month>} += .<total> for @sales;
for %monthly.keys.sort -> $year {
    my $peak = %monthly{$year}.pairs.sort({ -.value, .key }).head;
    say "$year: {$peak.key} with {$peak.value.fmt('%.2f')}";
}

my $units = @sales.map({ .<product> => +.<units> }).Bag;
say $units.sort({ $^b.value <=> $^a.value || $^a.key leg $^b.key }).head(3).map({ "{.key}={.value}" }).join(' ');

sub median(*@values) {
    my @sorted = @values.sort;
    @sorted %% 2 ?? (@sorted[* div 2 - 1] + @sorted[* div 2]) / 2 !! @sorted[* div 2]
}
say 'median price: ', median(@sales.map(+*<price>));

my @large = @sales.grep({ .<total> > 1500 && .<region> eq any <north south> });
say "large: {+@large}, days: {@large.map(*<date>).unique.elems}";

my $running = 0;
my @milestones = gather for @sales.sort(*<date>) -> $sale {
    my $before = $running;
    $running += $sale<total>;
    take $sale<date> if floor($running / 1_000_000) > floor($before / 1_000_000);
}
say "milestones: {@milestones.head(3)}";
say 'checksum: ', @sales.map({ .<id> * .<units> % 97 }).sum;
