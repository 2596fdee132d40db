//! The languages that yarnscope speaks.

/// Formats the English or the Chinese text. Both capture their arguments by name.
#[macro_export]
macro_rules! tr {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        $language.pick::<&dyn Fn() -> String>(&|| format!($english), &|| format!($chinese))()
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    En,
    Zh,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::En, Self::Zh];

    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::En => english,
            Self::Zh => chinese,
        }
    }

    pub fn code(self) -> &'static str {
        self.pick("en", "zh")
    }

    pub fn other(self) -> Self {
        self.pick(Self::Zh, Self::En)
    }
}

impl From<Language> for &'static str {
    fn from(language: Language) -> Self {
        language.code()
    }
}
