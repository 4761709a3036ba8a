# Dealing and ranking poker hands, with bags, junctions and smartmatching on lists.
# Size: number of deals.
my $n = +(@*ARGS[0] // 1500);

enum Rank <HighCard OnePair TwoPair Trips Straight Flush FullHouse Quads StraightFlush>;

class Card {
    has Int $.value where 2..14;
    has Str $.suit;
    method Str { (|(2..10), |<J Q K A>)[$!value - 2] ~ $!suit }
}

my @deck = (2..14 X <♠ ♥ ♦ ♣>).map: -> ($value, $suit) { Card.new(:$value, :$suit) };

my $seed = 29;
sub shuffled(@cards is copy) {
    for (1..^@cards).reverse -> $i {
        $seed = $seed * 48271 % 2147483647;
        my $j = $seed % ($i + 1);
        @cards[$i, $j] = @cards[$j, $i];
    }
    @cards
}

sub rank(@hand --> Rank) {
    my @values = @hand».value.sort;
    my $is-flush = [eq] @hand».suit;
    my $is-straight = @values.unique == 5 && @values[4] - @values[0] == 4 || @values eqv [2, 3, 4, 5, 14];
    return StraightFlush if $is-flush && $is-straight;
    given @values.Bag.values.sort.List {
        when (1, 4)       { Quads }
        when (2, 3)       { FullHouse }
        when $is-flush    { Flush }
        when $is-straight { Straight }
        when (1, 1, 3)    { Trips }
        when (1, 2, 2)    { TwoPair }
        when *.elems == 4 { OnePair }
        default           { HighCard }
    }
}

my %seen;
my @wins = 0 xx 4;
my $best;
for ^$n {
    my @hands = shuffled(@deck).rotor(5).head(4);
    my @ranks = @hands.map(&rank);
    %seen{$_}++ for @ranks;
    my $winner = @ranks.pairs.max(*.value.value).key;
    @wins[$winner]++;
    $best = @ranks[$winner] => @hands[$winner] if !$best || @ranks[$winner] > $best.key;
}
for Rank.enums.sort(*.value) { printf "%-14s %d\n", .key, %seen{.key} // 0 }
say "wins: @wins[]";
say "best: {$best.key} {$best.value.join(' ')}";
