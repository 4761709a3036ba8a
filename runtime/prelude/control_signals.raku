# What CONTROL blocks are offered.
class CX::Next is Exception does X::Control {
    method message { '<next control exception>' }
}
class CX::Last is Exception does X::Control {
    method message { '<last control exception>' }
}
class CX::Redo is Exception does X::Control {
    method message { '<redo control exception>' }
}
class CX::Return is Exception does X::Control {
    method message { '<return control exception>' }
}
class CX::Succeed is Exception does X::Control {
    method message { '<succeed control exception>' }
}
class CX::Take is Exception does X::Control {
    method message { '<take control exception>' }
}
