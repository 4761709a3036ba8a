=begin pod :kind<guide>
=head1 Title
Some B<bold I<and>> L<linked|target>
text.

    code here

=item2 Nested
=begin table
Name | Legs
===========
cat  | 4
=end table
=end pod

#| Greets
#| someone
sub greet(
    $name,  #= whom
) { }  #= politely

#| A pet
class Pet {
    has $.age;  #= in years
    #|( Makes a
        noise )
    method speak { }
}

given $=pod[0] {
    say .name, .config, .contents.map(*.^name);
    say .contents[0].level, .contents[0].contents[0].contents.elems;
    say .contents[*-1].headers, .contents[*-1].contents;
    say .contents[1].contents, .contents[2].level;
}
say &greet.WHY, '|', &greet.WHY.trailing, '|', &greet.signature.params[0].WHY;
say Pet.WHY, '|', Pet.^attributes[0].WHY, '|', Pet.^lookup('speak').WHY, '|', &say.WHY.defined;
print $=finish;

=finish
the rest
