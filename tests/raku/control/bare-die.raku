sub message-of(&code) { code(); CATCH { default { return .message } } }

sub with-no-error { die }
say message-of &with-no-error;

sub after-an-error { try die 'first'; die }
say message-of &after-an-error;

sub after-success { try die 'first'; try 1.sink; die() }
say message-of &after-success;

{
    sub die(*@arguments) { @arguments.elems }
    say die();
}
