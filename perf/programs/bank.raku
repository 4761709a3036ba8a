# An event queue over accounts: typed signatures, subsets, exceptions, dynamic variables and exact money.
# Size: number of events.
my $n = +(@*ARGS[0] // 25_000);

subset Amount of Rat where * > 0;
enum Kind <Deposit Withdrawal Transfer Interest>;

class X::Overdrawn is Exception {
    has $.account;
    has $.short;
    method message { "account $!account is short by $!short" }
}

role Audited {
    has @.history;
    method note(Str $what, $amount) { @!history.push: "$*day:$what:$amount"; @!history.shift if @!history > 5 }
}

class Account does Audited {
    has Int $.id is required;
    has Rat $.balance = 0.0;

    method limit { 0 }
    method deposit(Amount $amount) { $!balance += $amount; self.note('in', $amount) }
    method withdraw(Amount $amount) {
        X::Overdrawn.new(account => $!id, short => $amount - $!balance).throw if $amount > $!balance + self.limit;
        $!balance -= $amount;
        self.note('out', $amount);
    }
    method add-interest { }
}

class Savings is Account {
    method add-interest { self.deposit(($.balance * 0.001).round(0.01)) if $.balance >= 10 }
    method withdraw(Amount $amount) { callwith($amount + 0.25) }
}

class Credit is Account {
    method limit { 200 }
}

my $state = 3;
sub below(Int $limit --> Int) { ($state = ($state * 69069 + 1) % 2**32) div 256 % $limit }

my @accounts = (^60).map: { (Account, Savings, Credit)[$_ % 3].new(id => $_) };
my %refused;

multi handle(Deposit, :$to!, :$amount!, *%) { $to.deposit($amount) }
multi handle(Withdrawal, :$from!, :$amount!, *%) { $from.withdraw($amount) }
multi handle(Transfer, :$from!, :$to!, :$amount!) { $from.withdraw($amount); $to.deposit($amount) }
multi handle(Interest, :$to!, *%) { $to.add-interest }

for ^$n -> $event {
    my $*day = $event div 100;
    my $kind = Kind(below(4));
    handle($kind, from => @accounts[below(60)], to => @accounts[below(60)], amount => (1 + below(9999)) / 100);
    CATCH {
        when X::Overdrawn { %refused{$kind}++ }
    }
}

say 'total: ', @accounts».balance.sum;
say 'refused: ', %refused.sort».kv.flat.join(' ');
say 'richest: ', @accounts.max(*.balance).id;
say 'latest: ', @accounts[1].history.tail;
