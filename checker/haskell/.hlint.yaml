# The number of arguments in a definition is part of its meaning, since seq can tell it.
- ignore: {name: [Eta reduce, Avoid lambda, "Avoid lambda using `infix`"]}
# Plain recursion suits the prover, and the library may use no extension for brevity.
- ignore: {name: [Use foldl, Use foldr, Use infix, Use section, Use tuple-section]}
# These would have a definition use itself, or a function that is defined after it.
- ignore:
    name:
      - Use -
      - Use /=
      - Use <$>
      - Use ==
      - Use >
      - Use >=
      - Use asum
      - Use bimap
      - Use concat
      - Use delete
      - Use elemIndex
      - Use elemIndices
      - Use first
      - Use fmap
      - Use fold
      - Use group
      - Use insert
      - Use intersect
      - Use maximum
      - Use minimum
      - Use negate
      - Use nub
      - Use product
      - Use second
      - Use sequenceA
      - Use shows
      - Use sort
      - Use sum
      - Use traverse
      - Use union
      - Use void
      - Use zip
