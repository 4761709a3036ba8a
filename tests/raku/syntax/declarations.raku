class Versioned:ver<1.2>:auth<local:me> {
    my $.instances = 0;
    has @.fixed is List;
    has %.seen is SetHash;
    has @.grid[2;2];
    has $.id is required('it is a key');
    method kind { $.^name }
    method text handles <uc flip> { 'abc' }
    method !secret { 'hidden' }
    method reveal($name) { self!"$name"() }
}
my $v = Versioned.new(:id(1), fixed => (1, 2));
Versioned.instances++;
say Versioned.^ver, Versioned.^auth, Versioned.instances, $v.fixed.^name, $v.seen.^name, $v.grid.shape;
say $v.kind, $v.uc, $v.flip, $v.reveal('secret');
say (try Versioned.new) // $!.why;

class Open is rw { has $.a; has $.b is readonly }
say Open.^attributes».rw;
class Base { method who { 'base' } }
class Heir is Base { method who { 'heir' } }
say Heir.*who, Heir.*nothing, Heir.new.Base::who, WHAT(Heir.new);

role Shape { method sides { 0 } }
role Shape[Int $n] { method sides { $n } }
role Shape[Str $name] { method sides { $name } }
say Shape.sides, Shape[3].sides, Shape['many'].sides, Shape[3].new ~~ Shape;
role Holder[::T] { has T $.one; method type { T } }
role Stack[::T] does Holder[T] { }
class Ints does Stack[Int] { }
say Ints.type, Ints ~~ Holder[Int], Ints.new(one => 1).one;
role Counted { has $.count = 1 }
class Doubler does Counted { method twice { 2 * $!count } }
say Doubler.new.twice;

constant plus = '⊕';
sub infix:[plus]($a, $b) { "$a+$b" }
sub postfix:<k>($n) { 1000 * $n }
my \term:<½π> = 1.57;
say 1 ⊕ 2, ' ', 3k, ' ', ½π, ' ', &infix:<R->(1, 5), &prefix:<[*]>(2, 3), 5.:<->, (** + 1)(1, 2);
my $size:unit<cm> = 4;
say $size:unit<cm>, :16[1, 15], :2('101'), ٤2, 2\i;
my atomicint $hits = 0;
$hits⚛++;
$hits ⚛+= 2;
say ⚛$hits;

my @log;
multi trait_mod:<is>(Routine $r, :$logged!) { $r.wrap: sub (|c) { @log.push: $r.name; callsame } }
multi trait_mod:<is>(Parameter $p, :$unit!) { $p does role { method unit { 'metres' } } }
sub walk($distance is unit) is logged { $distance }
say walk(2), @log, &walk.signature.params[0].unit;
{
    use experimental :cached;
    my $runs = 0;
    sub slow($n) is cached { ++$runs; $n }
    say slow(1), slow(1), slow(2), $runs;
}
{
    no strict;
    $undeclared = 3;
    say $undeclared;
}
PROCESS::<$ANSWER> = 42;
say $*ANSWER;
say .HOW.^name for Heir, Shape, Shape[3], Order, UInt, Int:D, Int(), (module Space { });
say Doubler.^roles.map(*.^name), Heir.^parents(:all);

enum Step (up => (0, 1), down => (0, -1));
enum Turn (left => 0+1i);
say up.value, down[1], left * 2, Step((0, -1));
my &counter = sub { state $n = 10; $n++ };
counter;
say &counter.clone.(), counter;
my (\first, \second, $third) = (key => 1), (2, 3);
my (\only) = 4, 5;
say first.key, second.elems, $third, only;
role Based[::T] is T { }
say Based[Heir].new.who;
my $original = 1;
module Aliases { our $alias := $original; our @fixed := 1, 2; $alias++; say @fixed }
say $original, $Aliases::alias, @Aliases::fixed;
class Opened { has $.fixed is readonly; has $.free; also is rw }
say (try Opened.new.free = 1), (try Opened.new.fixed = 2) // 'readonly';
try { no fatal; my $number = +'a'; $number.so; say 'lenient'; try { my $again = +'a'; say 'not reached' } }
{ use fatal; { no fatal; my $number = +'a'; $number.so; say 'lenient inside fatal' } }
