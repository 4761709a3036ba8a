# Conway's Life on a wrapped grid, and then on an endless board kept in a hash with "x,y" keys.
# Size: number of generations.
my $n = +(@*ARGS[0] // 40);

constant WIDTH  = 48;
constant HEIGHT = 32;

my $seed = 7;
sub coin { $seed = ($seed * 75 + 74) % 65537; $seed % 3 == 0 }

class Grid {
    has @.cells;

    method neighbours($row, $column) {
        my $count = 0;
        for -1, 0, 1 -> $dr {
            for -1, 0, 1 -> $dc {
                next if $dr == 0 && $dc == 0;
                $count++ if @!cells[($row + $dr) % HEIGHT][($column + $dc) % WIDTH];
            }
        }
        $count
    }

    method step {
        my @next = (^HEIGHT).map: -> $row {
            [ (^WIDTH).map: -> $column {
                my $around = self.neighbours($row, $column);
                so $around == 3 || ($around == 2 && @!cells[$row; $column])
            } ]
        };
        Grid.new(cells => @next)
    }

    method population { [+] @!cells.map(*.grep(*.so).elems) }
    method Str { @!cells.map({ .map({ $_ ?? '#' !! '.' }).join }).join("\n") }
}

my $grid = Grid.new(cells => (^HEIGHT).map({ [coin() xx WIDTH] }));
my @populations;
for ^$n {
    $grid .= step;
    @populations.push: $grid.population;
}
say "grid: last {@populations[*-1]}, peak {@populations.max}, total {@populations.sum}";
say $grid.Str.lines[0];

my @directions = ((-1, 0, 1) X (-1, 0, 1)).grep({ .[0] || .[1] });
my %alive = <1,0 2,0 0,1 1,1 1,2>.map(* => True);
for ^($n * 4) {
    my %touching;
    for %alive.keys -> $cell {
        my ($x, $y) = $cell.split(',')».Int;
        for @directions -> ($dx, $dy) {
            %touching{"{($x + $dx) % 64},{($y + $dy) % 64}"}++;
        }
    }
    %alive = %touching.grep({ .value == 3 || (.value == 2 && %alive{.key}) }).map(*.key => True);
}
say "board: {+%alive} cells, first {%alive.keys.sort.head}";
