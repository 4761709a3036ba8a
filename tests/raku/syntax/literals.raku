# Numbers, pairs, comments and Pod.
say 1_000, ' ', 0xFF, ' ', 0b101, ' ', 0o17, ' ', 1.5, ' ', .5, ' ', 1e3, ' ', 2.5e-1, ' ', :16<FF>, ' ', :2<101>;
say 2i, ' ', <1/2>.^name, ' ', <1+2i>.^name, ' ', <12>.^name, ' ', ½, ' ', ∞, ' ', -∞, ' ', 2³, ' ', 2⁻¹;
say 1 #`( embedded (nested) ) + #`{{ } }} 2;
my $x = 5;
my @list = 1, 2;
say (:$x).raku, ' ', (:@list).raku, ' ', (:on).raku, ' ', (:!off).raku, ' ', (:3times).raku, ' ', (:a<b>).raku;
say (:a(1) :b[2, 3]).raku;
say (if => 1, say => 2, 'a b' => 3).raku;

=begin pod
say 'hidden';
=begin pod
=end pod
say 'also hidden';
=end pod

=head1 A paragraph
say 'hidden too';

say $x\   .succ;
say $x
    .succ
    .succ;
my $a-b's = 3;
my $größe = 4;
say $a-b's - $größe;
=finish
say 'never';
