# Strings that grow from a shared prefix never see each other's additions.
my $base = 'x' x 150;
$base ~= 'y' for ^50;
my $left = $base ~ 'L';
my $right = $base ~ 'R';
my $wide = $left ~ '€';
$left ~= 'l';
$base ~= 'B';
say .chars, ' ', .substr(*-3) for $base, $left, $right, $wide;
my $tail = $base.substr(50);
my $longer = $tail ~ '1';
$base ~= '2';
say $longer.substr(*-2), ' ', $base.substr(*-2), ' ', $tail.substr(*-2);
$base ~= $base;
say $base.chars;
my $long = '';
$long ~= "$_," for ^5000;
say $long.chars, ' ', $long.substr(*-10);
say 1 ~ 2.5 ~ 1e0 ~ True, ' ', 'ab' x 0, '|', 'ab' x -1, '|', 'ab' x 2.9, ' ', [~]();
say 'ab' ~| 'b', ' ', 'ab' ~& 'c', ' ', 'A' ~^ ' ';

my $nested = 'é';
my @kept;
for ^400 { $nested = '(' ~ $nested ~ ')'; @kept.push('<' ~ $nested) if $_ %% 100 }
say $nested.chars, ' ', $nested.substr(398, 5), ' ', @kept.map({ .substr(0, 2) ~ .chars });
my $lines = '';
for ^300 { $lines ~= "ab\r"; $lines ~= "\n" }
say $lines.chars, ' ', $lines.codes, ' ', $lines.lines.elems;
