//! The types that a setting can have, each as Hadoop's text and as a slider's number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Capacity;

/// Why a property's text gives no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unread {
    /// Hadoop does not start. This says what it wants.
    Refused(&'static str),
    /// Hadoop takes the default.
    NotBoolean,
    NotModelled,
}

/// How a value is changed by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Fraction,
    Whole,
    Switch,
    Choice([&'static str; 2]),
    /// One number or two, by its [`Measure`](super::Measure).
    Capacity,
    /// It has no control.
    Text,
}

pub trait Value: Clone {
    const FORM: Form;

    /// `text` has been trimmed.
    fn from_property(text: &str) -> Result<Self, Unread>;

    fn to_property(&self) -> String;

    /// A switch is 0 or 1, and a choice is its index.
    fn to_number(&self) -> Option<f32> {
        None
    }

    fn from_number(_: f32) -> Option<Self> {
        None
    }

    fn as_capacity(&self) -> Option<Capacity> {
        None
    }
}

/// Java lets a number end with its type.
pub fn java_fraction<T: std::str::FromStr>(text: &str) -> Result<T, Unread> {
    let digits = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    digits.parse().map_err(|_| Unread::Refused(said!("value-number")))
}

pub fn java_whole<T: TryFrom<i64>>(text: &str) -> Result<T, Unread> {
    let hexadecimal = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let number = hexadecimal.map_or(text.parse(), |digits| i64::from_str_radix(digits, 16));
    let number = number.ok().and_then(|number| number.try_into().ok());
    number.ok_or(Unread::Refused(said!("value-whole-number-within")))
}

impl Value for f32 {
    const FORM: Form = Form::Fraction;

    fn from_property(text: &str) -> Result<Self, Unread> {
        java_fraction(text)
    }

    fn to_property(&self) -> String {
        self.to_string()
    }

    fn to_number(&self) -> Option<f32> {
        Some(*self)
    }

    fn from_number(number: f32) -> Option<Self> {
        Some(number)
    }
}

impl Value for i32 {
    const FORM: Form = Form::Whole;

    fn from_property(text: &str) -> Result<Self, Unread> {
        java_whole(text)
    }

    fn to_property(&self) -> String {
        self.to_string()
    }

    fn to_number(&self) -> Option<f32> {
        Some(*self as f32)
    }

    fn from_number(number: f32) -> Option<Self> {
        Some(number as i32)
    }
}

impl Value for bool {
    const FORM: Form = Form::Switch;

    fn from_property(text: &str) -> Result<Self, Unread> {
        text.to_ascii_lowercase().parse().map_err(|_| Unread::NotBoolean)
    }

    fn to_property(&self) -> String {
        self.to_string()
    }

    fn to_number(&self) -> Option<f32> {
        Some(f32::from(*self))
    }

    fn from_number(number: f32) -> Option<Self> {
        Some(number != 0.0)
    }
}

impl Value for String {
    const FORM: Form = Form::Text;

    fn from_property(text: &str) -> Result<Self, Unread> {
        Ok(text.into())
    }

    fn to_property(&self) -> String {
        self.clone()
    }
}

impl Value for Vec<String> {
    const FORM: Form = Form::Text;

    fn from_property(text: &str) -> Result<Self, Unread> {
        Ok(text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(Into::into).collect())
    }

    /// An empty value would set nothing, so Hadoop's empty list is a space.
    fn to_property(&self) -> String {
        if self.is_empty() { " ".into() } else { self.join(",") }
    }
}

impl Value for Capacity {
    const FORM: Form = Form::Capacity;

    fn from_property(text: &str) -> Result<Self, Unread> {
        java_fraction(text)
            .map(Self::Percent)
            .or_else(|_| text.parse())
            .map_err(|_| Unread::Refused(said!("value-percentage-such-25")))
    }

    fn to_property(&self) -> String {
        self.to_string()
    }

    fn as_capacity(&self) -> Option<Capacity> {
        Some(*self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OrderingPolicy {
    #[default]
    Fifo,
    Fair,
}

impl Value for OrderingPolicy {
    const FORM: Form = Form::Choice(["fifo", "fair"]);

    fn from_property(text: &str) -> Result<Self, Unread> {
        match text.rsplit('.').next().unwrap_or(text) {
            "fifo" | "FifoOrderingPolicy" => Ok(Self::Fifo),
            "fair" | "FairOrderingPolicy" => Ok(Self::Fair),
            "fifo-with-partitions" | "fifo-for-pending-apps" => Err(Unread::NotModelled),
            _ if text.contains('.') => Err(Unread::NotModelled),
            _ => Err(Unread::Refused(said!("value-leaf-queues-policy"))),
        }
    }

    fn to_property(&self) -> String {
        if *self == Self::Fair { "fair" } else { "fifo" }.into()
    }

    fn to_number(&self) -> Option<f32> {
        Some((*self == Self::Fair).into())
    }

    fn from_number(number: f32) -> Option<Self> {
        Some(if number == 0.0 { Self::Fifo } else { Self::Fair })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum QueueState {
    #[default]
    Running,
    Stopped,
}

impl Value for QueueState {
    const FORM: Form = Form::Choice(["RUNNING", "STOPPED"]);

    fn from_property(text: &str) -> Result<Self, Unread> {
        match &*text.to_ascii_uppercase() {
            "RUNNING" => Ok(Self::Running),
            "STOPPED" => Ok(Self::Stopped),
            _ => Err(Unread::Refused(said!("value-running-stopped"))),
        }
    }

    fn to_property(&self) -> String {
        if *self == Self::Stopped { "STOPPED" } else { "RUNNING" }.into()
    }

    fn to_number(&self) -> Option<f32> {
        Some((*self == Self::Stopped).into())
    }

    fn from_number(number: f32) -> Option<Self> {
        Some(if number == 0.0 { Self::Running } else { Self::Stopped })
    }
}

/// Where a queue keeps a setting: one value or none, or a value for each user or label. The lone
/// value goes by the empty key.
pub trait Slot {
    type Value: Value;

    fn entries(&self) -> impl Iterator<Item = (&str, &Self::Value)>;

    fn at(&self, key: &str) -> Option<&Self::Value>;

    fn put(&mut self, key: &str, value: Option<Self::Value>);
}

impl<T: Value> Slot for Option<T> {
    type Value = T;

    fn entries(&self) -> impl Iterator<Item = (&str, &T)> {
        self.iter().map(|value| ("", value))
    }

    fn at(&self, _: &str) -> Option<&T> {
        self.as_ref()
    }

    fn put(&mut self, _: &str, value: Option<T>) {
        *self = value;
    }
}

impl<T: Value> Slot for BTreeMap<String, T> {
    type Value = T;

    fn entries(&self) -> impl Iterator<Item = (&str, &T)> {
        self.iter().map(|(key, value)| (key.as_str(), value))
    }

    fn at(&self, key: &str) -> Option<&T> {
        self.get(key)
    }

    fn put(&mut self, key: &str, value: Option<T>) {
        match value {
            Some(value) => self.insert(key.into(), value),
            None => self.remove(key),
        };
    }
}

/// A [`Slot`] of any type, for code that goes through every setting.
pub trait Field {
    /// Each key with its value as Hadoop's text.
    fn texts(&self) -> Vec<(&str, String)>;

    fn set_text(&mut self, key: &str, text: &str) -> Result<(), Unread>;

    fn number(&self, key: &str) -> Option<f32>;

    fn set_number(&mut self, key: &str, number: Option<f32>);

    fn capacity(&self, key: &str) -> Option<Capacity>;
}

impl<S: Slot> Field for S {
    fn texts(&self) -> Vec<(&str, String)> {
        self.entries().map(|(key, value)| (key, value.to_property())).collect()
    }

    fn set_text(&mut self, key: &str, text: &str) -> Result<(), Unread> {
        Value::from_property(text).map(|value| self.put(key, Some(value)))
    }

    fn number(&self, key: &str) -> Option<f32> {
        self.at(key)?.to_number()
    }

    fn set_number(&mut self, key: &str, number: Option<f32>) {
        self.put(key, number.and_then(Value::from_number));
    }

    fn capacity(&self, key: &str) -> Option<Capacity> {
        self.at(key)?.as_capacity()
    }
}
