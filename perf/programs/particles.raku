# A simulation with small immutable vectors, overloaded operators, roles and named arguments.
# Size: number of steps.
my $steps = +(@*ARGS[0] // 60);

class Vector {
    has Num $.x = 0e0;
    has Num $.y = 0e0;

    method length { sqrt $!x ** 2 + $!y ** 2 }
    method unit { self.length ?? self.scaled(1 / self.length) !! self }
    method scaled($factor) { Vector.new(x => $!x * $factor, y => $!y * $factor) }
}
multi infix:<+>(Vector $a, Vector $b) { Vector.new(x => $a.x + $b.x, y => $a.y + $b.y) }
multi infix:<->(Vector $a, Vector $b) { Vector.new(x => $a.x - $b.x, y => $a.y - $b.y) }

role Moving {
    has Vector $.position is rw;
    has Vector $.velocity is rw;

    method top-speed { ... }
    method advance(:$dt = 0.1e0, Vector :$force!) {
        $!velocity += $force.scaled($dt);
        $!velocity = $!velocity.unit.scaled(self.top-speed) if $!velocity.length > self.top-speed;
        $!position += $!velocity.scaled($dt);
    }
}

class Bird does Moving {
    method top-speed { 3e0 }
    method steer(@others) {
        my @near = @others.grep: { $_ !=== self && (.position - $.position).length < 12 };
        return Vector.new unless @near;
        my $centre = ([+] @near».position).scaled(1 / @near);
        my $apart  = Vector.new;
        for @near -> $other {
            my $gap = $.position - $other.position;
            $apart += $gap.unit if $gap.length < 2;
        }
        ($centre - $.position).unit + $apart.scaled(2)
    }
}

class Hawk does Moving {
    method top-speed { 4e0 }
    method steer(@others) {
        my $prey = @others.grep(Bird).min({ (.position - $.position).length });
        ($prey.position - $.position).unit.scaled(3)
    }
}

my @flock = (^50).map: -> $i {
    ($i %% 10 ?? Hawk !! Bird).new(
        position => Vector.new(x => 20 * cos($i), y => 20 * sin($i * 3)),
        velocity => Vector.new(x => sin($i), y => cos($i)),
    )
};

for ^$steps {
    my @forces = @flock.map(*.steer(@flock));
    .[0].advance(force => .[1]) for @flock Z @forces;
}
say "moving: ", @flock.grep(*.velocity.length > 0).elems;
say "hawks: ", @flock.grep(Hawk).elems;
say "within reach: ", so @flock.map(*.position.length).all < 30 + $steps;
