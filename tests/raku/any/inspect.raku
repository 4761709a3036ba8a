use experimental :pack;

my $shown = '';
{
    my $*ERR = class { method print(*@parts) { $shown ~= @parts.join } };
    my $count = 1;
    my @names = <a b>;
    dd $count, @names, 'text';
}
print $shown;

sub inner { die 'deep' }
sub outer { inner }
try outer;
say $!.backtrace.grep({ .is-routine && !.is-setting }).map({ .subname ~ ':' ~ .line });

sub refuse { fail 'no' }
say refuse.exception.gist, ' ', quietly { Rat.Numeric.raku }, ' ', (1|2) ~ (3|4);

say pack('A3 n V', 'ab', 258, 1), Blob.new(1..7).unpack('C n N');
say Encoding::Registry.find('Latin-1').name, Encoding::Registry.find('ascii').encoder(:replacement).encode-chars('é');
say IO::Path::Win32.new('C:/a\b.txt').parts.raku, IO::Spec::Win32.canonpath('c:/a/./b/'), IO::Spec::Cygwin.catdir('a', 'b\c');
say $*RAKU.version, $*KERNEL.name, $*DISTRO.is-win, $*SPEC.catfile('a', '.', 'b'), $*EXECUTABLE.x;
