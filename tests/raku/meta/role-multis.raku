# A role's multi method ranks as a method of the class that does the role.
class Parent {
    multi method defined-only(::?CLASS:D:) { 'parent' }
    multi method plain() { 'parent' }
    multi method named-class(Parent:D:) { 'parent' }
    multi method own-class() { 'parent' }
    multi method by-argument(Any) { 'parent' }
    multi method deferring() { 'parent' }
    multi method Str(::?CLASS:D:) { 'parent' }
}
role Overrides {
    multi method defined-only(::?CLASS:D:) { 'role' }
    multi method plain() { 'role' }
    multi method named-class() { 'role' }
    multi method own-class(::?CLASS:) { 'role' }
    multi method by-argument(Int) { 'role' }
    multi method deferring() { 'role, then ' ~ callsame }
    multi method Str(::?CLASS:D:) { 'role' }
}
class Composed is Parent does Overrides { }
class Child is Composed { multi method plain(Int) { 'child' } }
for Parent.new but Overrides, Composed.new, Child.new {
    say (.defined-only, .plain, .named-class, .own-class, .by-argument(1), .by-argument('a'), .deferring, ~$_).join('|');
}

role Narrow { multi method pick-one(Int) { 'Int from the role' } }
class Wide does Narrow { multi method pick-one(Any) { 'Any from the class' } }
say Wide.new.pick-one($_) for 1, 'a';

role Shown { multi method gist(::?CLASS:D:) { 'shown' } }
say $_ but Shown for 5, 'x', [1];

# A parameter of a captured type ranks as that type.
role Typed[$label, ::T] {
    multi method kind(T $) { $label }
    multi method kind(Cool $) { 'Cool' }
    multi method kind($) { 'Any' }
    multi method definite(T:D $) { $label }
    multi method definite($) { 'Any' }
    multi method same(::?CLASS $) { 'own class' }
    multi method same(Parent $) { 'parent' }
}
class Ints is Parent does Typed['Int', Int] { }
class Dates is Parent does Typed['Date', Date] { }
for Ints, Dates -> $class {
    say (1, 'a', Date.new(2000, 1, 1)).map({ $class.kind($_) });
    say (1, Int, Date.new(2000, 1, 1)).map({ $class.definite($_) });
    say (Ints, Dates).map({ $class.same($_) });
}
