# Subs used before their declaration, packages, constants, enumerations and pseudo-packages.
class Early { method run { helper() ~ first() } }
say Early.run, ' ', later(1);
sub helper { 'helper' }
sub first { ' first' }
sub later($n) { { return inner($n); sub inner($m) { "inner $m" } } }
sub inner($m) { 'outer' }
module Outer {
    our $count = 3;
    our sub twice($n) { 2 * $n }
    our constant LIMIT = 9;
    class Inner { method name { $?CLASS.^name } }
    sub hidden is export { 'imported' }
}
import Outer;
$Outer::count++;
say $Outer::count, ' ', Outer::twice(4), ' ', Outer::LIMIT, ' ', Outer::Inner.name, ' ', Outer::<$count>, ' ', hidden;
class Deep::Leaf { }
class Deep { }
say Deep::Leaf.^name, ' ', ::('Deep::Leaf').^name;
class Later { ... }
class User { has Later $.later = Later.new }
class Later { }
say User.new.later.^name;
constant @primes = 2, 3, 5;
constant $half = 1 / 2;
enum Colour <Red Green>;
enum Size (Small => 10, 'Medium');
subset Even of Int where * %% 2;
say @primes[1], ' ', $half, ' ', Colour::Green, ' ', +Medium, ' ', Colour(0), ' ', 4 ~~ Even, ' ', 3 ~~ Even;
my $x = 'outer';
{ my $x = 'inner'; say OUTER::<$x>, ' ', MY::<$x>, ' ', $OUTER::x, ' ', ::('$x') }
say Bool::True, ' ', Order::Less, ' ', Int:D.^name, ' ', Array[Int].^name, ' ', $?LINE;
