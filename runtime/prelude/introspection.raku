# Objects that describe parts of a program.

class Metamodel::Archetypes {
    has Int ($.nominal, $.nominalizable, $.inheritable, $.inheritalizable, $.augmentable, $.composable);
    has Int ($.composalizable, $.parametric, $.coercive, $.definite);
    method generic(--> Int) { 0 }
}

# What a trait on a variable is given.
class Variable {
    has Str $.name;
    has Str $.scope;
    has Mu $.var is rw;
}

class Label {
    has Str $.name;
    has Str $.file;
    has Int $.line;
    method Str(--> Str) { "$!name $!file:$!line" }
    method gist(--> Str) { "Label<$!name>(at $!file:$!line)" }
    method next() { LOOP_CONTROL('next', $!name) }
    method last() { LOOP_CONTROL('last', $!name) }
    method redo() { LOOP_CONTROL('redo', $!name) }
}
