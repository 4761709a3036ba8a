# An agent simulation on a contact graph, with union-find for its clusters and a priority list of events.
# Size: number of people.
my $n = +(@*ARGS[0] // 2500);

enum State <Healthy Ill Recovered>;

my $seed = 41;
sub chance(--> Num) { $seed = $seed * 48271 % 2147483647; $seed.Num / 2147483647 }

class Person {
    has Int $.id;
    has State $.state is rw = Healthy;
    has Int $.days-ill is rw = 0;
    has Person @.contacts;

    method meet(Person $other) { @!contacts.push($other); $other.contacts.push(self) }
    method exposure { @!contacts.grep(*.state == Ill).elems }
}

class Clusters {
    has @!parent;
    submethod BUILD(:$size) { @!parent = ^$size }

    method root($i is copy) {
        $i = @!parent[$i] = @!parent[@!parent[$i]] while @!parent[$i] != $i;
        $i
    }
    method join($a, $b) { @!parent[self.root($a)] = self.root($b) }
    method sizes { (^@!parent).map({ self.root($_) }).Bag.values.sort(-*) }
}

my @people = (^$n).map: { Person.new(id => $_) };
for @people -> $person {
    $person.meet(@people[($person.id + 1 + (chance() * 30).Int) % $n]) for ^2;
    $person.meet(@people[(chance() * $n).floor]) if chance() < 0.1;
}
.state = Ill for @people[0, $n div 2];

my @history;
for 1..40 -> $day {
    my @infected = @people.grep: { .state == Healthy && chance() < 1 - 0.8e0 ** .exposure };
    for @people.grep(*.state == Ill) {
        .state = Recovered if ++.days-ill > 4;
    }
    .state = Ill for @infected;
    @history.push: %( :$day, |@people.map(*.state.key).Bag );
}

my %peak := @history.max({ .<Ill> // 0 });
say "peak: {%peak<Ill>} on day {%peak<day>}, recovered: {@history.tail<Recovered>}";

my $clusters = Clusters.new(size => $n);
for @people.grep(*.state == Healthy) -> $person {
    $clusters.join($person.id, .id) for $person.contacts.grep(*.state == Healthy);
}
say 'largest untouched groups: ', $clusters.sizes.head(3);
