sub EXPORT(*@names) { Map.new: @names.map: -> $name { "&$name" => sub { "I am $name" } } }
multi describe(Str) is export { "text" }
my package EXPORT::by-hand { our sub handmade { 'tag' } }
