//! TOML tables whose keys are all known.

use toml::de::DeTable;

use super::value::Value;
use crate::{Error, spelling};

/// The keys that a table may have, in groups that tables can share.
pub(super) type Keys<'k> = &'k [&'k [&'static str]];

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub value: Value<'a>,
    entries: &'a DeTable<'a>,
}

impl<'a> Value<'a> {
    /// A table whose keys have yet to be checked, with [`Table::allow`].
    pub fn any_table(self) -> Result<Table<'a>, Error> {
        let entries = self.item.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table { value: self, entries })
    }

    pub fn table(self, keys: Keys<'_>) -> Result<Table<'a>, Error> {
        self.any_table()?.allow(keys, &format!("`{}`", self.key))
    }
}

impl<'a> Table<'a> {
    /// Refuses the first key that is not among `keys`. `owner` is what messages call the table.
    pub fn allow(self, keys: Keys<'_>, owner: &str) -> Result<Self, Error> {
        let is_known = |key: &str| keys.iter().any(|group| group.contains(&key));
        let unknown = self.entries.keys().filter(|key| !is_known(key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let hint = spelling::suggestion_or_list(key.get_ref(), &keys.concat());
        Err(self.value.error_at(key.span().start, format!("{owner} has no key `{}`{hint}", key.get_ref())))
    }

    pub fn find(&self, key: &'static str) -> Option<Value<'a>> {
        self.entries.get(key).map(|item| Value { key, item, ..self.value })
    }

    pub fn get<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.find(key).map(read).transpose()
    }

    pub fn need<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.get(key, read)?.ok_or_else(|| self.value.error(format_args!("needs the key `{key}`")))
    }

    /// Overwrites a default, if the key is there.
    pub fn set<T>(
        &self,
        key: &'static str,
        field: &mut T,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<(), Error> {
        if let Some(value) = self.get(key, read)? {
            *field = value;
        }
        Ok(())
    }

    /// The items of an array of tables; none if the key is not there.
    pub fn each<T>(
        &self,
        key: &'static str,
        read: impl FnMut(Value<'a>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        match self.find(key) {
            None => Ok(Vec::new()),
            Some(value) if value.item.get_ref().is_table() => {
                Err(value.error("is a list of tables: write its header in double brackets"))
            }
            Some(value) => value.list(read),
        }
    }
}

/// One `kind` of joint or action: its own keys, and what reads them.
pub(super) type Kind<T> = (&'static [&'static str], fn(&Table<'_>) -> Result<T, Error>);

impl<'a> Value<'a> {
    /// A table whose `kind` decides which keys it may have beside the `common` ones.
    pub fn table_of_kind<T>(
        self,
        common: &[&'static str],
        kinds: &[(&str, Kind<T>)],
    ) -> Result<(Table<'a>, T), Error> {
        let table = self.any_table()?;
        if table.find("kind").is_none() {
            // If `kind` is misspelt, say that rather than that it is missing.
            let all: Vec<_> = kinds.iter().map(|(_, (keys, _))| *keys).chain([common]).collect();
            self.table(&all)?;
        }
        let (keys, read) = table.need("kind", |kind| kind.word(kinds))?;
        let owner = format!("`{}` of kind {}", self.key, table.need("kind", Value::string)?);
        Ok((table, read(&table.allow(&[common, keys], &owner)?)?))
    }
}
