//! Holds a text to the limits by its tokens alone. Its tree would take dozens of times its size.

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, *};

use crate::limits::{self, Limit};
use crate::{Error, text};

const LISTS: [(&str, Limit); 3] =
    [("body", limits::BODIES), ("joint", limits::JOINTS), ("action", limits::ACTIONS)];

pub(crate) fn check(text: &str) -> Result<(), Error> {
    limits::size(text.len() as u64, limits::TOML_BYTES)?;
    let mut counts = Counts::default();
    Source::new(text).lex().try_for_each(|token| {
        let span = token.span();
        let counted = counts.count(token.kind(), &text[span.start()..span.end()]);
        counted.map_err(|error| error.on_line(text::line_at(text.as_bytes(), span.start())))
    })
}

#[derive(Default)]
struct Counts {
    depth: u64,
    values: u64,
    items: [u64; LISTS.len()],
    /// The keys so far in the current header or assignment.
    keys: u32,
    assigns: bool,
    /// The list that those keys name, if they name one.
    list: Option<usize>,
}

impl Counts {
    fn count(&mut self, kind: TokenKind, text: &str) -> Result<(), Error> {
        match kind {
            Newline if self.depth == 0 => (self.keys, self.assigns, self.list) = (0, false, None),
            Atom | BasicString | LiteralString if !self.assigns => {
                let key = text.trim_matches(['"', '\'']);
                self.list = LISTS.iter().position(|&(name, _)| self.keys == 0 && name == key);
                self.keys += 1;
            }
            Equals | Comma => {
                (self.assigns, self.values) = (true, self.values + 1);
                limits::TOML_VALUES.check(self.values)?;
            }
            LeftSquareBracket | LeftCurlyBracket => {
                self.depth += 1;
                limits::TOML_NESTING.check(self.depth)?;
            }
            RightSquareBracket | RightCurlyBracket => {
                // Both `[[body]]` and an item of `body = [{ ... }]` close two deep.
                if let Some(list) = self.list.filter(|_| self.depth == 2) {
                    self.items[list] += 1;
                    LISTS[list].1.check(self.items[list])?;
                }
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
        Ok(())
    }
}
