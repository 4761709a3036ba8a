# Searching and slicing.
my $s = 'banana';
say $s.index('an'), ' ', $s.index('an', 2), ' ', $s.index('x'), ' ', $s.index(''), ' ', $s.index('a', 99);
say $s.rindex('an'), ' ', $s.rindex('an', 2), ' ', $s.rindex('x'), ' ', $s.index(<n a>), ' ', index(12345, 3);
say $s.indices('ana'), $s.indices('ana', :overlap), $s.indices('A', :i);
say $s.contains('nan'), ' ', $s.contains('ba', 1), ' ', $s.contains('NAN', :i), ' ', $s.substr-eq('nan', 2);
say $s.starts-with('ban'), ' ', $s.ends-with('na'), ' ', $s.ends-with('a banana'), ' ', $s.starts-with('B', :ignorecase);
say ($s.substr(2), $s.substr(2, 2), $s.substr(*-2), $s.substr(1, *-1), $s.substr(1..3), $s.substr(1 ^..^ 4)).raku;
say ($s.substr(6), $s.substr(4, 99), $s.substr(2, Inf), $s.substr(2, *), substr($s, 0, 1), $s.substr(2..*)).raku;
say (try $s.substr(7)) // $!.message;
say (try $s.substr(1, -1)) // $!.message;
say (try $s.index('a', -1)) // $!.message;
$s.substr-rw(1, 2) = 'OO!';
say $s;
substr-rw($s, 0, 1) = '';
say $s;
say 'Café'.contains('fe', :m), ' ', 'Café'.index('FE', :i, :m), ' ', 'Café'.ends-with('e');
