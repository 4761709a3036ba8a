# What $*RAKU, $*VM, $*DISTRO and $*KERNEL are.

role Systemic {
    has Str $.name;
    has Str $.auth;
    has Version $.version;
    has Blob $.signature;
    has Str $.desc;

    method Str(--> Str) { $!name }
    method gist(--> Str) { self.defined ?? "$!name ($!version)" !! "({self.^name})" }
    method !describe($!name, $!auth, $version, $!desc) { $!version = Version.new($version) }
}

class Compiler does Systemic {
    has Str $.id;
    has Str $.release = '';
    has Str $.codename = '';

    submethod TWEAK {
        self!describe('katachi', 'The Katachi project', SYSTEM-FACTS()<engine-version>, 'A JIT-compiling Raku engine');
        $!id = "katachi-$.version";
    }
    method backend(--> Str) { 'katachi' }
}

class Raku does Systemic {
    submethod TWEAK { self!describe('Raku', 'Yet Another Society', '6.d', 'The Raku programming language') }
    method compiler(--> Compiler) { Compiler.new }
    method VMnames(--> List) { ('katachi',) }
    method DISTROnames(--> List) { ($*DISTRO.name,) }
    method KERNELnames(--> List) { ($*KERNEL.name,) }
}

class VM does Systemic {
    submethod TWEAK { self!describe(.name, .auth, .version.Str, .desc) given Compiler.new }
    method prefix(--> Str) { $*EXECUTABLE.parent(2).Str }
    method osname(--> Str) { $*KERNEL.name }
    method config(--> Map) {
        Map.new((osname => self.osname, versionmajor => ~$.version.parts[0], versionminor => ~$.version.parts[1]))
    }
    method platform-library-name(IO::Path:D $library, Version :$version --> IO::Path) {
        $library.sibling("lib$library.basename().so" ~ ($version.defined ?? ".$version" !! ''))
    }
}

class Distro does Systemic {
    has Str $.release;
    has Str $.path-sep = ':';

    submethod TWEAK {
        my $file = '/etc/os-release'.IO;
        my @settings = ($file.e ?? $file.lines !! ()).grep(*.contains('='));
        my %about = @settings.map({ |.split('=', 2).map(*.trans('"' => '')) });
        $!release = %about<VERSION_ID> // 'unknown';
        self!describe(%about<ID> // 'unknown', %about<HOME_URL> // 'unknown', %about<VERSION> // $!release,
                      %about<PRETTY_NAME> // 'unknown');
    }
    method is-win(--> False) { }
}

class Kernel does Systemic {
    submethod TWEAK { self!describe(.<kernel>.lc, 'unknown', .<release>, .<version>) given SYSTEM-FACTS() }
    method release(--> Str) { SYSTEM-FACTS()<release> }
    method hardware(--> Str) { SYSTEM-FACTS()<machine> }
    method arch(--> Str) { SYSTEM-FACTS()<machine> }
    method archname(--> Str) { self.hardware ~ '-' ~ SYSTEM-FACTS()<kernel>.lc }
    method hostname(--> Str) { SYSTEM-FACTS()<hostname> }
    method bits(--> 64) { }
    method endian(--> Endian) { LittleEndian }
    method cpu-cores(--> Int) { SYSTEM-FACTS()<cores> }
    method cpu-cores-but-one(--> Int) { max(1, self.cpu-cores - 1) }
    method cpu-usage(--> Int) { SYSTEM-FACTS()<cpu-usage> }
    method free-memory(--> Int) { SYSTEM-FACTS()<free-memory> }
    method total-memory(--> Int) { SYSTEM-FACTS()<total-memory> }
    method signals(--> Array) { [Any, |(1..31).map({ Signal($_) })] }
    method signal($signal --> Int) {
        $signal ~~ Int ?? $signal.Int !! Signal.enums{$signal} // Signal.enums{"SIG$signal"}
    }
}
