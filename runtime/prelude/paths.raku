# The parts of IO::Path that programs seldom name.

class IO::Path::Unix is IO::Path {
    method new(|arguments) { callwith(|arguments, SPEC => IO::Spec::Unix) }
}

class IO::Path::Parts does Positional does Associative does Iterable {
    has Str $.volume;
    has Str $.dirname;
    has Str $.basename;

    method new($volume, $dirname, $basename) { self.bless(:$volume, :$dirname, :$basename) }
    method list(--> List) { (:$!volume, :$!dirname, :$!basename) }
    method iterator { self.list.iterator }
    method AT-POS($index) { self.list[$index] }
    method AT-KEY($key) { self.list.first(*.key eq $key).value }
    method raku(--> Str) { self.^name ~ '.new(' ~ self.list.map(*.value.raku).join(',') ~ ')' }
}

# The path of a standard handle.
class IO::Special does IO {
    has Str $.what;

    method new(Str:D $what) { self.bless(:$what) }
    method WHICH(--> ValueObjAt) { ValueObjAt.new("IO::Special|$!what") }
    multi method Str(IO::Special:D: --> Str) { $!what }
    method raku(--> Str) { self.defined ?? "IO::Special.new($!what.raku())" !! 'IO::Special' }
    method IO { self }
    method open(|options) { IO::Handle.new(path => self).open(|options) }
    method e(--> True) { }
    method d(--> False) { }
    method f(--> False) { }
    method l(--> False) { }
    method x(--> False) { }
    method s(--> 0) { }
    method r(--> Bool) { $!what eq '<STDIN>' }
    method w(--> Bool) { $!what ne '<STDIN>' }
    method modified(--> Instant) { Instant }
    method accessed(--> Instant) { Instant }
    method changed(--> Instant) { Instant }
    method mode(--> Nil) { }
}

sub indir($path, &code, :$d = True, :$r, :$w, :$x) {
    my $directory = $*CWD.IO.chdir($path, :$d, :$r, :$w, :$x);
    return $directory if $directory ~~ Failure;
    {
        my $*CWD = $directory;
        code()
    }
}

sub TEST-IN-DIRECTORY($directory, $name, Mu $test) {
    my $*CWD = $directory;
    so $test.ACCEPTS($name)
}
