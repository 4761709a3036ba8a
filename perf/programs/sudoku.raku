# A backtracking Sudoku solver, and the eight queens, as puzzle solvers are usually written.
# Size: number of rounds.
my $rounds = +(@*ARGS[0] // 2);

my @puzzles = <
    530070000600195000098000060800060003400803001700020006060000280000419005000080079
    200080300060070084030500209000105408000000000402706000301007040720040060004010003
    000000907000420180000705026100904000050000040000507009920108000034059000507000000
>;

my @peers = (^81).map: -> $cell {
    my ($row, $column) = $cell div 9, $cell % 9;
    [ (^81).grep: {
        $_ != $cell and ($_ div 9 == $row or $_ % 9 == $column
            or ($_ div 27 == $row div 3 and $_ % 9 div 3 == $column div 3))
    } ]
};

sub candidates(@board, $cell) {
    my %used = @board[@peers[$cell].list] X=> True;
    (1..9).grep({ !%used{$_} }).List
}

sub solve(@board) {
    my @empty = @board.grep(0, :k);
    return True unless @empty;
    my $cell = @empty.min({ candidates(@board, $_).elems });
    for candidates(@board, $cell) -> $digit {
        @board[$cell] = $digit;
        return True if solve(@board);
    }
    @board[$cell] = 0;
    False
}

sub is-valid(@board) {
    so all @board.rotor(9).map({ .unique.elems == 9 }), |([Z] @board.rotor(9)).map(*.sum == 45)
}

sub queens(Int $size, @placed = ()) {
    return 1 if @placed == $size;
    my $row = @placed.elems;
    sum (^$size).map: -> $column {
        my $is-safe = not @placed.kv.map(-> $r, $c { $c == $column || abs($c - $column) == $row - $r }).any;
        $is-safe ?? queens($size, (|@placed, $column)) !! 0
    }
}

my @summary;
for ^$rounds {
    @summary = @puzzles.map: -> $puzzle {
        my @board = $puzzle.comb».Int;
        solve(@board) or die "no solution for $puzzle";
        @board[^9].join ~ (is-valid(@board) ?? ' ok' !! ' wrong')
    };
    @summary.push: "queens: {queens(7)}";
}
.say for @summary;
