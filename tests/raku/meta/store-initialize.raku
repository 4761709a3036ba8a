# A declaration's assignment, and no other, passes :INITIALIZE.
class Logged {
    method STORE(\values, :$INITIALIZE) { say "{values} {$INITIALIZE.raku}"; self }
}
class Keyed is Logged does Associative { }
class Listed is Logged does Positional { }
my %hash is Keyed = 1, 2;
%hash = 3, 4;
my @array is Listed = 5;
@array = 6, 7;
say (my @value is Listed = 8).^name;
