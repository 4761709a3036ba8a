# Output is never lost or silently dropped, however a program ends.
my $dir = $*TMPDIR.add("katachi-exit-paths-$*PID").mkdir;
sub outcome($code, $rest = '', :$before = '') {
    $dir.add('p.raku').spurt($code);
    my $p = shell "$before '$*EXECUTABLE' p.raku $rest", :out, :err, :cwd($dir);
    my $error = $p.err.lines.head // '';
    say $p.out.slurp.raku, ' ', $p.exitcode || $p.signal, ' ', $error.subst($dir.resolve.Str, 'DIR');
}
my $log = 'my $f = open "log", :w; $f.say("kept");';

outcome 'say 1', '>/dev/full';
outcome 'open("/dev/full", :w).say(1)';
outcome $log ~ '.say for 1..*', '| head -1; cat log';
outcome $log ~ 'say 1; die "no"', '; cat log';
outcome 'shell "(sleep 0.03; kill $*PID) &";' ~ $log ~ 'say 1; loop { }', '2>/dev/null; cat log', :before('exec 2>/dev/null;');
outcome 'say 1; note 2; run <echo 3>; print 4; exit 5', '2>&1';
outcome 'say 1; spurt "/dev/stdout", 2; say 3';

outcome 'my $n; $n += "p.raku".IO.lines[0].chars.sign for ^100; say $n', :before('ulimit -n 20;');
$dir.add('bad').spurt(Buf.new(97, 10, 98, 255));
outcome '.say for lines', 'bad';
outcome 'say (10 ** 10 ** 12).chars';
outcome 'say ("x" x 10 ** 12).chars';

.unlink for $dir.dir;
$dir.rmdir;
