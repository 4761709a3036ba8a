# Each idiom is warmed up on the values that have a fast path, and then given the others.
enum Colour <Red Green Blue>;
enum Size <Small Medium Large>;
sub name($_) { when Green { 'green' }; when 2 { 'two' }; when 'a' | 'b' { 'letter' }; when Str { 'text' }; 'other' }
sub warm(&code, *@values) { code(@values[$_ % @values]) for ^60 }
warm &name, Green, Blue, 0;
say (Medium, 1, 1.0, 2e0, Large, Red).map(&name);

sub is-small($n) { $n == 1 | 2 ?? 'y' !! 'n' }
sub is-small-in-bulk(Mu $n) { $n == any(1, 2) ?? 'y' !! 'n' }
warm &is-small, 1, 3;
say is-small('2'), is-small(2.5), is-small-in-bulk(all(1, 2)), is-small-in-bulk(none(1));

sub square(Mu $n) { $n ** 2 }
warm &square, 3, 1.5e0;
say square(2 ** 40), ' ', square(1/3), ' ', square('4');

my @grid = [1, 2], [3, 4];
sub cell($row, $column) { @grid[$row; $column] }
sub mark($row, $column) { @grid[$row; $column]++ }
warm { cell($_, 1) + mark(0, $_) }, 0, 1;
mark(2, 1);
say cell(5, 5).raku, cell('1', 0), @grid;

sub swap(($a, $b)) { $b, $a }
warm { swap(($_, 1)) }, 1, 2;
say swap([1, 2]), swap((1, 2).Seq), (try swap((1, 2, 3))) // ' too many', (try swap((1, (a => 2)))) // ' named';

my int @natives = 0 xx 4;
my Int @typed = 0 xx 4;
sub put-in($value) { @natives[1] = $value; @typed[1] = $value }
warm &put-in, 1, 2;
say (try put-in('x')) // 'refused', ' ', put-in(True), ' ', @natives;

multi infix:<+>(Colour $a, Colour $b) { 'mixed' }
sub add($a, $b) { $a + $b }
warm { add($_, 1) }, 1, 2e0;
say add(Red, Blue), ' ', add(1/2, 1), ' ', add(1, 2);

my @stack;
sub push-and-pop($value) { @stack.push($value); @stack.pop }
warm &push-and-pop, 1, 'a';
say push-and-pop(Nil).raku, push-and-pop(slip(1, 2)), @stack;
sub same($a, $b) { $a eq $b }
warm { same($_, 'ab') }, 'ab', 'ac', '';
say same('é', "e\x[301]"), same('ā', "\x01"), same(1, '1'), same('āb'.substr(1), 'b');
