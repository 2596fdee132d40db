//! One number of a queue's settings, which a slider or a search can turn.

use super::{Capacity, Form, Queue, QueueSetting, Stops, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dial {
    pub setting: QueueSetting,
    /// The user or the label, for a setting that has a value for each. Otherwise empty.
    pub key: String,
    /// For a capacity.
    pub measure: Option<Measure>,
}

/// The ways in which Hadoop lets a capacity be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Percent,
    Weight,
    Memory,
    Vcores,
}

impl From<QueueSetting> for Dial {
    /// A capacity is taken as a percentage.
    fn from(setting: QueueSetting) -> Self {
        let measure = (setting.form() == Form::Capacity).then_some(Measure::Percent);
        Self { setting, key: String::new(), measure }
    }
}

impl Dial {
    /// The value as `queue` writes it, without defaults or inheritance.
    pub fn get(&self, queue: &Queue) -> Option<f32> {
        let field = self.setting.of(queue);
        match self.measure {
            Some(measure) => measure.of(field.capacity(&self.key)?),
            None => field.number(&self.key),
        }
    }

    /// `None` unsets it. `absolute` supplies the other half of an absolute amount.
    pub fn put(&self, queue: &mut Queue, value: Option<f32>, absolute: Option<Capacity>) {
        let field = self.setting.of_mut(queue);
        match self.measure.zip(value) {
            Some((measure, value)) => {
                let text = measure.capacity(value, absolute).to_property();
                field.set_text(&self.key, &text).expect("a capacity reads its own text");
            }
            None => field.set_number(&self.key, value),
        }
    }

    /// The value where it is neither set nor inherited. `None` is no limit.
    pub fn default(&self) -> Option<f32> {
        // Nothing is nothing in any measure, but the whole is known only as a percentage.
        let is_percent = self.measure.is_none_or(|measure| measure == Measure::Percent);
        self.setting.row().default.filter(|default| is_percent || *default == 0.0)
    }

    pub fn is_whole(&self) -> bool {
        self.setting.form() == Form::Whole
            || matches!(self.measure, Some(Measure::Memory | Measure::Vcores))
    }

    pub fn stops(&self) -> Stops {
        match self.measure {
            None => self.setting.row().stops,
            Some(Measure::Percent) => Stops::Evenly { first: 0, last: 100, per_unit: 1 },
            Some(Measure::Weight) => Stops::Counts(100.0),
            Some(Measure::Memory) => Stops::Gigabytes(4096),
            Some(Measure::Vcores) => Stops::Counts(10_000.0),
        }
    }
}

impl Measure {
    fn of(self, capacity: Capacity) -> Option<f32> {
        match (self, capacity) {
            // Hadoop reads -1 as no maximum.
            (Self::Percent, Capacity::Percent(-1.0)) => Some(100.0),
            (Self::Percent, Capacity::Percent(value)) | (Self::Weight, Capacity::Weight(value)) => {
                Some(value)
            }
            (Self::Memory, Capacity::Absolute { memory_mb, .. }) => Some(memory_mb as f32),
            (Self::Vcores, Capacity::Absolute { vcores, .. }) => Some(vcores as f32),
            _ => None,
        }
    }

    fn capacity(self, value: f32, absolute: Option<Capacity>) -> Capacity {
        let (memory_mb, vcores) = match absolute {
            Some(Capacity::Absolute { memory_mb, vcores }) => (memory_mb, vcores),
            _ => (0, 0),
        };
        match self {
            Self::Percent => Capacity::Percent(value),
            Self::Weight => Capacity::Weight(value),
            Self::Memory => Capacity::Absolute { memory_mb: value as i64, vcores },
            Self::Vcores => Capacity::Absolute { memory_mb, vcores: value as i64 },
        }
    }
}
