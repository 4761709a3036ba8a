# The path rules of Windows, Cygwin and QNX. They are for handling such paths as text; files are always found by Unix's.

class IO::Spec::Win32 is IO::Spec::Unix {
    my sub forward($path --> Str) { $path.Str.trans('\\' => '/') }
    my sub is-slash($text --> Bool) { so $text.ord == '/'.ord | '\\'.ord }

    # A drive or a share, and the rest.
    my sub split-volume(Str $path --> List) {
        my $volume = forward($path).match(/^ [ <[a..zA..Z]> ':' | '//' <-[/]>+ '/' <-[/]>+ ]/);
        $path.substr(0, $volume ?? $volume.to !! 0), $path.substr($volume ?? $volume.to !! 0)
    }

    method dir-sep(--> Str) { '\\' }
    method rootdir(--> Str) { '\\' }
    method devnull(--> Str) { 'nul' }
    method basename($path --> Str) { IO::Spec::Unix.basename(forward($path)) }
    method splitdir($path --> List) { forward($path).split('/').List || ('',) }

    method path(--> Seq) {
        ('.', |(%*ENV<PATH> // %*ENV<Path> // '').split(';', :skip-empty).map(*.trans('"' => ''))).Seq
    }

    method is-absolute($path --> Bool) {
        my ($volume, $rest) = split-volume($path.Str);
        $volume.chars > 2 || is-slash($rest)
    }

    method canonpath($path, :$parent --> Str) {
        my ($volume, $rest) = split-volume(forward($path));
        $rest = IO::Spec::Unix.canonpath($rest, :$parent);
        $rest = '' if $volume.chars > 2 && $rest eq '/';
        (($volume.chars == 2 ?? $volume.uc !! $volume) ~ $rest).trans('/' => '\\')
    }

    method catdir(*@parts --> Str) {
        return '' unless @parts;
        my ($first, @rest) = @parts.map(&forward);
        my $separator = $first.chars == 2 && split-volume($first)[0] ?? '' !! '/';
        my $tail = IO::Spec::Unix.canonpath(@rest.join('/')).subst(/^ '/'/, '');
        self.canonpath(!$first || $tail ?? $first ~ $separator ~ $tail !! $first)
    }
    method catfile(*@parts --> Str) { self.catdir(@parts) }

    method splitpath($path, :$nofile --> List) {
        my ($volume, $rest) = split-volume($path.Str);
        my $file = IO::Spec::Unix.splitpath(forward($rest), :$nofile)[2];
        $volume, $rest.chop($file.chars), $file
    }

    method split($path) {
        my ($volume, $rest) = split-volume($path.Str);
        return IO::Path::Parts.new($volume, '\\', '\\') if $volume.chars > 2 && !$rest;
        my $parts = IO::Spec::Unix.split(forward($rest));
        my $has-directory = forward($rest).starts-with($parts.dirname ~ '/') || $parts.dirname eq '/';
        IO::Path::Parts.new($volume, $has-directory ?? $rest.substr(0, $parts.dirname.chars) !! $parts.dirname,
                            $parts.basename eq '/' ?? '\\' !! $parts.basename)
    }

    method catpath($volume, $directory, $file --> Str) {
        my $is-joined = !$directory || !$file || is-slash($directory.substr(*-1)) || is-slash($file);
        my $is-rooted = $volume.chars <= 2 || !$directory || is-slash($directory) || is-slash($volume.substr(*-1));
        $volume ~ ($is-rooted ?? '' !! self.dir-sep) ~ $directory ~ ($is-joined ?? '' !! self.dir-sep) ~ $file
    }

    method join($volume, $directory, $file --> Str) {
        my $is-root = forward($directory) eq '/' && forward($file) eq '/';
        return $volume.chars > 2 ?? $volume !! $volume ~ $directory if $is-root;
        self.catpath($volume, $directory eq '.' && $file ?? '' !! $directory, $file)
    }

    method rel2abs($path, $base = $*CWD --> Str) {
        my ($volume, $rest) = split-volume($path.Str);
        return self.canonpath($path) if $volume && self.is-absolute($path);
        my $from = self.is-absolute($base) || $base eq $*CWD ?? $base.Str !! self.rel2abs($base);
        self.canonpath(is-slash($rest) ?? split-volume($from)[0] ~ $rest !! self.catdir($from, $rest))
    }

    method abs2rel($path, $base = $*CWD --> Str) {
        my ($target, $from) = ($path, $base).map({ split-volume(forward(self.rel2abs($_))) });
        return self.canonpath($path) if $target[0].fc ne $from[0].fc;
        self.canonpath(IO::Spec::Unix.abs2rel("/$target[1]", "/$from[1]"))
    }
}

class IO::Spec::QNX is IO::Spec::Unix {
    # Two slashes begin the name of a node.
    method canonpath($path, :$parent --> Str) {
        my $node = $path.Str.match(/^ '//' <-[/]>+/);
        return IO::Spec::Unix.canonpath($path, :$parent) unless $node;
        $node ~ IO::Spec::Unix.canonpath($node.postmatch, :$parent).subst(/^ '/' $/, '')
    }
}

# The volumes of Windows with the slashes of Unix.
class IO::Spec::Cygwin is IO::Spec::Unix {
    my sub forward($path --> Str) { $path.Str.trans('\\' => '/') }

    method canonpath($path, :$parent --> Str) { IO::Spec::QNX.canonpath(forward($path), :$parent) }
    method is-absolute($path --> Bool) { IO::Spec::Win32.is-absolute($path) }
    method splitpath(|arguments --> List) { IO::Spec::Win32.splitpath(|arguments).map(&forward).List }
    method split($path) { IO::Path::Parts.new(|IO::Spec::Win32.split($path).list.map({ forward(.value) })) }
    method catpath(|arguments --> Str) { forward(IO::Spec::Win32.catpath(|arguments)) }
    method join(|arguments --> Str) { forward(IO::Spec::Win32.join(|arguments)) }
    method rel2abs(|arguments --> Str) { forward(IO::Spec::Win32.rel2abs(|arguments)) }
    method abs2rel(|arguments --> Str) { forward(IO::Spec::Win32.abs2rel(|arguments)) }
}

class IO::Path::Win32 is IO::Path {
    method new(|arguments) { callwith(|arguments, SPEC => IO::Spec::Win32) }
}

class IO::Path::Cygwin is IO::Path {
    method new(|arguments) { callwith(|arguments, SPEC => IO::Spec::Cygwin) }
}

class IO::Path::QNX is IO::Path {
    method new(|arguments) { callwith(|arguments, SPEC => IO::Spec::QNX) }
}
