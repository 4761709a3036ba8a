say 'before';
run 'echo', 'child';
say 'after';
my $p = run 'tr', 'a-z', 'A-Z', :in, :out;
$p.in.print("abc\n" x 50_000);
$p.in.close;
say $p.out.lines(:close).tail, ' ', $p.exitcode;
my $both = shell 'head -c 200000 /dev/zero >&2; echo $WORD; exit 3', :out, :err, :env({ WORD => 'out', PATH => %*ENV<PATH> });
say $both.out.slurp.raku, $both.err.slurp.chars, ' ', $both.exitcode, ' ', so $both;
say run('wc', '-c', :out, :in(run('printf', 'abcd', :out).out)).out.get.trim;
say shell('echo a; echo b >&2', :merge).out.lines.sort, run('pwd', :out, :cwd</>).out.get;
try { run 'false'; Nil }
say $!.message;
say shell('kill -9 $$').signal;
