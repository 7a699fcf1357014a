//! Works out the formulas and the seeded draws in a case's values.

use serde_json::{Map, Value};

/// The variables of one case, and the state of its random numbers.
pub struct Scope {
    pub variables: Map<String, Value>,
    pub random: u32,
}

impl Scope {
    /// `value` with each formula and each `one_of` worked out. A table's keys go in alphabetical order.
    pub fn evaluate(&mut self, value: &Value) -> Value {
        match value {
            Value::String(text) if text.starts_with('=') => self.formula(&text[1..]),
            Value::Array(items) => items.iter().map(|item| self.evaluate(item)).collect(),
            Value::Object(table) => match table.get("one_of").and_then(Value::as_array) {
                Some(choices) => {
                    let chosen = (self.draw() * choices.len() as f64) as usize;
                    self.evaluate(&choices[chosen])
                }
                None => sorted(table).map(|(key, item)| (key.clone(), self.evaluate(item))).collect(),
            },
            _ => value.clone(),
        }
    }

    /// The next number from 0 up to 1, by SplitMix32.
    fn draw(&mut self) -> f64 {
        self.random = self.random.wrapping_add(0x9e37_79b9);
        let mut bits = self.random;
        bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
        bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
        f64::from(bits ^ (bits >> 16)) / 2_f64.powi(32)
    }

    fn formula(&mut self, text: &str) -> Value {
        if let Some(value) = self.variables.get(text) {
            return value.clone();
        }
        let mut parser = Parser { scope: self, text, rest: text };
        let number = parser.sum();
        assert!(parser.rest.is_empty() && number.is_finite(), "`{text}` does not give a number");
        if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
    }
}

/// A table's entries in alphabetical order, whichever order `serde_json` was built to keep.
pub fn sorted(table: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    table.iter().collect::<std::collections::BTreeMap<_, _>>().into_iter()
}

struct Parser<'a> {
    scope: &'a mut Scope,
    text: &'a str,
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> f64 {
        let mut sum = self.product();
        while let Some(sign) = ['+', '-'].into_iter().find(|&sign| self.take(sign)) {
            sum = if sign == '+' { sum + self.product() } else { sum - self.product() };
        }
        sum
    }

    fn product(&mut self) -> f64 {
        let mut product = self.factor();
        while let Some(sign) = ['*', '/'].into_iter().find(|&sign| self.take(sign)) {
            product = if sign == '*' { product * self.factor() } else { product / self.factor() };
        }
        product
    }

    fn factor(&mut self) -> f64 {
        if self.take('-') {
            return -self.factor();
        }
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.".contains(c));
        let word = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        if !self.take('(') {
            let number = word.parse().ok().or_else(|| self.scope.variables.get(word)?.as_f64());
            return number.unwrap_or_else(|| panic!("`{word}` is not a number, in `{}`", self.text));
        }
        let mut arguments = vec![self.sum()];
        while self.take(',') {
            arguments.push(self.sum());
        }
        assert!(self.take(')'), "a bracket is left open in `{}`", self.text);
        match (word, &arguments[..]) {
            ("", &[number]) => number,
            ("floor", &[number]) => number.floor(),
            ("between", &[least, most]) => least + (most - least) * self.scope.draw(),
            ("scale", &[least, most]) => least * (most / least).powf(self.scope.draw()),
            _ => panic!("`{word}` is no function of those arguments, in `{}`", self.text),
        }
    }
}
