# flat keeps a variable's container, and reads it when the iteration gets there.
my $late = 1;
for flat 7..8, $late -> $each { say $each; $late += 10 }

my ($left, $right) = 1, 2;
$_++ for flat $left, $right;
say "$left $right";

my $item = (1, 2);
say (flat $item, (3, (4, 5))).elems;
my @copy = flat $left, 5;
$left = 100;
say @copy;
