# Child processes. The system calls are in core/io/spawn.cpp.

class X::Proc::Unsuccessful is Exception {
    has Any $.proc;
    method message(--> Str) {
        "The spawned command '$!proc.command()[0]' exited unsuccessfully "
            ~ "(exit code: $!proc.exitcode(), signal: $!proc.signal())"
            ~ ($!proc.os-error ?? "\n(OS error = $!proc.os-error())" !! '')
    }
}

class Proc {
    has IO::Pipe $.in;
    has IO::Pipe $.out;
    has IO::Pipe $.err;
    has Int $.pid is default(Nil);
    has @.command;
    has Str $.os-error;
    has $!exitcode;
    has $!signal;
    has @!pipes;
    has @!child-ends;
    has @!redirections;

    # Each of in, out and err is True for a pipe, False for nothing, a handle, or '-' for our own.
    submethod BUILD(:$in = '-', :$out = '-', :$err = '-', :$merge, :$exitcode, :$signal, :$command,
                    :$bin, :$enc, :$chomp = True, :$nl) {
        my %text = :$bin, :$chomp, enc => $bin ?? Str !! $enc, nl-in => $nl;
        my sub pipe(Bool $is-input) {
            my ($ours, $theirs) = OPEN-PIPE(self, @!pipes, $is-input, |%text);
            @!child-ends.push($theirs);
            $ours
        }
        my sub end-for($wanted) { $wanted === True ?? @!child-ends.tail !! $wanted }
        $!in = pipe(True) if $in === True;
        @!redirections[0] = end-for($in);
        my $output = $merge && $out !~~ IO::Handle ?? True !! $out;
        $!out = pipe(False) if $output === True;
        @!redirections[1] = end-for($output);
        $!err = pipe(False) if $err === True && !$merge;
        @!redirections[2] = $merge ?? @!redirections[1] !! end-for($err);
        $!exitcode = $exitcode;
        $!signal = $signal;
        @!command = $command.list if $command.defined;
    }

    method !start(@words, $arg0, $cwd, $env --> Bool) {
        my %environment = $env.defined ?? $env.hash !! %*ENV;
        my $pid = SPAWN(@words[0], ($arg0 // @words[0], |@words.skip), $cwd, %environment, |@!redirections);
        .close for @!child-ends.splice;
        if $pid.defined {
            $!pid = $pid;
            $!exitcode = $!signal = Nil;
            self!wait unless @!pipes || @!redirections[0] ~~ IO::Pipe;
        }
        else {
            ($!exitcode, $!signal, $!os-error) = -1, 0, $pid.exception.message;
        }
        $pid.defined
    }

    method !wait(--> Nil) {
        ($!exitcode, $!signal) = WAIT-FOR-PROCESS($!pid, @!pipes) if $!pid.defined && !$!exitcode.defined;
    }

    method spawn(*@words, :$cwd = $*CWD, :$env, :$arg0, :$win-verbatim-args --> Bool) {
        die 'A process needs the name of a program to run' unless @words;
        @!command := @words.List;
        self!start(@words, $arg0, $cwd, $env)
    }

    method shell($command, :$cwd = $*CWD, :$env --> Bool) {
        @!command := ($command,);
        self!start(('/bin/sh', '-c', $command), Str, $cwd, $env)
    }

    method exitcode { self!wait; $!exitcode // Nil }
    method signal { self!wait; $!signal // Nil }
    method status(--> Int) { self.exitcode +< 8 +| self.signal }
    method Numeric { self.defined ?? self.exitcode !! 0 }
    method Bool(--> Bool) { self.defined && self.exitcode === 0 && !self.signal }

    # While its input is open it may be waiting for more, so it is left to run.
    method sink(--> Nil) {
        return if $!in && @!pipes.first(*.opened);
        X::Proc::Unsuccessful.new(proc => self).throw if self.exitcode || self.signal;
    }
}

sub run(*@words, :$in = '-', :$out = '-', :$err = '-', :$bin, :$chomp = True, :$merge, :$enc, :$nl,
        :$cwd = $*CWD, :$env, :$arg0, :$win-verbatim-args --> Proc) {
    my $proc = Proc.new(:$in, :$out, :$err, :$bin, :$chomp, :$merge, :$enc, :$nl);
    $proc.spawn(@words, :$cwd, :$env, :$arg0);
    $proc
}

sub shell($command, :$in = '-', :$out = '-', :$err = '-', :$bin, :$chomp = True, :$merge, :$enc, :$nl,
          :$cwd = $*CWD, :$env --> Proc) {
    my $proc = Proc.new(:$in, :$out, :$err, :$bin, :$chomp, :$merge, :$enc, :$nl);
    $proc.shell($command, :$cwd, :$env);
    $proc
}

# What qx and qqx compile to.
sub QX($command, :$cwd = $*CWD, :$env --> Str) { shell($command, :out, :$cwd, :$env).out.slurp(:close) }
