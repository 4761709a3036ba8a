# What Rational[N, D] gives a user's class. The core role's methods reach its value through Bridge.

role Rational::Parametric[::Numerator, ::Denominator] does Rational {
    has Numerator $.numerator;
    has Denominator $.denominator;

    method new(Int:D $top = 0, Int:D $bottom = 1, *%attributes) {
        my ($numerator, $denominator) = Rat.new($top, $bottom).nude;
        self.bless(numerator => Numerator.new($numerator), denominator => Denominator.new($denominator), |%attributes)
    }

    multi method Bool(::?CLASS:D: --> Bool) { $!numerator != 0 }
    method Bridge(--> Rat) { Rat.new($!numerator, $!denominator) }
}
