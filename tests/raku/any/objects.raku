# What every object can do.
class Base { has $.id = 1; has $!hidden = 2; method greet { 'base' } }
class Item is Base { has $.name is rw; has @.tags; method greet { 'item' } }
role Named { has $.label = 'punned' }
class Outer::Inner { }
my $item = Item.new(name => 'pen', tags => <a b>);
say $item;
say $item.raku;
say Item, Outer::Inner, ' ', Outer::Inner.raku, ' ', Outer::Inner.new, ' ', Named.new.label;
say $item.defined, ' ', Item.defined, ' ', $item.so, ' ', Item.not, ' ', $item.Str.starts-with('Item<');
say $item.isa(Base), ' ', $item.isa('Item'), ' ', $item.does(Named), ' ', $item.can('greet').elems, ' ', $item.can('nope');
my $alias := $item.name;
my $copy = $item.clone(tags => ['c']);
$alias = 'ink';
say $item.name, $item.tags, ' ', $copy.name, $copy.tags;
say Item.bless(name => 'x').name, ' ', Item.CREATE.id.raku, ' ', (try Item.new(1)) // $!.message;
say Nil, ' ', Nil.anything(1).raku, ' ', Nil.new.raku, ' ', Nil.defined;

class Label is Str { has $.colour }
class Count is Int { method twice { self * 2 } }
my $label = Label.new(value => 'text', colour => 'red');
say $label.uc, ' ', $label.colour, ' ', $label.^name, ' ', "<$label>", ' ', Count.new(21).twice;
class Money { has $.cents; method Numeric { $!cents / 100 }; method Str { "\$" ~ self.Numeric } }
say Money.new(cents => 250) + 1, ' ', ~Money.new(cents => 5);
class Degrees does Real { has $.value; method Bridge { $!value.Num } }
say Degrees.new(value => 2.5) * 2, ' ', Degrees.new(value => 2.5).floor;

my Int $typed is default(4) = 1;
say $typed.VAR.^name, ' ', $typed.VAR.name, ' ', $typed.VAR.of, ' ', $typed.VAR.default, ' ', $typed.VAR.dynamic;
class Quiet { method Stringy { 'stringy' }; method Str { 'str' } }
say 'a ' ~ Quiet.new, " {Quiet.new} ", ~Quiet.new, ' ', (Quiet.new,).join;
