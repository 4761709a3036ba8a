# An interpreter for the eight-instruction tape language, with a jump table and a peephole pass.
# Size: how many times its outer loop runs, at most 255.
my $n = +(@*ARGS[0] // 25);

class Machine {
    has @.code;
    has %!jumps;
    has @!tape = 0 xx 64;
    has Int $!head = 0;
    has Int $.steps = 0;
    has Str $.output = '';

    submethod TWEAK {
        my @open;
        for @!code.kv -> $at, $op {
            @open.push($at) if $op.key eq '[';
            if $op.key eq ']' {
                my $from = @open.pop // die "unmatched ] at $at";
                %!jumps{$from, $at} = $at, $from;
            }
        }
    }

    method run {
        loop (my $pc = 0; $pc < @!code; $pc++) {
            my $count = @!code[$pc].value;
            $!steps++;
            given @!code[$pc].key {
                when '+' { @!tape[$!head] = (@!tape[$!head] + $count) % 256 }
                when '-' { @!tape[$!head] = (@!tape[$!head] - $count) % 256 }
                when '>' { $!head += $count }
                when '<' { $!head -= $count }
                when '.' { $!output ~= @!tape[$!head].chr }
                when '[' { $pc = %!jumps{$pc} unless @!tape[$!head] }
                when ']' { $pc = %!jumps{$pc} if @!tape[$!head] }
            }
        }
        self
    }
}

sub compile(Str $source) {
    $source.comb(/ '+'+ | '-'+ | '>'+ | '<'+ | <[.\[\]]> /).map({ .substr(0, 1) => .chars }).Array
}

sub printing(Str $text) {
    $text.ords.map({ '[-]' ~ '+' x $_ ~ '.' }).join
}

my $busy = '+' x $n ~ '[>' ~ '+' x 40 ~ '[>' ~ '+' x 50 ~ '[>+>+<<-]>[-]<<-]<-]';
my $machine = Machine.new(code => compile($busy ~ printing('done'))).run;
say $machine.output;
say "steps: {$machine.steps}";
