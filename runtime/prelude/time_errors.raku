# Dates and times that do not exist or cannot be read.

role X::Temporal is Exception { }

class X::Temporal::InvalidFormat does X::Temporal {
    has Str $.invalid-str;
    has Str $.target = 'Date';
    has Str $.format;
    method message(--> Str) { "Invalid $!target string '$!invalid-str'; use $!format instead" }
}

class X::DateTime::TimezoneClash does X::Temporal {
    method message(--> Str) { 'DateTime.new(Str): :timezone argument not allowed with a timestamp offset' }
}

class X::DateTime::InvalidDeltaUnit does X::Temporal {
    has Str $.unit;
    method message(--> Str) { "Cannot use unit $!unit with Date.delta" }
}
