{-# LANGUAGE PackageImports #-}
{-# LANGUAGE TemplateHaskellQuotes #-}

-- | The splices through which critpair asks about names and types, and compiles a plan.
module CritpairGhc.Reflect (answer) where

import CritpairGhc.Evaluate
import CritpairGhc.Wire
import "base" Data.Char (isSpace)
import "base" Data.Data (Data, cast, gmapQ, showConstr, toConstr)
import "template-haskell" Language.Haskell.TH.Lib (conP, varP)
import "template-haskell" Language.Haskell.TH.Syntax
import "base" Unsafe.Coerce (unsafeCoerce)

-- | An action for a request. Either the splice or the action replies.
answer :: String -> Q Exp
answer request = case parse request of
  [Word "built-in"] -> replyWith (map dump [''Int, ''Bool, ''Maybe])
  Word "values" : texts -> each (found . lookupName False) [text | Word text <- texts]
  Word "types" : texts -> each (found . lookupName True) [text | Word text <- texts]
  Word "reify" : names -> each (fmap dump . reify . name) names
  Word "strictness" : names -> each (fmap dump . reifyConStrictness . name) names
  [Word "holds", constraint] ->
    pure (SigE (call 'reply [ListE []]) (ForallT [] [typeOf constraint] action))
  [Word "serve", List sorts, List functions] -> do
    shapes <- mapM shape sorts
    let values = [untyped (VarE (name function)) t | List [function, t] <- functions]
    pure (call 'serve [ListE shapes, ListE values])
  _ -> malformed
  where
    replyWith trees = runIO (reply trees) >> pure (SigE (VarE 'mempty) action)
    action = AppT (ConT ''IO) (TupleT 0)
    each ask items = mapM (recover (pure (List [])) . ask) items >>= replyWith
    found = fmap (maybe (List []) dump)

-- | Any syntax, as its constructor and fields. So no version of its types is spelled out here.
dump :: Data a => a -> Tree
dump x
  | Just (Name (OccName base) flavour) <- cast x = List $ case flavour of
      NameG _ (PkgName package) (ModName home) -> map Word ["global", package, home, base]
      _ -> map Word ["local", base, show (Name (OccName base) flavour)]
  | Just text <- cast x = Word ('"' : filter (not . isSpace) text)
  | otherwise = case (showConstr (toConstr x), gmapQ dump x) of
      ("[]", []) -> List []
      ("(:)", [first, List rest]) -> List (first : rest)
      (constructor, fields) -> List (Word constructor : fields)

name :: Tree -> Name
name (Word text) = mkName text
name (List [Word space, Word package, Word home, Word base]) = case space of
  "value" -> mkNameG_v package home base
  "constructor" -> mkNameG_d package home base
  _ -> mkNameG_tc package home base
name _ = malformed

typeOf :: Tree -> Type
typeOf (List (first : arguments)) = foldl AppT start (map typeOf arguments)
  where
    start = case first of
      Word "->" -> ArrowT
      Word "[]" -> ListT
      Number size -> TupleT size
      _ -> ConT (name first)
typeOf _ = malformed

shape :: Tree -> Q Exp
shape (List [Word "whole", t]) = pure (call 'whole [SigE (ListE []) (AppT ListT (typeOf t))])
shape (Word "char") = pure (VarE 'char)
shape (Word "double") = pure (VarE 'double)
shape (Word "float") = pure (VarE 'float)
shape (Word "sealed") = pure (ConE 'Sealed)
shape (List [Word "viewed", view, result]) = pure (ConE 'Viewed `AppE` number view `AppE` number result)
shape (List (Word "algebraic" : variants)) = do
  (constructors, cases) <- unzip <$> mapM variant (zip [0 ..] variants)
  x <- newName "x"
  -- With no constructor, there is nothing to do but evaluate.
  let other = Match WildP (NormalB (call 'seq [VarE x, VarE 'malformed])) []
      open = LamE [VarP x] (CaseE (VarE x) (if null cases then [other] else cases))
  pure (ConE 'Algebraic `AppE` ListE constructors `AppE` call 'unsafeCoerce [open])
shape _ = malformed

-- | A constructor with the sorts of its fields, and the case that takes it apart.
variant :: (Int, Tree) -> Q (Exp, Match)
variant (index, List (constructor : t : sorts)) = do
  fields <- mapM (const (newName "field")) sorts
  matched <- conP (name constructor) (map varP fields)
  let parts = ConE 'Parts `AppE` number (Number index) `AppE` ListE [call 'unsafeCoerce [VarE f] | f <- fields]
      described = ConE '(,) `AppE` untyped (ConE (name constructor)) t `AppE` ListE (map number sorts)
  pure (described, Match matched (NormalB parts) [])
variant _ = malformed

-- | GHC checks the type before it is forgotten.
untyped :: Exp -> Tree -> Exp
untyped expression t = call 'unsafeCoerce [SigE expression (typeOf t)]

number :: Tree -> Exp
number (Number n) = LitE (IntegerL (toInteger n))
number _ = malformed

call :: Name -> [Exp] -> Exp
call = foldl AppE . VarE
