# Which expressions with * become closures.
say (* + 1)(2), ' ', (* - *)(5, 3), ' ', (-*)(4), ' ', ((* + 1) * 2)(3), ' ', (*.succ.succ)(1), ' ', (1 < * < 5)(3);
say (*[1])([4, 5]), ' ', (*<a>)({ a => 6 }), ' ', (* ~~ Int)(1), ' ', (* => 1)('k'), ' ', (*.chars > 2)('abc');
say (1..*).WHAT, (1..*-1).WHAT, (* xx 2).WHAT, (1, *).WHAT, (a => *).WHAT, (* + 1).WHAT, (*).WHAT, (* || 1).WHAT;
my @a = 1..5;
say @a[*-1], ' ', @a[1..*-2], ' ', @a[*], ' ', @a[* div 2], ' ', @a[*-2, *-1];
@a.map(*++).eager;
@a.map(* *= 2).eager;
say @a;
say (1, 2, * + * ... *)[5];
