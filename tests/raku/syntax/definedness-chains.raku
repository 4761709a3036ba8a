# A defined operand ends the whole chain.
say (Any notandthen 42 notandthen Any notandthen True).raku;
say (Any notandthen Int notandthen Str notandthen .^name).raku;
say (Any notandthen { Int } notandthen .^name).raku;
say (Any notandthen { 42 } notandthen 'reached').raku;
say ((Any notandthen 42) notandthen 'reached').raku;
say ([notandthen] Any, 42, Any, True).raku;
say ([notandthen] Any, Int, True).raku;
say (1 andthen Any andthen 3).raku;

# In parentheses, a star on the right of a smartmatch is the pattern.
say 42 ~~ (*);
say () ~~ (**);
say (1, 2) ~~ (**);
