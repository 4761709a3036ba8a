# What goes wrong with files, handles and encodings.

role X::OS is Exception {
    has Str $.os-error;
}

role X::IO does X::OS { }

class X::IO::DoesNotExist does X::IO {
    has Any $.path;
    has Str $.trying;
    method message(--> Str) { "Failed to find '$!path' while trying to do '.$!trying'" }
}

class X::IO::Directory does X::IO {
    has Any $.path;
    has Str $.trying;
    method message(--> Str) { "'$!path' is a directory, cannot do '.$!trying' on a directory" }
}

class X::IO::Copy does X::IO {
    has Any $.from;
    has Any $.to;
    method message(--> Str) { "Failed to copy '$!from' to '$!to': $.os-error" }
}

class X::IO::Move does X::IO {
    has Any $.from;
    has Any $.to;
    method message(--> Str) { "Failed to move '$!from' to '$!to': $.os-error" }
}

class X::IO::Rename does X::IO {
    has Any $.from;
    has Any $.to;
    method message(--> Str) { "Failed to rename '$!from' to '$!to': $.os-error" }
}

class X::IO::Link does X::IO {
    has Any $.target;
    has Any $.name;
    method message(--> Str) { "Failed to create link called '$!name' on target '$!target': $.os-error" }
}

class X::IO::Symlink does X::IO {
    has Any $.target;
    has Any $.name;
    method message(--> Str) { "Failed to create symlink called '$!name' on target '$!target': $.os-error" }
}

class X::IO::Mkdir does X::IO {
    has Any $.path;
    has Int $.mode;
    method message(--> Str) { "Failed to create directory '$!path' with mode '0o{$!mode.fmt('%03o')}': $.os-error" }
}

class X::IO::Chmod does X::IO {
    has Any $.path;
    has Int $.mode;
    method message(--> Str) { "Failed to set the mode of '$!path' to '0o{$!mode.fmt('%03o')}': $.os-error" }
}

class X::IO::Chown does X::IO {
    has Any $.path;
    method message(--> Str) { "Failed to change the owner of '$!path': $.os-error" }
}

class X::IO::Chdir does X::IO {
    has Any $.path;
    method message(--> Str) { "Failed to change the working directory to '$!path': $.os-error" }
}

class X::IO::Dir does X::IO {
    has Any $.path;
    method message(--> Str) { "Failed to get the directory contents of '$!path': $.os-error" }
}

class X::IO::Rmdir does X::IO {
    has Any $.path;
    method message(--> Str) { "Failed to remove the directory '$!path': $.os-error" }
}

class X::IO::Unlink does X::IO {
    has Any $.path;
    method message(--> Str) { "Failed to remove the file '$!path': $.os-error" }
}

class X::IO::Cwd does X::IO {
    method message(--> Str) { "Failed to get the working directory: $.os-error" }
}

class X::IO::Flush does X::IO {
    method message(--> Str) { "Cannot flush handle: $.os-error" }
}

class X::IO::Lock does X::IO {
    has Str $.lock-type;
    method message(--> Str) { "Could not obtain $!lock-type lock: $.os-error" }
}

class X::IO::Resolve does X::IO {
    has IO::Path $.path;
    method message(--> Str) { "Failed to completely resolve $!path.raku()" }
}

class X::IO::Null does X::IO {
    method message(--> Str) { 'Cannot use null character (U+0000) as part of the path' }
}

class X::IO::Closed does X::IO {
    has Str $.trying;
    method message(--> Str) { "Cannot do '$!trying' on a closed handle" }
}

class X::IO::BinaryMode does X::IO {
    has Str $.trying;
    method message(--> Str) { "Cannot do '$!trying' on a handle in binary mode" }
}

class X::IO::BinaryAndEncoding does X::IO {
    method message(--> Str) { 'Cannot open a handle in binary mode (:bin) and also specify an encoding' }
}
