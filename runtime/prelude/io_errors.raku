# A file that is not there.

class X::IO::DoesNotExist is Exception {
    has Str $.path;
    has Str $.trying;
    method message(--> Str) { "Failed to find '$!path' while trying to do '.$!trying'" }
}
