katachi_layer(katachi_ir)
