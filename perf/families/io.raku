# Files and bytes.
my $file = $*TMPDIR.add("katachi-io-$*PID.txt");
my @lines = (^$n).map({ "line $_ of the file" });
$file.spurt(@lines.join("\n"));
END $file.unlink;
my $bytes = Buf.new((^$n).map(* % 256));

#= lines
my $c = 0; $c += .chars for $file.lines; $c
#= get
my $in = $file.open; my $c = 0; $c++ while $in.get; $in.close; $c
#= words
$file.words.Array.elems
#= getc
my $in = $file.open; my $c = 0; $c += $in.getc.ord for ^$n; $in.close; $c
#= slurp
$file.slurp.chars
#= say
my $*OUT = open '/dev/null', :w; say $_ for ^$n; $*OUT.close
#= print
my $out = open '/dev/null', :w; $out.print($_, "\n") for @lines; $out.close
#= printf
my $*OUT = open '/dev/null', :w; printf "%4d %s\n", $_, 'x' for ^$n; $*OUT.close
#= Buf push
my $b = Buf.new; $b.push($_ +& 255) for ^$n; $b.elems
#= Buf index
my $c = 0; $c += $bytes[$_] for ^$n; $c
#= Buf assign
my $b = buf8.allocate($n); $b[$_] = 7 for ^$n; $b.elems
#= Buf append, up to 20,000 times since Rakudo copies it each time
my $b = Buf.new; $b ~= Buf.new(1, 2) for ^($n min 20_000); $b.elems
#= read-uint16
my $c = 0; $c += $bytes.read-uint16($_) for ^($n - 1); $c
#= path parts
(^$n).map({ "a/b$_.txt".IO.basename }).tail
