# An assembler and a stack machine for it, written with given/when, running a search for Collatz records.
# Size: the highest start that is tried.
my $limit = +(@*ARGS[0] // 250);

enum Op <Push Load Store Add Mul Div Mod Less Equal Jump JumpIfZero Dup Drop Print Halt>;

my $source = qq:to/END/;
    push 1
    store start
    push 0
    store record
    next: load start
    store n
    push 0
    store steps
    step: load n
    push 1
    equal
    jumpifzero go
    jump done
    go: load steps
    push 1
    add
    store steps
    load n
    dup
    push 2
    mod
    jumpifzero even
    push 3
    mul
    push 1
    add
    store n
    jump step
    even: push 2
    div
    store n
    jump step
    done: load record
    load steps
    less
    jumpifzero skip
    load steps
    store record
    load start
    print
    skip: load start
    push 1
    add
    dup
    store start
    push $limit
    equal
    jumpifzero next
    halt
    END

sub assemble(Str $text --> Array) {
    my %by-name = Op.enums.keys.map: { .lc => Op(Op.enums{$_}) };
    my (%labels, @program);
    for $text.lines -> $line {
        my @words = $line.words;
        %labels{@words.shift.chop} = +@program if @words[0].ends-with(':');
        @program.push: { op => %by-name{@words[0]}, argument => @words[1] };
    }
    .<argument> = %labels{.<argument>} for @program.grep({ .<op> == Jump | JumpIfZero });
    .<argument> .= Int for @program.grep(*<op> == Push);
    @program
}

sub execute(@program) {
    my (@stack, %memory, @output);
    my ($pc, $count) = 0, 0;
    loop {
        my %instruction := @program[$pc++];
        my $argument = %instruction<argument>;
        $count++;
        given %instruction<op> {
            when Push       { @stack.push: $argument }
            when Load       { @stack.push: %memory{$argument} }
            when Store      { %memory{$argument} = @stack.pop }
            when Add        { @stack.push: @stack.pop + @stack.pop }
            when Mul        { @stack.push: @stack.pop * @stack.pop }
            when Div        { my $by = @stack.pop; @stack[*-1] div= $by }
            when Mod        { my $by = @stack.pop; @stack[*-1] %= $by }
            when Less       { my ($right, $left) = @stack.pop, @stack.pop; @stack.push: +($left < $right) }
            when Equal      { @stack.push: @stack.pop == @stack.pop ?? 1 !! 0 }
            when Jump       { $pc = $argument }
            when JumpIfZero { $pc = $argument unless @stack.pop }
            when Dup        { @stack.push: @stack.tail }
            when Drop       { @stack.pop }
            when Print      { @output.push: @stack.pop }
            when Halt       { return @output, $count }
        }
    }
}

my ($records, $count) = execute(assemble($source));
say "records: $records";
say "instructions: $count";
