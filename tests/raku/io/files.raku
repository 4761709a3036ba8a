# Paths, and files in a directory of the test's own.
say <a/b.tar.gz /top /x/y/ plain . ..>.map(*.IO).map({ (.basename, .dirname, .extension, .parent).join('|') });
say 'a'.IO.add('b'), ' ', 'a/b'.IO.sibling('c'), ' ', '/a//./b/'.IO.cleanup, ' ', 'a'.IO.is-absolute, ' ', 'a'.IO ~~ IO;

my $directory = $*TMPDIR.add("katachi-files-$*PID").mkdir;
my $file = $directory.add('note.txt');
say $directory.d, ' ', $file.e, ' ', $file.f.exception.^name;
spurt $file, "\x[FEFF]café one\r\ntwo\n";
$file.spurt('three', :append);
say $file.f, ' ', $file.s, ' ', $file.slurp.raku, ' ', $file.lines.raku, ' ', $file.words.elems, ' ', slurp(~$file).chars;

my $out = open $file, :w;
$out.say(1, 2);
$out.printf("%s\n", 'last');
$out.close;
my $in = $file.open;
say $in.get, ' ', $in.eof, ' ', $in.lines.join, ' ', $in.eof, ' ', $in.get.raku;
$in.close;
say $in.opened, ' ', so open($directory.add('absent')), ' ', so $file.open(:x);

$file.copy($directory.add('copy.txt'));
rename $file, $directory.add('moved.txt');
say $directory.dir.map(*.basename).sort, ' ', $directory.dir(test => 'copy.txt').elems;
say unlink($directory.dir).elems, ' ', $directory.rmdir, ' ', $directory.e;
