//! Enters the declarations of one module.

use super::{
    Body, Constructor, Declared, Field, Group, InstanceDeclaration, InstanceHead, Methods,
    TypeDeclaration, TypeId, TypeKind, Value, ValueId, ValueKind, World, built_in,
};
use crate::fault::{Name, Place, Result};
use crate::syntax::{Node, Parser, Token};

pub struct Declarer<'a> {
    pub world: &'a mut World,
    pub file: usize,
    pub group: Group,
}

fn no_wildcards(pattern: &Node) -> Result<Vec<Name>> {
    Err(pattern.place.unsupported("`{..}` in a pattern binding at the top level"))
}

/// The equations and signatures of a class or an instance.
fn members(node: &Node) -> Result<Group> {
    let mut group = Group::default();
    node.within("declarations").try_for_each(|member| group.add(member, &no_wildcards))?;
    Ok(group)
}

/// The name that a type parameter binds.
pub fn parameter(node: &Node) -> Result<Name> {
    match node.kind {
        "variable" => Ok(node.text.clone()),
        "parens" | "inferred" => parameter(node.only()?),
        "annotated" => parameter(node.need("bind")?),
        _ => Err(node.unsupported()),
    }
}

/// The name and parameters of a type or a class.
fn type_head(node: &Node) -> Result<(Name, Vec<Name>)> {
    let (name, operands) =
        match node.parts().find(|part| part.kind == "infix" && part.role.is_empty()) {
            Some(infix) => (infix.need("operator")?, infix.all("bind").collect()),
            None => (node.need("name")?, Vec::new()),
        };
    let parameters = operands.into_iter().chain(node.within("patterns")).map(parameter);
    Ok((name.name().clone(), parameters.collect::<Result<_>>()?))
}

impl Declarer<'_> {
    /// An error means that a declaration is broken, and that its names cannot be told.
    pub fn declare(mut self, declarations: &[Vec<Token>], parser: &mut Parser) -> Result<()> {
        let synonyms = self.world.units[self.file].extensions.pattern_synonyms;
        for tokens in declarations {
            let outcome = if synonyms && tokens[0].is_word("pattern") {
                Err(tokens[0].place.unsupported("a pattern synonym"))
            } else if tokens[0].is("foreign") {
                Err(tokens[0].place.unsupported("a foreign declaration"))
            } else {
                let parsed = parser.declaration(tokens);
                if let Err(fault) = &parsed {
                    self.world.units[self.file].warnings.push(fault.clone());
                }
                parsed.and_then(|node| self.declaration(&node, tokens))
            };
            if let Err(fault) = outcome {
                self.refuse(tokens, fault)?;
            }
        }
        let Group { declared, fixities, .. } = std::mem::take(&mut self.group);
        let first = self.world.values.len();
        for mut declared in declared {
            if let Body::Part(_, whole) = &mut declared.body {
                *whole += first;
            }
            let (name, place) = (declared.name.clone(), declared.place);
            let primitive =
                *self.world.units[self.file].name == *built_in::MODULE && self.file == 0;
            let kind = match (&declared.body, &declared.signature) {
                (Body::Refused(fault), _) => ValueKind::Refused(fault.clone()),
                (Body::Missing, Some(of)) if primitive => ValueKind::Primitive(of.clone()),
                _ => ValueKind::Binding(declared),
            };
            self.value(name, place, kind);
        }
        self.world.units[self.file].fixities.extend(fixities);
        Ok(())
    }

    pub fn value(&mut self, name: Name, place: Place, kind: ValueKind) -> ValueId {
        self.world.values.push(Value { name, place, kind });
        self.world.values.len() - 1
    }

    fn declaration(&mut self, node: &Node, tokens: &[Token]) -> Result<()> {
        match node.kind {
            "data_type" | "newtype" => self.data(node),
            "type_synonym" => {
                let (name, parameters) = type_head(node)?;
                let (place, kind) = (node.place, TypeKind::Synonym(node.need("type")?.clone()));
                let members = Vec::new();
                self.world.types.push(TypeDeclaration { name, place, parameters, members, kind });
                Ok(())
            }
            "class" => self.class(node),
            "instance" | "deriving_instance" => {
                self.instance(node, tokens.iter().any(|token| token.overlaps))
            }
            "default_types" => {
                self.world.units[self.file].defaults = Some(node.place);
                Ok(())
            }
            "kind_signature" | "role_annotation" => Ok(()),
            "top_splice" => Err(node.place.invalid("syntax error: this is no declaration")),
            _ => self.group.add(node, &no_wildcards),
        }
    }

    fn field(&self, name: Option<Name>, node: &Node) -> Result<Field> {
        let (strict, of) = match node.kind {
            "strict_field" => (true, node.need("type")?),
            "lazy_field" => (false, node.need("type")?),
            _ => (self.world.units[self.file].extensions.strict_data, node),
        };
        Ok(Field { name, strict, of: of.clone() })
    }

    fn named_fields(&self, record: &Node) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        for field in record.all("field") {
            for name in field.all("name") {
                fields.push(self.field(Some(name.text.clone()), field.need("type")?)?);
            }
        }
        Ok(fields)
    }

    fn constructor<'n>(&self, node: &'n Node) -> Result<(&'n Node, Vec<Field>)> {
        let positional = |parts: Vec<&Node>| -> Result<Vec<Field>> {
            parts.into_iter().map(|part| self.field(None, part)).collect()
        };
        Ok(match node.kind {
            "data_constructor" if node.parts().count() > 1 => {
                return Err(node.place.unsupported("an existential type"));
            }
            "data_constructor" => return self.constructor(node.only()?),
            "gadt_constructor" => return Err(node.place.unsupported("GADT syntax")),
            "prefix" => (node.need("name")?, positional(node.all("field").collect())?),
            "infix" => {
                let operands = vec![node.need("left_operand")?, node.need("right_operand")?];
                (node.need("operator")?, positional(operands)?)
            }
            "record" => (node.need("name")?, self.named_fields(node.need("fields")?)?),
            "newtype_constructor" => {
                let field = node.need("field")?;
                let mut fields = match field.kind {
                    "record" => self.named_fields(field)?,
                    _ => positional(vec![field.only()?])?,
                };
                let [field] = &mut fields[..] else { return Err(node.unsupported()) };
                field.strict = true;
                (node.need("name")?, fields)
            }
            _ => return Err(node.unsupported()),
        })
    }

    fn data(&mut self, node: &Node) -> Result<()> {
        let (name, parameters) = type_head(node)?;
        let alternatives = node.get("constructor").into_iter().chain(node.within("constructors"));
        let alternatives = alternatives.map(|n| self.constructor(n)).collect::<Result<Vec<_>>>()?;
        if let Some(extra) = node.get("context").or(node.get("kind")) {
            return Err(extra.place.unsupported("a context or kind on a data type"));
        }
        let data = self.world.types.len();
        let mut derived = Vec::new();
        for clause in node.all("deriving") {
            derived.extend(derive(clause, data)?);
        }
        self.world.instances.extend(derived);
        let (mut members, mut labels) = (Vec::new(), Vec::new());
        for (name, fields) in alternatives {
            labels.extend(fields.iter().filter_map(|field| field.name.clone()));
            let kind = ValueKind::Constructor(Constructor { data, fields });
            members.push(self.value(name.name().clone(), name.place, kind));
        }
        let kind = TypeKind::Data { constructors: members.len(), newtype: node.kind == "newtype" };
        labels.sort();
        labels.dedup();
        for label in labels {
            members.push(self.value(label, node.place, ValueKind::Selector(data)));
        }
        let place = node.place;
        self.world.types.push(TypeDeclaration { name, place, parameters, members, kind });
        Ok(())
    }

    fn class(&mut self, node: &Node) -> Result<()> {
        let (name, parameters) = type_head(node)?;
        if parameters.len() != 1 || node.get("fundeps").is_some() {
            return Err(node.place.unsupported("a class without exactly one parameter"));
        }
        let group = members(node)?;
        let class = self.world.types.len();
        let method = |declared: Declared| {
            let message = format!("`{}` is no method of `{name}`", declared.name);
            let signature = declared.signature.clone().ok_or(declared.place.invalid(message))?;
            let (name, place) = (declared.name.clone(), declared.place);
            let default = Some(Declared { signature: None, ..declared });
            let default = default.filter(|default| !matches!(default.body, Body::Missing));
            Ok((name, place, ValueKind::Method { class, signature, default }))
        };
        let methods = group.declared.into_iter().map(method).collect::<Result<Vec<_>>>()?;
        let members =
            methods.into_iter().map(|(name, at, kind)| self.value(name, at, kind)).collect();
        self.world.units[self.file].fixities.extend(group.fixities);
        let (place, kind) = (node.place, TypeKind::Class);
        self.world.types.push(TypeDeclaration { name, place, parameters, members, kind });
        Ok(())
    }

    fn instance(&mut self, node: &Node, overlaps: bool) -> Result<()> {
        let several = |_| node.place.unsupported("an instance without exactly one type");
        let head = node.need("patterns").and_then(Node::only).map_err(several)?;
        let methods = match node.kind {
            "instance" => Methods::Written(members(node)?.declared),
            _ => Methods::Derived(node.get("via").or(node.get("strategy")).cloned()),
        };
        self.world.instances.push(InstanceDeclaration {
            class: node.need("name")?.clone(),
            context: node.get("context").and_then(|context| context.get("context")).cloned(),
            head: InstanceHead::Written(head.clone()),
            methods,
            overlaps,
        });
        Ok(())
    }
}

/// The instances of a `deriving` clause.
fn derive(clause: &Node, data: TypeId) -> Result<Vec<InstanceDeclaration>> {
    let classes = clause.need("classes")?;
    let classes = match classes.kind {
        "tuple" | "parens" | "unit" => classes.parts().collect(),
        _ => vec![classes],
    };
    let instance = |class: &Node| InstanceDeclaration {
        class: class.clone(),
        context: None,
        head: InstanceHead::Of(data),
        methods: Methods::Derived(clause.get("via").or(clause.get("strategy")).cloned()),
        overlaps: false,
    };
    Ok(classes.into_iter().map(instance).collect())
}
