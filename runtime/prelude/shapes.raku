# The classes of the Shapes module.

# What `shape-of` gives. Two are equal under ==, eq, eqv and === exactly when they describe one shape.
class Shapes::Shape {
    has Int $.id;
    has Mu $.type;
    has Pair @.slots;
    has Str @.in-object;
    has Str @.expander;
    has Bool $.is-dictionary;
    has Bool $.is-sealed;
    has Bool $.is-frozen;

    method keys(--> List) { @!slots.map({ $_.key }).List }
    method Numeric(--> Int) { $!id }
    method WHICH(--> ValueObjAt) { ValueObjAt.new("Shapes::Shape|$!id") }
    method Str(--> Str) { self.gist }
    method gist(--> Str) {
        my Str $layout = $!is-dictionary ?? 'dictionary' !! '{' ~ @!in-object.join(', ') ~ '}';
        $layout ~= ' expander {' ~ @!expander.join(', ') ~ '}' if @!expander;
        my Str $integrity = $!is-frozen ?? 'frozen ' !! $!is-sealed ?? 'sealed ' !! '';
        $integrity ~ $!type.^name ~ " #$!id $layout"
    }
}

class X::Shapes::Sealed is Exception {
    has Mu $.key;
    has Str $.action;
    method message(--> Str) { "Cannot $!action key '" ~ $!key.gist ~ "' in a sealed hash" }
}

class X::Shapes::Frozen is X::Shapes::Sealed {
    method message(--> Str) { 'Cannot ' ~ self.action ~ " key '" ~ self.key.gist ~ "' in a frozen hash" }
}
