# Shortest paths over a weighted grid with a binary heap, then a breadth-first flood of the same map.
# Size: the side of the grid.
my $size = +(@*ARGS[0] // 110);

class Heap {
    has @!items;

    method elems { @!items.elems }

    method push(Pair $item) {
        @!items.push: $item;
        my $at = @!items.end;
        while $at > 0 {
            my $parent = ($at - 1) div 2;
            last if @!items[$parent].key <= @!items[$at].key;
            @!items[$parent, $at] = @!items[$at, $parent];
            $at = $parent;
        }
    }

    method pop {
        my $top  = @!items[0];
        my $last = @!items.pop;
        return $top unless @!items;
        @!items[0] = $last;
        my $at = 0;
        loop {
            my $smallest = $at;
            for 2 * $at + 1, 2 * $at + 2 -> $child {
                $smallest = $child if $child < @!items && @!items[$child].key < @!items[$smallest].key;
            }
            last if $smallest == $at;
            @!items[$smallest, $at] .= reverse;
            $at = $smallest;
        }
        $top
    }
}

my @risk = (^$size).map(-> $y { [(^$size).map(-> $x { ($x * 7 + $y * 13 + $x * $y) % 9 + 1 })] });

sub neighbours($x, $y) {
    gather for (0, 1), (1, 0), (0, -1), (-1, 0) -> ($dx, $dy) {
        my ($nx, $ny) = $x + $dx, $y + $dy;
        take ($nx, $ny) if 0 <= $nx < $size && 0 <= $ny < $size;
    }
}

my %best = '0;0' => 0;
my $queue = Heap.new;
$queue.push(0 => (0, 0));
while $queue.elems {
    my (:key($cost), :value($place)) := $queue.pop;
    my ($x, $y) = @$place;
    next if $cost > %best{"$x;$y"};
    for neighbours($x, $y) -> ($nx, $ny) {
        my $total = $cost + @risk[$ny][$nx];
        if $total < (%best{"$nx;$ny"} // Inf) {
            %best{"$nx;$ny"} = $total;
            $queue.push($total => ($nx, $ny));
        }
    }
}
say "lowest risk: ", %best{"{$size - 1};{$size - 1}"};

my @steps;
@steps[0][0] = 0;
my @frontier = [0, 0],;
while @frontier.shift -> [$x, $y] {
    for neighbours($x, $y) -> [$nx, $ny] {
        next if @steps[$ny][$nx].defined or @risk[$ny][$nx] == 9;
        @steps[$ny][$nx] = @steps[$y][$x] + 1;
        @frontier.push: [$nx, $ny];
    }
    last unless @frontier;
}
say "farthest: ", @steps.map({ .grep(*.defined).max }).max;
