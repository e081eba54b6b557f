//! Isabelle's lexical rules, as far as a theory may use them. Anything else is an error.

pub type Result<T> = std::result::Result<T, String>;

pub fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(fault()) }
}

const SYMBOLS: [&str; 3] = [r"\<Longrightarrow>", r"\<Rightarrow>", r"\<le>"];

pub struct Tokens(Vec<String>);

impl Tokens {
    /// Words, punctuation and strings with their quotes. Comments nest, and are dropped.
    pub fn new(mut text: &str) -> Result<Self> {
        require(text.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), || {
            "not ASCII".into()
        })?;
        let (mut tokens, mut depth) = (Vec::new(), 0);
        let is_word = |c: char| c.is_ascii_alphanumeric() || "_'?".contains(c);
        while let Some(c) = text.chars().next() {
            let mut length = 1;
            if text.starts_with("(*") {
                (depth, length) = (depth + 1, 2);
            } else if depth > 0 && text.starts_with("*)") {
                (depth, length) = (depth - 1, 2);
            } else if depth > 0 {
                require(c != '\\', || "a symbol in a comment".into())?;
            } else if !c.is_whitespace() {
                length = match c {
                    '"' => 2 + text[1..].find('"').ok_or("an open string")?,
                    '\\' => SYMBOLS.iter().find(|s| text.starts_with(**s)).ok_or("a symbol")?.len(),
                    ':' if text.starts_with("::") => 2,
                    _ if "()[],:|=+-".contains(c) => 1,
                    _ if is_word(c) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
                    _ => return Err(format!("the character {c}")),
                };
                tokens.push(text[..length].into());
            }
            text = &text[length..];
        }
        require(depth == 0, || "an open comment".into())?;
        tokens.reverse();
        Ok(Self(tokens))
    }

    /// The next token, or nothing at the end.
    pub fn peek(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    pub fn take(&mut self) -> Result<String> {
        self.0.pop().ok_or("the text ends early".into())
    }

    /// Takes these tokens, given with spaces between them, if all come next.
    pub fn accept(&mut self, phrase: &str) -> bool {
        let count = phrase.split(' ').count();
        let found = self.0.iter().rev().take(count).eq(phrase.split(' '));
        self.0.truncate(self.0.len() - if found { count } else { 0 });
        found
    }

    pub fn expect(&mut self, phrase: &str) -> Result<()> {
        require(self.accept(phrase), || format!("expected `{phrase}` at `{}`", self.peek()))
    }

    pub fn at_name(&self) -> bool {
        let keywords = "and assumes begin by case datatype definition end fix fixes for fun have if \
                        in inductive is lemma lemmas let o O of primrec proof qed rewrites show \
                        shows sorry oops term then using value where";
        let word = self.peek();
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && !word.ends_with('_')
            && !keywords.split(' ').any(|keyword| keyword == word)
    }

    pub fn name(&mut self) -> Result<String> {
        require(self.at_name(), || format!("`{}` is no name", self.peek()))?;
        self.take()
    }

    /// The names that come next.
    pub fn names(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.at_name().then(|| self.take().unwrap())).collect()
    }

    /// The tokens inside the string that comes next.
    pub fn string(&mut self) -> Result<Self> {
        let token = self.take()?;
        Self::new(token.strip_prefix('"').and_then(|t| t.strip_suffix('"')).ok_or("no string")?)
    }
}
