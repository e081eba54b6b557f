//! Numbers for a language that has none: two's complement, with the lowest bit outermost.

/// Each symbol, its arity, and how many of its arguments it evaluates. The first four are numerals.
pub const SYMBOLS: [(&str, usize, usize); 22] = [
    ("0", 0, 0),
    ("minus1", 0, 0),
    ("bit0", 1, 1),
    ("bit1", 1, 1),
    ("push0", 1, 1),
    ("push1", 1, 1),
    ("push_low", 2, 2),
    ("halve", 1, 1),
    ("invert", 1, 1),
    ("plus_one", 1, 1),
    ("if_zero", 3, 1),
    ("if_negative", 3, 1),
    ("plus", 2, 2),
    ("minus", 2, 2),
    ("times", 2, 2),
    ("quotient", 2, 2),
    ("remainder", 2, 2),
    ("divide", 2, 2),
    ("round_up", 3, 3),
    ("wrap", 2, 2),
    ("if_kept", 2, 2),
    ("if_within", 2, 2),
];

/// What the numerals mean.
pub const LEGEND: &str = "\
-- A number or character is written in binary: bit0(N) is 2N, bit1(N) is 2N + 1, and minus1 is -1.
-- So 6 is bit0(bit1(bit1(0))). Arithmetic is exact, and wrap cuts an Int down to 64 bits.
";

/// The rules of [`SYMBOLS`].
pub const RULES: &str = "
  -- Numerals stay canonical: there is no bit0(0) and no bit1(minus1).
  (push0.1) push0(0) -> 0
  (push0.2) push0(minus1) -> bit0(minus1)
  (push0.3) push0(bit0(N)) -> bit0(bit0(N))
  (push0.4) push0(bit1(N)) -> bit0(bit1(N))
  (push1.1) push1(0) -> bit1(0)
  (push1.2) push1(minus1) -> minus1
  (push1.3) push1(bit0(N)) -> bit1(bit0(N))
  (push1.4) push1(bit1(N)) -> bit1(bit1(N))
  (push_low.1) push_low(0, N) -> push0(N)
  (push_low.2) push_low(minus1, N) -> push1(N)
  (push_low.3) push_low(bit0(N'), N) -> push0(N)
  (push_low.4) push_low(bit1(N'), N) -> push1(N)
  (halve.1) halve(0) -> 0
  (halve.2) halve(minus1) -> minus1
  (halve.3) halve(bit0(N)) -> N
  (halve.4) halve(bit1(N)) -> N
  (invert.1) invert(0) -> minus1
  (invert.2) invert(minus1) -> 0
  (invert.3) invert(bit0(N)) -> bit1(invert(N))
  (invert.4) invert(bit1(N)) -> bit0(invert(N))
  (plus_one.1) plus_one(0) -> bit1(0)
  (plus_one.2) plus_one(minus1) -> 0
  (plus_one.3) plus_one(bit0(N)) -> push1(N)
  (plus_one.4) plus_one(bit1(N)) -> push0(plus_one(N))
  (if_zero.1) if_zero(0, X0, X1) -> X0
  (if_zero.2) if_zero(minus1, X0, X1) -> X1
  (if_zero.3) if_zero(bit0(N), X0, X1) -> X1
  (if_zero.4) if_zero(bit1(N), X0, X1) -> X1
  (if_negative.1) if_negative(0, X0, X1) -> X1
  (if_negative.2) if_negative(minus1, X0, X1) -> X0
  (if_negative.3) if_negative(bit0(N), X0, X1) -> if_negative(N, X0, X1)
  (if_negative.4) if_negative(bit1(N), X0, X1) -> if_negative(N, X0, X1)
  (plus.1) plus(0, N) -> N
  (plus.2) plus(minus1, N) -> invert(plus_one(invert(N)))
  (plus.3) plus(bit0(N'), N) -> push_low(N, plus(N', halve(N)))
  (plus.4) plus(bit1(N'), N) -> plus_one(push_low(N, plus(N', halve(N))))
  (minus.1) minus(N, N') -> invert(plus(invert(N), N'))
  (times.1) times(0, N) -> 0
  (times.2) times(minus1, N) -> minus(0, N)
  (times.3) times(bit0(N'), N) -> push0(times(N', N))
  (times.4) times(bit1(N'), N) -> plus(N, push0(times(N', N)))
  (quotient.1) quotient(N, N') -> if_zero(N', undefined,
    if_negative(N, minus(0, quotient(minus(0, N), N')),
    if_negative(N', minus(0, divide(N, minus(0, N'))), divide(N, N'))))
  (remainder.1) remainder(N, N') -> minus(N, times(quotient(N, N'), N'))
  (divide.1) divide(N, N') ->
    if_negative(minus(N, N'), 0, round_up(N, N', push0(divide(N, push0(N')))))
  (round_up.1) round_up(N, N', N2) ->
    if_negative(minus(N, times(plus_one(N2), N')), N2, plus_one(N2))
  -- The first argument counts the bits before the sign.
  (wrap.1) wrap(N', 0) -> 0
  (wrap.2) wrap(N', minus1) -> minus1
  (wrap.3) wrap(N', bit0(N)) -> if_zero(N', 0, push0(wrap(plus(minus1, N'), N)))
  (wrap.4) wrap(N', bit1(N)) -> if_zero(N', minus1, push1(wrap(plus(minus1, N'), N)))
  (if_kept.1) if_kept(N', N) -> if_zero(minus(N, wrap(N', N)), N, undefined)
  (if_within.1) if_within(N', N) ->
    if_negative(N, undefined, if_negative(minus(N', N), undefined, N))
";
