# The syntax of classes and roles.
class Point {
    method sum { $!x + $.y }
    has Int ($.x, $.y) is rw;
    has @.tags = <a b>;
    has $!secret = $!x * 2;
    method !hidden($n) { $!secret + $n }
    method reveal { self!hidden: 1 }
    method named($me: $n) { $me.x + self.y + $n }
    method rest { %_.keys.sort }
    multi method kind(::?CLASS:U:) { 'type' }
    multi method kind(::?CLASS:D:) { 'instance' }
    method move { $.x += 1; $.y = 0; self }
}
my Point $p .= new(x => 1, y => 2);
say $p.sum, ' ', $p.tags, ' ', $p.reveal, ' ', $p.named(3), ' ', $p.rest(:b, :a), ' ', Point.kind, ' ', $p.kind;
say $p.move.x, ' ', $p.?missing, ' ', $p."sum"(), ' ', $p.Point::sum, ' ', $p.&{ .x };
class Built {
    has $.a;
    has @!b;
    submethod BUILD(:$!a = 5, :@!b) { }
    method b { @!b }
}
say Built.new(b => (1, 2)).b, Built.new.a;
role Greets[$word = 'hello'] { method greet { "$word from {$?CLASS.^name}" } }
class Host does Greets['hi'] { }
class Guest { also does Greets }
say Host.greet, ', ', Guest.greet;
role Box[::T] {
    has T $.content is rw;
    has T @.more;
    method put(T $value --> T) { my T $copy = $value; $!content = $copy }
    method wrong(--> T) { return 1.5 }
}
my $box = Box[Int].new;
say $box.put(3), ' ', (try $box.more.push("x")) // "refused";
say (try $box.content = 'x') // $!.^name, ' ', (try $box.wrong) // $!.^name;
say (class { method anonymous { 'yes' } }).anonymous;
multi trait_mod:<is>(Routine $r, :$noted!) { say "noted {$r.name} $noted" }
sub marked is noted(3) { }
