# @(...) and %(...) interpolate when a bracketed postfix follows.
my $list = (1, 2, 3);
say "@(1, (2), 3)[2] @($list).join('-') @($list)[] %(a => 1)<a>";
say "a@(1, 2) %(1, 2)";
