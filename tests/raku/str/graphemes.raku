# Strings count graphemes, and normalise again wherever they are joined.
sub show($s) { say $s.chars, ' ', $s.codes, ' ', $s.ords }
show 'plain';
show "e\x[301]";
show "q\x[307]\x[323]";
show "a\r\nb";
show "\x[1F1E9]\x[1F1EA]\x[1F1EB]";
show "\x[1F468]\x[200D]\x[1F469]\x[200D]\x[1F467]";
my ($acute, $cr, $flag) = "\x[301]", "\r", "\x[1F1E9]";
show "e$acute";
show "$cr\n";
show ('e', 'o').join($acute);
show ($cr, '', "\n").join;
show $flag ~ "\x[1F1EA]\x[1F1EB]";
show $flag x 1;
show "\n\r" x 2;
show 0x212B.chr;
show chrs(101, 0x301);
say "noe\x[308]l".flip, ' ', "naïve".uc, ' ', 'ß'.uc, ' ', 'ǆa'.tc, ' ', 'STRAßE'.fc, ' ', 'ÀB'.lc;

# A slice of a wide string equals, and hashes as, the same text kept narrow.
my $slice = ('€' ~ 'x' x 200).substr(1);
my %seen = ('x' x 200) => 'found';
say $slice eq 'x' x 200, ' ', %seen{$slice};
say 'é' lt 'ā', ' ', "q\x[307]" gt 'q', ' ', 'a' leg 'b', ' ', 'ab' leg 'a';
