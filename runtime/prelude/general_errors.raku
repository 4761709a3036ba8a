# The exceptions that any part of the library may throw.

class X::AdHoc is Exception {
    has Mu $.payload = 'Unexplained error';
    method message(--> Str) { $!payload.Str }
    method Numeric(--> Numeric) { $!payload.Numeric }
}

class X::NYI is Exception {
    has Str $.feature;
    method message(--> Str) { "$!feature not yet implemented. Sorry." }
}

class X::OutOfRange is Exception {
    has Str $.what = 'Argument';
    has Any $.got = '<unknown>';
    has Any $.range = '<unknown>';
    has Str $.comment;
    method message(--> Str) {
        "$!what out of range. Is: " ~ $!got.gist ~ ', should be in ' ~ $!range.gist ~ ($!comment ?? "; $!comment" !! '')
    }
}

class X::StubCode is Exception {
    has Str $.message = 'Stub code executed';
}

class X::Cannot::New is Exception {
    has Mu $.class;
    method message(--> Str) { "Cannot make a {$!class.^name} object using .new" }
}
