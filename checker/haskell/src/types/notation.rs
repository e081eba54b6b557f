//! Types as Haskell text.

use super::{Shape, Type, Types};
use crate::limits;
use crate::modules::{World, built_in};

impl Types {
    /// The type as Haskell writes it, in parentheses if it is an `argument` that needs them. It is
    /// cut off some way past [`limits::TYPE_NAME_BYTES`].
    pub fn show(&self, world: &World, of: Type, argument: bool) -> String {
        let mut text = String::new();
        self.write(world, of, if argument { 2 } else { 0 }, &mut text);
        text
    }

    fn write(&self, world: &World, of: Type, precedence: u8, text: &mut String) {
        if text.len() > limits::TYPE_NAME_BYTES {
            return;
        }
        let (head, arguments) = self.spine(of);
        let (name, id) = match self.shape(head) {
            &Shape::Constructor(id) => (&*world.types[id].name, Some(id)),
            Shape::Rigid(_, name) => (&**name, None),
            _ => ("_", None),
        };
        let id = id.filter(|&id| world.types[id].parameters.len() == arguments.len());
        let (open, separator, close, inner) = match id {
            Some(built_in::LIST) => ("[", "", "]", 0),
            Some(built_in::ARROW) if precedence > 0 => ("(", " -> ", ")", 1),
            Some(built_in::ARROW) => ("", " -> ", "", 1),
            Some(id) if built_in::is_tuple(id) => ("(", ", ", ")", 0),
            _ if precedence > 1 && !arguments.is_empty() => ("(", " ", ")", 2),
            _ => ("", " ", "", 2),
        };
        text.push_str(open);
        if inner == 2 {
            let plain = name.starts_with(|c: char| c.is_alphabetic() || "_([".contains(c));
            *text += &if plain { name.to_string() } else { format!("({name})") };
        }
        for (index, &argument) in arguments.iter().enumerate() {
            if index > 0 || inner == 2 {
                text.push_str(separator);
            }
            self.write(world, argument, if inner == 1 && index == 1 { 0 } else { inner }, text);
        }
        text.push_str(close);
    }
}
