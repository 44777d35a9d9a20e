//! The values of a TOML table, each checked, with mistakes that say where they are.

use std::ops::RangeInclusive;

use board_cli::quote;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_datetime::Datetime;

/// What is wrong, at an offset in the text.
pub struct Mistake {
    pub at: usize,
    pub cause: String,
}

pub struct Fields<'a> {
    table: &'a DeTable<'a>,
    at: usize,
}

impl<'a> Fields<'a> {
    /// The fields of the `table` that begins `at` an offset, which must all be `known`.
    pub fn new(table: &'a DeTable<'a>, at: usize, known: &[&str]) -> Result<Self, Mistake> {
        for key in table.keys() {
            if !known.contains(&&**key.get_ref()) {
                let (name, known) = (quote(key.get_ref()), known.join(", "));
                let cause = format!("no se conoce {name}; aquí puede ir: {known}");
                return Err(Mistake { at: key.span().start, cause });
            }
        }
        Ok(Self { table, at })
    }

    /// A mistake in the value of `key`.
    pub fn mistake(&self, key: &str, cause: &str) -> Mistake {
        let at = self.table.get(key).map_or(self.at, |value| value.span().start);
        Mistake { at, cause: format!("«{key}» {cause}") }
    }

    /// A mistake in the `name` of this table.
    pub fn mistake_in_name(&self, name: &str, cause: &str) -> Mistake {
        Mistake { at: self.at, cause: format!("{} {cause}", quote(name)) }
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// The value of `key`, which is `default` if it is absent, and otherwise must be `what`.
    fn get<T>(
        &self,
        key: &str,
        default: Option<T>,
        what: &str,
        convert: impl Fn(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<T, Mistake> {
        match self.table.get(key).map(Spanned::get_ref) {
            Some(value) => {
                convert(value).ok_or_else(|| self.mistake(key, &format!("debe ser {what}")))
            }
            None => default.ok_or_else(|| self.mistake(key, &format!("falta; debe ser {what}"))),
        }
    }

    pub fn text(&self, key: &str, default: Option<&'a str>) -> Result<&'a str, Mistake> {
        self.get(key, default, "un texto entre comillas", DeValue::as_str)
    }

    pub fn flag(&self, key: &str) -> Result<bool, Mistake> {
        self.get(key, Some(false), "true o false, sin comillas", DeValue::as_bool)
    }

    pub fn number(
        &self,
        key: &str,
        default: Option<f64>,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Mistake> {
        let what = format!("un número entre {} y {}, sin comillas", range.start(), range.end());
        self.get(key, default, &what, |value| {
            let digits = match value {
                DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
                DeValue::Float(number) => number.as_str(),
                _ => return None,
            };
            digits.parse().ok().filter(|number| range.contains(number))
        })
    }

    pub fn optional_number(
        &self,
        key: &str,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>, Mistake> {
        self.has(key).then(|| self.number(key, None, range)).transpose()
    }

    pub fn texts(&self, key: &str) -> Result<Vec<&'a str>, Mistake> {
        self.get(key, Some(Vec::new()), "una lista de textos, como [\"C\", \"Python\"]", |value| {
            value.as_array()?.iter().map(|item| item.get_ref().as_str()).collect()
        })
    }

    pub fn date(&self, key: &str) -> Result<Option<Datetime>, Mistake> {
        let what = "una fecha sin comillas, como 2027-03-20 o 2027-03-20 23:59";
        self.get(key, Some(None), what, |value| {
            value.as_datetime().filter(|it| it.date.is_some()).map(|it| Some(*it))
        })
    }

    /// The table `key`, if there is one, whose fields must all be `known`.
    pub fn table(&self, key: &str, known: &[&str]) -> Result<Option<Self>, Mistake> {
        self.any_table(key)?.map(|it| Self::new(it.table, it.at, known)).transpose()
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table.keys().map(|key| &**key.get_ref())
    }

    /// The table `key`, if there is one, with whatever fields.
    pub fn any_table(&self, key: &str) -> Result<Option<Self>, Mistake> {
        let Some(value) = self.table.get(key) else { return Ok(None) };
        let table = value.get_ref().as_table();
        let table = table.ok_or_else(|| self.mistake(key, "debe ser { nombre = valor, … }"))?;
        Ok(Some(Self { table, at: value.span().start }))
    }

    /// The tables `[key.NAME]` in the order of the text, whose fields must all be `known`.
    pub fn named_tables(&self, key: &str, known: &[&str]) -> Result<Vec<(&'a str, Self)>, Mistake> {
        let Some(value) = self.table.get(key) else { return Ok(Vec::new()) };
        let misshapen = || self.mistake(key, &format!("lleva un nombre, como en [{key}.suma]"));
        let mut tables = Vec::new();
        for (name, value) in value.get_ref().as_table().ok_or_else(misshapen)? {
            let table = value.get_ref().as_table().ok_or_else(misshapen)?;
            tables.push((&**name.get_ref(), Self::new(table, name.span().start, known)?));
        }
        tables.sort_by_key(|(_, fields)| fields.at);
        Ok(tables)
    }

    /// The tables in the list `key`, whose fields must all be `known`.
    pub fn tables(&self, key: &str, known: &[&str]) -> Result<Vec<Self>, Mistake> {
        let items =
            self.get(key, Some(&[][..]), "una lista", |value| Some(&value.as_array()?[..]))?;
        let mut tables = Vec::new();
        for item in items {
            let table = item.get_ref().as_table();
            let table = table.ok_or_else(|| self.mistake(key, "debe ser una lista de { … }"))?;
            tables.push(Self::new(table, item.span().start, known)?);
        }
        Ok(tables)
    }
}
