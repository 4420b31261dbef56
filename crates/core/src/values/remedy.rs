//! Advice that names a setting, which each front end spells in its own way.

/// A setting that would put an [`Error`](super::Error) right. The command spells it as a flag, and Python as a keyword.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    wording: &'static str,
    setting: &'static str,
    value: Option<String>,
}

impl Remedy {
    /// `wording` has `{}` where the setting goes, as in `"give {} to use it"`.
    pub fn new(wording: &'static str, setting: &'static str) -> Self {
        Self { wording, setting, value: None }
    }

    pub fn with_value(self, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }

    /// The name of the setting, as in the options struct: `regions_column`, say.
    pub fn setting(&self) -> &str {
        self.setting
    }

    /// The value to give it, if one is known.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// The advice, with `spelt` standing for the setting and its value.
    pub fn advice(&self, spelt: &str) -> String {
        self.wording.replacen("{}", spelt, 1)
    }
}
