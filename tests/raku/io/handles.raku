sub fault(&code) { code(); CATCH { default { return .^name } }; 'lived' }
my $dir = $*TMPDIR.add("katachi-handles-$*PID").mkdir;
my $f = $dir.add('a.txt');

$f.spurt(Buf.new(0xEF, 0xBB, 0xBF) ~ "one\r\ntwo é\r\nlast".encode);
say $f.lines.raku, $f.lines(:!chomp).raku, $f.slurp.raku, $f.words(2), $f.slurp(:bin).elems;
given $f.open(:nl-in<o w>) { say .lines.raku; .close }
say $f.lines(:nl-in("\r")).raku;
given $f.open { say .getc, .readchars(4).raku, .get, .tell, .eof; .seek(-4, SeekFromEnd); say .read(9), .eof; .close }
given $f.open(:w, :enc<latin1>, :nl-out<|>) { .say('é'); .put(1, 2); .printf('%d', 3); .close; say fault({ .say(1) }) }
say $f.slurp(:bin), $f.slurp(:enc<latin1>), fault({ $f.slurp }), fault({ $f.open(:bin).get });
$f.spurt("a\nb𝄞\n", :enc<utf16>);
say $f.s, $f.lines(:enc<utf16>);

$f.spurt("1\n2");
$f.copy($dir.add('b.txt'));
say IO::CatHandle.new($dir.dir.sort).lines, $dir.dir(test => *.ends-with('b.txt')).map(*.basename);
indir $dir, { say 'b.txt'.IO.slurp.raku, fault({ copy('a.txt', 'b.txt', :createonly).sink }) };

class Collector is IO::Handle {
    has @.seen;
    submethod TWEAK { self.encoding('utf8') }
    method WRITE(Blob:D $bytes) { @!seen.push($bytes.decode); True }
}
my $collector = Collector.new;
{ my $*OUT = $collector; say 1, 2; print 'x' }
say $collector.seen.join.raku;
my $text = '';
{ my $*OUT = class { method print(*@parts) { $text ~= @parts.join } }; say 'a'; put 'b' }
say $text.raku;

say 'a/b.tar.gz'.IO.extension(:2parts), 'a/b.c'.IO.extension('d'), 'a/b/'.IO.parent, '..'.IO.parent, '/x/y'.IO.relative('/x/z');
.unlink for $dir.dir;
say $dir.rmdir, $dir.e;
