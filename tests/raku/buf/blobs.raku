sub fault(&code) { code(); CATCH { default { return .^name } }; 'lived' }

say Buf.new(1, 258), ' ', buf16.new(1, 2), ' ', Blob.new(<1 2>), ' ', 'é'.encode, ' ', 'é'.encode('latin1');
say Buf.new(1) ~~ blob8, buf16.new ~~ blob8, 'a'.encode ~~ blob8, buf8.new ~~ Buf, Blob.new ~~ Buf;
say buf8.new(1, 2).raku, ' ', (Buf.new(1) ~ Blob.new(2)).raku, ' ', ('a'.encode ~ 'b'.encode).raku;
say (Buf.new(12, 1) ~| Buf.new(3)).list, (Buf.new(12, 1) ~^ Buf.new(5, 1)).list, (~^Buf.new(1)).list;
say Buf.new(1) eq Buf.new(1), Buf.new(2) cmp Buf.new(1, 1), Buf.new(1) eqv Blob.new(1), Blob.new(1) === Blob.new(1);

my $b = Buf.new;
$b.push($_) for 1..5;
$b.unshift(0);
$b.append(6, 7);
$b[9] = 300;
$b[0]++;
say $b, $b.pop, $b.shift, $b.elems, $b[1, 2], $b[*-2];
say $b.splice(1, 2, Buf.new(9, 9, 9)), $b, $b.subbuf(2, 3), $b.subbuf(1..2), $b.subbuf(*-2), $b.reverse;
$b.subbuf-rw(0, 4) = Buf.new(255);
say $b, $b.reallocate(2), Buf.allocate(5, (1, 2)), $b.join('-'), $b.map(* + 1), +$b;
say fault({ Buf.new('a') }), ' ', fault({ Buf.new.pop.sink }), ' ', fault({ ~Buf.new(1) }), ' ', fault({ Blob.new(1)[0] = 2 });

my $n = buf8.new;
$n.write-uint32(0, 0x01020304, BigEndian);
$n.write-int16(4, -2);
$n.write-num64(6, 1.5e0, LittleEndian);
say $n, $n.read-uint32(0), ' ', $n.read-int16(4), ' ', $n.read-num64(6), ' ', $n.read-uint64(0, BigEndian);
say $n.read-ubits(4, 12), ' ', $n.read-bits(32, 8), ' ', buf8.write-int128(0, -2 ** 100).read-int128(0);
say blob64.new(2 ** 64 - 1)[0], ' ', fault({ $n.read-uint32(12) });

say 'né€𝄞'.encode($_).decode($_) for <utf8 utf16 utf16be utf8-c8>;
say '€é'.encode('windows-1252').list, 'é☺'.encode('ascii', :replacement).decode, ' ', fault({ 'é'.encode('ascii') });
say Buf.new(97, 255, 101, 0xCC, 0x81).decode('utf8-c8').encode('utf8-c8').list, fault({ Buf.new(255).decode });
say fault({ 'a'.encode('none') });
say 'é'.NFD, 'é'.NFD.NFC.raku, 'ﬁ'.NFKC.Str, Uni.new(101, 0x301).Str.codes, 'é'.NFD.elems, 'é'.NFD[1];

# Results of ~ may share storage, but never show it.
my @grown = [\~] (1..6).map({ Buf.new($_) });
my $fork = @grown[3] ~ Buf.new(9);
@grown[4][0] = 7;
@grown[5].pop;
@grown[5].pop;
my $after-pop = @grown[5] ~ Buf.new(8);
@grown[2].push(0);
@grown[1].write-uint8(0, 5);
$fork.unshift(0);
say .list for |@grown, $fork, $after-pop, $fork ~ $fork;
