# Str.
my @words = (^$n).map({ <amber birch cobalt dune ember fjord granite>[$_ * 5 % 7] ~ $_ % 100 });
my $text = @words.join(' ');
my $page = @words.join("\n");
my $accented = $text.trans('aeo' => 'áéø');
my $greek = $text.trans('abe' => 'αβε');
my $bytes = $greek.encode;

#= comb
$text.comb.tail(2).join
#= comb in pairs
$text.comb(2).Array.elems
#= words
$text.words.Array.elems
#= lines
$page.lines.Array.elems
#= split
$text.split(' ').elems
#= split on several
$text.split([' ', 'er']).elems
#= join
@words.join('-').chars
#= append
my $s = ''; $s ~= $_ for @words; $s.chars
#= interpolate
my $c = 0; $c += "<$_:$c>".chars for @words; $c
#= substr
my $c = 0; $c += $text.substr($_, 3).chars for ^$n; $c
#= substr, wide
my $c = 0; $c += $greek.substr($_, 1).ord for ^$n; $c
#= index
my ($c, $at) = 0, 0; $c++ while $at = $text.index('er', $at + 1); $c
#= indices, wide
$greek.indices('εr').elems
#= contains
@words.grep(*.contains('ne')).elems
#= starts-with
@words.grep(*.starts-with('du')).elems
#= eq
@words.grep(* eq 'dune2').elems
#= flip
@words.map(*.flip).tail
#= uc
@words.map(*.uc).tail
#= uc, accented
$accented.uc.substr(0, 9)
#= lc, wide
$greek.lc.substr(0, 9)
#= tc
@words.map(*.tc).tail
#= trim
@words.map(*.trim.chomp.chop).tail
#= trans
$text.trans('a..z' => 'n..za..m').substr(0, 9)
#= trans, each
@words.map(*.trans('ae' => 'xy')).tail
#= subst
$text.subst('er', 'ER!', :g).chars
#= ords and chrs
$text.ords.chrs.chars
#= chr
(^$n).map({ chr(97 + $_ % 26) }).join.chars
#= succ
my $s = 'aa'; $s++ for ^$n; $s
#= repeat
@words.map(* x 3).tail
#= sprintf
(^$n).map({ sprintf '%-8s %5d', 'row', $_ }).tail
#= raku
@words.map(*.raku).tail
#= encode
$greek.encode.elems
#= decode
$bytes.decode.chars
#= NFD
$accented.NFD.elems
#= uniname
(^$n).map({ uniname(65 + $_ % 900) }).tail
#= uniprop
(^$n).map({ uniprop(65 + $_ % 900) }).tail
