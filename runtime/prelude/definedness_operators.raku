# andthen, notandthen and orelse as routines, for reductions and calls by name. Roast: S03-operators/andthen.t

my sub applied(Mu \operand, Mu \topic) {
    operand ~~ Callable:D ?? operand.(|(topic,).head(operand.count min 1)) !! operand
}

sub infix:<andthen>(+operands) {
    return True unless operands;
    my Mu $result := operands[0];
    for operands.skip -> Mu \operand {
        return Empty without $result;
        $result := applied operand, $result;
    }
    $result
}

sub infix:<notandthen>(+operands) {
    return True unless operands;
    my Mu $result := operands[0];
    for operands.skip -> Mu \operand {
        return Empty with $result;
        $result := applied operand, $result;
    }
    $result
}

sub infix:<orelse>(+operands) {
    my Mu $result := operands ?? operands[0] !! Nil;
    for operands.skip -> Mu \operand {
        last with $result;
        $result := applied operand, $result;
    }
    $result
}
