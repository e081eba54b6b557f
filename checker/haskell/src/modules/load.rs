//! Reads a module, and those that it imports from its folder or from the library.

use std::fs::File as DiskFile;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::declare::Declarer;
use super::scope::Unavailable;
use super::{Entity, Group, Unit, World, built_in};
use crate::fault::{Fault, Name, Place, Result};
use crate::limits;
use crate::syntax::{File, Kind, Parser, Token};

const LIBRARY: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The index of a module, or why there is none, in words that follow its name.
type Outcome = std::result::Result<usize, String>;

struct Loader {
    world: World,
    parser: Parser,
    /// The folder in which the user's modules are looked for.
    root: PathBuf,
    /// By name, and by whether it is the library's.
    modules: FxHashMap<(Name, bool), Outcome>,
}

/// The text of a source file, if it can be one.
pub fn text(bytes: &[u8]) -> std::result::Result<String, String> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(format!(
            "the file is larger than the limit of {} MiB",
            limits::FILE_BYTES >> 20
        ));
    }
    let text = critpair_syntax::decode(bytes);
    if text.contains('\0') { Err("this is a binary file, not text".into()) } else { Ok(text) }
}

/// Whether the library has a module that users can import by this name.
pub fn is_in_library(name: &str) -> bool {
    !name.starts_with("Critpair.") && LIBRARY.iter().any(|module| module.0 == name)
}

/// The module at `path` with its imports, and these `further` modules of the library.
pub fn load(path: &Path, text: &str, further: &[Name]) -> Result<World> {
    let (world, parser, modules) = (World::default(), Parser::new(), FxHashMap::default());
    let mut loader = Loader { world, parser, root: PathBuf::new(), modules };
    loader.source(built_in::MODULE.as_ref(), &built_in::source(), true)?;
    built_in::rename(&mut loader.world);
    let failed = |reason| Place::start(0).fault(format!("the library has a module, {reason}"));
    loader.world.base = loader.library(&"Critpair.Base".into()).map_err(failed)?;
    // The instances for the built-in types exist whatever is imported.
    loader.library(&"Prelude".into()).map_err(failed)?;
    for name in further {
        loader.library(name).map_err(failed)?;
    }
    loader.world.main = loader.source(path, text, false)?;
    Ok(loader.world)
}

/// The folder of the modules that `name` at `path` imports: that with `A/B.hs` in it for `A.B`.
fn root(path: &Path, name: &str) -> PathBuf {
    let folder = path.parent().unwrap_or(Path::new("")).to_path_buf();
    let Some((qualifier, _)) = name.rsplit_once('.') else { return folder };
    let mut above = folder.join(".").canonicalize().unwrap_or_default();
    let fits = qualifier.rsplit('.').all(|part| above.ends_with(part) && above.pop());
    if !fits {
        return folder;
    }
    let written = folder.ancestors().nth(qualifier.split('.').count());
    let written = written.filter(|_| folder.ends_with(qualifier.replace('.', "/")));
    written.map_or(above, Path::to_path_buf)
}

impl Loader {
    fn library(&mut self, name: &Name) -> Outcome {
        if let Some(outcome) = self.modules.get(&(name.clone(), true)) {
            return outcome.clone();
        }
        let Some((_, text)) = LIBRARY.iter().find(|(known, _)| **known == **name) else {
            return Err("which is neither beside this module nor in critpair's library".into());
        };
        let path = PathBuf::from(format!("{}.hs", name.replace('.', "/")));
        self.source(&path, text, true).map_err(|fault| unreadable(&path, &fault))
    }

    fn sibling(&mut self, name: &Name) -> Option<Outcome> {
        if let Some(outcome) = self.modules.get(&(name.clone(), false)) {
            self.world.incomplete |= outcome.is_err();
            return Some(outcome.clone());
        }
        let stem = name.replace('.', "/");
        let paths = ["hs", "lhs", "hsc"].map(|kind| self.root.join(format!("{stem}.{kind}")));
        let path = paths.into_iter().find(|path| path.is_file())?;
        let outcome = self.read(&path, name);
        self.world.incomplete |= outcome.is_err();
        self.modules.insert((name.clone(), false), outcome.clone());
        Some(outcome)
    }

    fn read(&mut self, path: &Path, name: &Name) -> Outcome {
        let failed =
            |reason: String| format!("which cannot be read ({}: {reason})", path.display());
        if self.world.units.len() >= limits::MODULES {
            return Err(failed(format!("too many modules: the limit is {}", limits::MODULES)));
        } else if path.extension().is_some_and(|extension| extension != "hs") {
            return Err(failed("only `.hs` files are supported".into()));
        }
        let mut bytes = Vec::new();
        DiskFile::open(path)
            .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| failed(error.to_string()))?;
        let text = text(&bytes).map_err(failed)?;
        let located = |fault: Fault| unreadable(path, &fault);
        let file = File::read(&text, self.world.units.len()).map_err(located)?;
        if file.name != *name {
            return Err(failed(format!("it holds the module `{}`", file.name)));
        } else if let Some(fault) = file.extensions.refusal {
            return Err(located(fault));
        }
        self.enter(path, &text, file, false).map_err(located)
    }

    fn source(&mut self, path: &Path, text: &str, library: bool) -> Result<usize> {
        let file = File::read(text, self.world.units.len())?;
        if !library {
            self.root = root(path, &file.name);
        }
        self.enter(path, text, file, library)
    }

    fn enter(&mut self, path: &Path, text: &str, source: File, library: bool) -> Result<usize> {
        let File { name, extensions, header, declarations, rules } = source;
        let file = self.world.units.len();
        let (refusal, implicit) = (extensions.refusal.clone(), !extensions.no_implicit_prelude);
        let (path, unit) = (path.to_path_buf(), Unit::default());
        self.world.units.push(Unit {
            name: name.clone(),
            path,
            text: if library { String::new() } else { text.into() },
            library,
            extensions,
            rules,
            ..unit
        });
        if let Some(fault) = refusal {
            self.world.units[file].warnings.push(fault);
            return Ok(file);
        }
        let cycle = "which imports this module in turn: import cycles are not supported";
        self.modules.insert((name.clone(), library), Err(cycle.into()));

        let (imports, declarations): (Vec<_>, Vec<_>) =
            declarations.into_iter().partition(|tokens| tokens[0].is("import"));
        if let Some(tokens) = imports.get(limits::MODULES) {
            return Err(tokens[0].place.too_many("imports", limits::MODULES));
        }
        let is_prelude =
            |tokens: &Vec<Token>| module_name(tokens).is_some_and(|n| &**n == "Prelude");
        if implicit && !imports.iter().any(is_prelude) {
            let implied = File::read("import Prelude", file)?.declarations;
            self.import(file, &implied[0])?;
        }
        imports.iter().try_for_each(|tokens| self.import(file, tokens))?;

        let (values, types) = (self.world.values.len(), self.world.types.len());
        let instances = self.world.instances.len();
        let declarer = Declarer { world: &mut self.world, file, group: Group::default() };
        if let Err(fault) = declarer.declare(&declarations, &mut self.parser) {
            self.world.instances.truncate(instances);
            return Err(fault);
        }
        let own = (values..self.world.values.len()).map(Entity::Value);
        let own: Vec<_> = own.chain((types..self.world.types.len()).map(Entity::Type)).collect();
        self.world.bring(file, &own, &name, true);

        let header = (!header.is_empty()).then(|| self.parser.declaration(&header));
        self.world.units[file].exports = match header.transpose() {
            Ok(header) => match header.as_ref().and_then(|header| header.get("exports")) {
                Some(list) => self.world.exported(file, list),
                None => own,
            },
            Err(fault) => {
                self.world.units[file].warnings.push(fault);
                Vec::new()
            }
        };
        self.modules.insert((name, library), Ok(file));
        self.world.order.extend(Some(file).filter(|_| !library));
        Ok(file)
    }

    fn import(&mut self, file: usize, tokens: &[Token]) -> Result<()> {
        let place = tokens[0].place;
        let name = module_name(tokens).ok_or_else(|| place.fault("this import names no module"))?;
        let alias =
            tokens.windows(2).find(|w| w[0].is_word("as") && w[1].kind == Kind::Constructor);
        let qualifier = alias.map_or(name, |words| &words[1].text);
        let list = tokens.iter().position(|token| token.is("(")).unwrap_or(tokens.len());
        let has = |word| tokens[..list].iter().any(|token| token.is_word(word));
        let mut written = tokens.to_vec();
        written.retain(|token| !(token.is_word("safe") && token.place == tokens[1].place));
        let package = tokens.iter().find(|token| token.kind == Kind::String);
        let found = match (self.parser.declaration(&written), package) {
            (Err(fault), _) => Err(format!("whose import cannot be read: {}", fault.message)),
            (Ok(node), None) if self.world.units[file].library => {
                self.library(name).map(|m| (m, node))
            }
            _ if name.starts_with("Critpair.") => Err("which is private to the library".into()),
            (Ok(node), Some(package)) if &*package.text == "\"base\"" => {
                self.library(name).map(|module| (module, node))
            }
            (Ok(_), Some(package)) => Err(format!("which is in the package {}", package.text)),
            (Ok(node), None) => {
                self.sibling(name).unwrap_or_else(|| self.library(name)).map(|m| (m, node))
            }
        };
        match found {
            Ok((module, node)) => {
                self.world.units[file].imports.push(module);
                let entities = self.world.imported(module, &node);
                self.world.bring(file, &entities, qualifier, !has("qualified"));
            }
            Err(reason) => {
                let reason = format!("`{name}`, {reason}");
                let warning = place.fault(format!("nothing is known of {reason}"));
                self.world.units[file].warnings.push(warning);
                self.world.lacks_import = true;
                let words = tokens[list..].iter().map(|token| token.text.clone());
                let listed = (list < tokens.len() && !has("hiding")).then(|| words.collect());
                let (qualifier, qualified_only) = (qualifier.clone(), has("qualified"));
                self.world.lack(file, Unavailable { qualifier, qualified_only, listed, reason });
            }
        }
        Ok(())
    }
}

fn module_name(import: &[Token]) -> Option<&Name> {
    import.iter().find(|token| token.kind == Kind::Constructor).map(|token| &token.text)
}

fn unreadable(path: &Path, Fault { place, message, .. }: &Fault) -> String {
    format!("which cannot be read ({}:{}:{}: {message})", path.display(), place.line, place.column)
}
