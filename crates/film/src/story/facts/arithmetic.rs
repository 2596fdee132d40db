//! Sums of values, such as `(etl.used - etl.am_used) / 2`. A sign has a space on each side.

use yarnscope_core::error::{Problem, Result};

use super::{Facts, Value, times::Time};

const MOST_SIGNS: usize = 20;

/// The last of these signs that no bracket encloses, and what stands on each side of it.
fn split<'t>(text: &'t str, signs: &str) -> Option<(&'t str, char, &'t str)> {
    let mut depth = 0;
    let (at, sign) = text.char_indices().rfind(|&(at, letter)| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth == 0
            && signs.contains(letter)
            && text[..at].ends_with(' ')
            && text[at + letter.len_utf8()..].starts_with(' ')
    })?;
    Some((&text[..at], sign, &text[at + sign.len_utf8()..]))
}

impl Facts<'_> {
    /// The value, and the facts that its first name is of.
    pub(super) fn sum(&self, text: &str) -> Result<(Value, Self)> {
        let signs = text.split(' ').filter(|word| word.chars().count() == 1).count();
        if signs > 2 * MOST_SIGNS || text.matches('(').count() > MOST_SIGNS {
            return Err(Problem::new(say!("arithmetic-too-long", most = MOST_SIGNS)));
        }
        let text = text.trim();
        let named = || self.in_run(text).and_then(|(facts, name)| Ok((facts.named(name)?, facts)));
        let Some((left, sign, right)) = split(text, "+-−").or_else(|| split(text, "*×/÷"))
        else {
            return match (text.parse(), text.strip_prefix('(').and_then(|it| it.strip_suffix(')')))
            {
                (Ok(number), _) => Ok((Value::Number(number), *self)),
                (_, Some(inside)) => self.sum(inside),
                _ => named(),
            };
        };
        let worked = self.sum(left).and_then(|(one, facts)| {
            let (other, others) = self.sum(right)?;
            let facts = if left.trim().parse::<f64>().is_ok() { others } else { facts };
            let value = apply(&one, sign, &other)
                .filter(|value| value.number().is_some_and(f64::is_finite));
            Ok((value.ok_or_else(|| Problem::new(say!("arithmetic-no-value", text)))?, facts))
        });
        // An app's name may have a dash of its own.
        worked.or_else(|problem| named().map_err(|_| problem))
    }
}

fn apply(one: &Value, sign: char, other: &Value) -> Option<Value> {
    use Value::{Number, Percent, SizeMb};
    let (left, right) = (one.number()?, other.number()?);
    let like = |value: &Value, count| match value {
        SizeMb(_) => SizeMb(count),
        Percent(_) => Percent(count),
        Value::Time(time) => Value::Time(Time { count, is_open: false, ..*time }),
        _ => Number(count),
    };
    let is_alike = std::mem::discriminant(one) == std::mem::discriminant(other);
    let plain = |value: &Value| match value {
        Number(number) => Some(*number),
        Percent(percent) => Some(percent / 100.0),
        _ => None,
    };
    Some(match (sign, one, other) {
        ('+' | '-' | '−', ..) => {
            let sum = if sign == '+' { left + right } else { left - right };
            match (one, other) {
                (Number(_), unit) | (unit, Number(_)) => like(unit, sum),
                _ => is_alike.then(|| like(one, sum))?,
            }
        }
        ('*' | '×', Percent(_), Number(_)) => Percent(left * right),
        ('*' | '×', ..) => match plain(other) {
            Some(times) => like(one, left * times),
            None => like(other, plain(one)? * right),
        },
        _ if is_alike => Number(left / right),
        _ => like(one, left / plain(other)?),
    })
}
