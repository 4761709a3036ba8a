my @grid[2;3] = (1, 2, 3), (4, 5);
say @grid;
say @grid.raku, ' ', @grid.elems, ' ', @grid.shape, ' ', @grid[1;1], ' ', @grid[1;2]:exists, ' ', @grid[7;0]:exists;
@grid[1;2] = 6;
@grid[0;0]++;
$_ *= 2 for @grid;
say @grid.sum, ' ', @grid.join(','), ' ', @grid.keys.tail, ' ', @grid.pairs.head, ' ', @grid.List, ' ', @grid.Array;
my @copy := @grid.clone;
@grid = (0, 0, 0), (1, 1, 1);
say @copy.AT-POS(1, 2), ' ', @grid.flat, ' ', @grid.EXISTS-POS(1, 3);

my Int @row[3];
@row[1] = 5;
say @row, ' ', @row.raku, ' ', @row.map(*.defined);
for { @row[3] }, { @row[3] = 1 }, { @row.push(1) }, { @row = 1, 2, 3, 4 }, { @row[0] = 'a' }, { @grid[0;3] }, { @grid[0] = 1 },
    { @grid = 1, 2 }, { @grid.reverse }, { my @other[3;2] = @grid }, { my @none[0] } {
    try .();
    say $!.^name, ': ', $!.message.lines.head.substr(0, 30);
}

my int @native = 3, 1, 1;
@native[5] = 9;
say @native, ' ', @native.raku, ' ', @native.of.^name, ' ', @native ~~ Array, ' ', @native[99];
say @native.sort, @native.reverse, @native.unique, @native[1..2], @native.map(* + 1), @native »+» 1, @native.splice(1, 4);
my uint8 @bytes = 255, 256;
@bytes[0]++;
my str @texts;
@texts[1] = 'b';
say @bytes, @texts.raku;
for { @native.push('a') }, { @native[0]:delete }, { (my int @).pop } {
    try .();
    say $!.^name.substr(0, 9);
}
