# say, put, print and printf, and replacing $*OUT.
say 1, ' ', (1, 2), ' ', Int;
put 1, ' ', (1, 2);
print 'a', 1, "\n";
say();
42.say;
[1, 2].put;
"%s!\n".printf('method');
$*OUT.say('through ', 'the handle');
$*OUT.printf("%03d\n", 7);
put 1 | 2;
class Collector { has $.text = ''; method print($more) { $!text ~= $more } }
my $collector = Collector.new;
{
    my $*OUT = $collector;
    my $*ERR = $collector;
    say 'caught';
    note 'noted';
}
say $collector.text.raku;
%*ENV<KATACHI_TEST> = 'set';
say %*ENV<KATACHI_TEST>, ' ', %*ENV<PATH>:exists;
exit;
say 'not reached';
