# Optimisation puzzles: a knapsack by table, coin change by memoised recursion, and a tour by permutations.
# Size: the capacity of the knapsack.
my $capacity = +(@*ARGS[0] // 4000);

my @items = (1..45).map: -> $i { %( name => "item$i", weight => 20 + $i * 37 % 190, value => 10 + $i * 53 % 140 ) };

sub knapsack(@items, Int $capacity) {
    my @best = [0 xx $capacity + 1],;
    for @items.kv -> $i, %item {
        my @row = @best[$i].list;
        for %item<weight> .. $capacity -> $room {
            @row[$room] max= @best[$i][$room - %item<weight>] + %item<value>;
        }
        @best.push: @row;
    }
    my $room = $capacity;
    my @taken = gather for (^@items).reverse -> $i {
        next if @best[$i + 1][$room] == @best[$i][$room];
        take @items[$i]<name>;
        $room -= @items[$i]<weight>;
    }
    @best[*-1][*-1], @taken
}

sub ways(Int $amount, *@coins) {
    my %memo;
    sub count($left, $kind) {
        return 1 if $left == 0;
        return 0 if $left < 0 or $kind > @coins.end;
        %memo{"$left|$kind"} //= count($left - @coins[$kind], $kind) + count($left, $kind + 1)
    }
    count($amount, 0)
}

sub shortest-tour(@towns) {
    my &distance = -> $a, $b { abs($a.re - $b.re) + abs($a.im - $b.im) };
    my ($home, @rest) = @towns;
    @rest.permutations.map({ ($home, |$_, $home).rotor(2 => -1).map({ distance(|$_) }).sum }).min
}

sub longest-rising(@numbers) {
    my @tails;
    for @numbers -> $number {
        my ($low, $high) = 0, +@tails;
        while $low < $high {
            my $middle = ($low + $high) div 2;
            @tails[$middle] < $number ?? ($low = $middle + 1) !! ($high = $middle);
        }
        @tails[$low] = $number;
    }
    +@tails
}

my ($value, $taken) = knapsack(@items, $capacity);
say "knapsack: $value with {+$taken} items";
say 'change: ', ways($capacity, 200, 100, 50, 20, 10, 5, 2, 1);
say 'tour: ', shortest-tour((^8).map({ Complex.new($_ * 17 % 23, $_ * $_ % 19) }));
say 'rising: ', longest-rising((^($capacity * 4)).map({ $_ * 7919 % 10007 }));
