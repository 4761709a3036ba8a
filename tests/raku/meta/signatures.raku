sub f(Int $a, Str:D $b = "x", :$d = 3, :e(:$f)!, *@r, *%h --> Int) { }
say &f.signature;
say &f.signature.params.map({ .name ~ .prefix ~ .suffix ~ .named_names }).raku;
say :(1, "a", Int $x where 1 | 2, @a [$p], &c:(Int $n), Int() $k, |c).raku;
say &f.signature.params[1].default.(), {;}.signature, sub { @_, %_ }.signature;

say \(2) ~~ :($ where * > 1), \(0) ~~ :($ where * > 1), 42 ~~ :(Int), (1, 'a') ~~ :(Int, Str);
say :(Int $a) ~~ :(Any $b), :(Any $a) ~~ :(Int $b), :($a, $b) ~~ :(*@all), :(:$a) ~~ :();
multi size($n where * < 10) { die 'not run' }
multi size($n) { }
say &size.cando(\(5)).elems, &size.cando(\(50)).elems;

sub apply(&code:(Int --> Str)) { code 1 }
say apply(sub (Int $n --> Str) { "got $n" }), ' ', (try apply(sub (Str $s) { })) // 'refused';
sub triple(@a[3]) { 'three' }
say triple(my @shaped[3]), ' ', (try triple(my @other[2])) // 'refused';
sub nested(Pair (:key($name), :value(($first, *@rest)))) { "$name $first @rest[]" }
say nested('k' => (1, 2, 3));

sub rows(**@rows) { @rows.raku }
say rows(1, 2; 3);
class Greeter { method hello($who = 'all') { "hello $who" } }
my $greeter = Greeter.new;
say hello($greeter: 'you');
say (hello Greeter: 'me');

my ($a, $b) = 1, 2;
:($a, $b) := ($b, 'bound');
say "$a $b";
my (Int $small where 1..4) = 3;
say "$small ", (try $small = 9) // 'too big';
my $whole;
($whole) = 4, 5;
say $whole;
if 1, 2 -> *@both { say @both }
(my $copy = 'text') ~~ s/t/n/;
say $copy;
