enum Colour <red green blue>;
subset Positive of Int where * > 0;

#| Adds things
multi command('add', Int $a, $b = 3, Bool :v(:$verbose), Str :$name = 'x', :$any, :@list) {
    say "add {$a + $b} {$verbose.raku} $name {$any.raku} {@list.raku}";
}
multi command(
    'paint',
    Colour $colour = red,         #= the colour
    Positive :c(:$coats) = 2,     #= how often
    Bool :$dry = True,
    *@walls,                      #= where
) { say "paint {$colour.value} $coats $dry @walls[]" } #= Paints
multi command('raw', *@rest, *%options) { say @rest.raku, %options.sort.raku }
multi command(Int $n where * %% 2) is hidden-from-USAGE { say 'even'; say $*USAGE.lines.elems }

sub try-with(*@arguments) {
    my @*ARGS = @arguments;
    RUN-MAIN &command, Nil;
}

try-with <add 1>;
try-with <-v --name=n --any --list=1 --list=b add 1 2>;
try-with <--/dry -c=3 paint>;
try-with <-a --b=1.5 --/c :d raw True - --not-an-option>;
try-with <-- raw -1>;
try-with '4';
{
    my %*SUB-MAIN-OPTS = :named-anywhere, :bundling, :allow-no;
    try-with <raw x -ab --no-c>;
}

multi MAIN('never', Str $file where *.IO.e, Int :$n!, Colour :$colour, :%map) { }
#| Counts
multi MAIN(
    Int $from,            #= where to start
    Int :s(:$step) = 1,   #= the step
    Str :$unit = 'cm',    #= of length
) { }
multi MAIN() { print $*USAGE.subst($*PROGRAM-NAME, 'program', :g), "\n" }
