//! The `LANGUAGE` and `OPTIONS_GHC` pragmas.

use crate::fault::{Fault, Place};

/// Extensions that only admit more programs. What they admit is either translated or refused
/// where it is used.
const HARMLESS: &str = "AllowAmbiguousTypes AutoDeriveTypeable DoAndIfThenElse NamedWildCards \
    NoPolyKinds NoRecordWildCards PolymorphicComponents RelaxedPolyRec StarIsType \
    BangPatterns BinaryLiterals BlockArguments CApiFFI \
    ConstrainedClassMethods ConstraintKinds DataKinds DefaultSignatures DeriveDataTypeable \
    DeriveFoldable DeriveFunctor DeriveGeneric DeriveLift DeriveTraversable DerivingStrategies \
    DerivingVia DisambiguateRecordFields DuplicateRecordFields EmptyCase EmptyDataDecls \
    EmptyDataDeriving ExistentialQuantification ExplicitForAll ExplicitNamespaces \
    FlexibleContexts FlexibleInstances ForeignFunctionInterface FunctionalDependencies GADTSyntax \
    Haskell2010 Haskell98 ImportQualifiedPost ImpredicativeTypes InstanceSigs InterruptibleFFI \
    KindSignatures LambdaCase LiberalTypeSynonyms MultiParamTypeClasses MultiWayIf NamedFieldPuns \
    NondecreasingIndentation NoStarIsType NullaryTypeClasses NumericUnderscores PackageImports \
    ParallelListComp PartialTypeSignatures PatternGuards PolyKinds QuantifiedConstraints \
    Rank2Types RankNTypes RecordWildCards RoleAnnotations Safe StandaloneDeriving \
    StandaloneKindSignatures Trustworthy TupleSections TypeApplications TypeInType TypeOperators \
    TypeSynonymInstances UnboxedSums UnboxedTuples UndecidableInstances UndecidableSuperClasses \
    UnliftedFFITypes Unsafe ViewPatterns";

/// Beginnings of the options that are about warnings, dumps and optimisation.
const HARMLESS_OPTIONS: &str = "-W -w -O -ddump- -dsuppress- -dcore-lint -dno- -haddock -fwarn- \
    -fno-warn- -fenable-rewrite-rules -fno-enable-rewrite-rules -funbox- -fno-cse -fspec \
    -fno-spec -fno-full-laziness -ffull-laziness -fexpose-all-unfoldings -fno-omit- -fsimpl- \
    -fmax- -fdicts- -fpedantic-bottoms -fobject-code -fno-ignore- -fignore-asserts \
    -fno-worker-wrapper -fno-state-hack -fstatic-argument-transformation -funfolding- \
    -fno-do-lambda-eta-expansion -fprint- -fno-prof-auto -fprof- -fno-float-in -fno-cpr-anal \
    -fno-strictness -freduction-depth -fconstraint-solver- -flate- -fworker-wrapper -fllvm";

/// The extensions that change what a program means.
#[derive(Clone, Debug, Default)]
pub struct Extensions {
    pub no_implicit_prelude: bool,
    pub no_monomorphism_restriction: bool,
    pub mono_local_binds: bool,
    pub scoped_type_variables: bool,
    pub strict_data: bool,
    pub derive_any_class: bool,
    pub newtype_deriving: bool,
    pub overloaded_strings: bool,
    pub magic_hash: bool,
    pub unicode_syntax: bool,
    pub pattern_synonyms: bool,
    pub postfix_operators: bool,
    pub preprocessor: bool,
    /// Why nothing in the module can be translated.
    pub refusal: Option<Fault>,
}

impl Extensions {
    /// Takes in an extension. It is `uncertain` if the preprocessor may remove it.
    pub fn language(&mut self, name: &str, place: Place, uncertain: bool) {
        let negated = name.strip_prefix("No").filter(|rest| rest.starts_with(char::is_uppercase));
        let on = negated.is_none();
        match negated.unwrap_or(name) {
            _ if HARMLESS.split(' ').any(|harmless| harmless == name) => return,
            "ImplicitPrelude" => self.no_implicit_prelude = !on,
            "MonomorphismRestriction" => self.no_monomorphism_restriction = !on,
            "MonoLocalBinds" => self.mono_local_binds = on,
            "GADTs" | "TypeFamilies" | "TypeFamilyDependencies" => self.mono_local_binds |= on,
            "ScopedTypeVariables" => self.scoped_type_variables = on,
            "GeneralisedNewtypeDeriving" | "GeneralizedNewtypeDeriving" => {
                self.newtype_deriving = on
            }
            "DeriveAnyClass" => self.derive_any_class = on,
            "StrictData" => self.strict_data = on,
            "OverloadedStrings" => self.overloaded_strings = on,
            "MagicHash" => self.magic_hash = on,
            "UnicodeSyntax" => self.unicode_syntax = on,
            "PatternSynonyms" => self.pattern_synonyms = on,
            "PostfixOperators" => self.postfix_operators = on,
            "CPP" => self.preprocessor = on,
            _ => self.refuse(place, &format!("the extension `{name}`")),
        }
        if uncertain {
            self.refuse(place, &format!("the extension `{name}` under `#if`"));
        }
    }

    pub fn option(&mut self, option: &str, place: Place, uncertain: bool) {
        if let Some(name) = option.strip_prefix("-X") {
            self.language(name, place, uncertain);
        } else if !HARMLESS_OPTIONS.split(' ').any(|start| option.starts_with(start)) {
            self.refuse(place, &format!("the option `{option}`"));
        }
    }

    pub fn refuse(&mut self, place: Place, what: &str) {
        self.refusal.get_or_insert_with(|| place.unsupported(what));
    }
}
