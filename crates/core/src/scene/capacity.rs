//! A queue's share in any of Hadoop's three modes.

use serde::{Deserialize, Serialize, de};

/// A number, or Hadoop's text: `"2w"`, `"[memory=4096,vcores=4]"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Capacity {
    Percent(f32),
    Weight(f32),
    Absolute { memory_mb: i64, vcores: i64 },
}

impl std::str::FromStr for Capacity {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let parsed = match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            Some(list) => absolute(list),
            None => match text.strip_suffix('w') {
                Some(weight) => weight.trim().parse().ok().map(Self::Weight),
                None => text.parse().ok().map(Self::Percent),
            },
        };
        parsed.ok_or_else(|| say!("capacity-not", text, forms = forms()))
    }
}

fn forms() -> &'static str {
    said!("capacity-capacity-such-25")
}

fn absolute(list: &str) -> Option<Capacity> {
    let (mut memory_mb, mut vcores) = (0, 0);
    for pair in list.split(',') {
        let (name, value) = pair.split_once('=')?;
        match name.trim() {
            "memory" | "memory-mb" => memory_mb = megabytes(value.trim())?,
            "vcores" => vcores = value.trim().parse().ok()?,
            _ => return None,
        }
    }
    Some(Capacity::Absolute { memory_mb, vcores })
}

/// Hadoop's units: `Gi` is 1024 `Mi` and `G` is 1000 `M`. A bare number is in `Mi`.
fn megabytes(text: &str) -> Option<i64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit_bytes: i128 = match &text[digits.len()..] {
        "Ki" => 1 << 10,
        "" | "Mi" => 1 << 20,
        "Gi" => 1 << 30,
        "Ti" => 1 << 40,
        "Pi" => 1 << 50,
        "k" => 1_000,
        "M" => 1_000_000,
        "G" => 1_000_000_000,
        "T" => 1_000_000_000_000,
        "P" => 1_000_000_000_000_000,
        _ => return None,
    };
    i64::try_from((i128::from(digits.parse::<i64>().ok()?) * unit_bytes) >> 20).ok()
}

impl std::fmt::Display for Capacity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Percent(percent) => write!(formatter, "{percent}"),
            Self::Weight(weight) => write!(formatter, "{weight}w"),
            Self::Absolute { memory_mb, vcores } => {
                write!(formatter, "[memory={memory_mb},vcores={vcores}]")
            }
        }
    }
}

impl Serialize for Capacity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Percent(percent) => serializer.serialize_f32(*percent),
            text => serializer.collect_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Capacity {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberOrText)
    }
}

struct NumberOrText;

impl de::Visitor<'_> for NumberOrText {
    type Value = Capacity;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(forms())
    }

    fn visit_u64<E>(self, percent: u64) -> Result<Capacity, E> {
        Ok(Capacity::Percent(percent as f32))
    }

    fn visit_i64<E>(self, percent: i64) -> Result<Capacity, E> {
        Ok(Capacity::Percent(percent as f32))
    }

    fn visit_f64<E>(self, percent: f64) -> Result<Capacity, E> {
        Ok(Capacity::Percent(percent as f32))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Capacity, E> {
        text.parse().map_err(E::custom)
    }
}
