//! A capacity's text as Hadoop takes it, which is not always as it was meant.

use yarnscope_core::scene::{Capacity, Topic};

use super::{
    notes::Kind,
    settings::{Settings, java_trim},
};

/// The capacity that `untrimmed`, the value of `key`, comes to, in a form that `Capacity` reads.
/// `None` for a plain number, which Hadoop reads like any other.
pub fn as_hadoop_reads(settings: &mut Settings, key: &str, untrimmed: &str) -> Option<String> {
    let text = java_trim(untrimmed);
    let Some(list) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) else {
        if text.ends_with('w') && !untrimmed.ends_with('w') {
            refuse_white_space(settings, key);
        }
        return None;
    };
    // Hadoop's pattern lets one line break follow.
    let untrimmed = untrimmed.strip_suffix('\n').unwrap_or(untrimmed);
    let mut cause = None;
    let (mut kept, mut others) = (Vec::new(), Vec::new());
    for (name, amount) in list.split(',').map(|pair| pair.split_once('=').unwrap_or((pair, ""))) {
        let (name, unit) =
            (name.trim(), amount.trim().trim_start_matches(|it: char| it.is_ascii_digit()));
        let is_known = |unit| format!("[memory=1{unit}]").parse::<Capacity>().is_ok();
        if amount.trim() != amount {
            refuse_white_space(settings, key);
        }
        match name {
            "memory" | "memory-mb"
                if unit != "w" && unit.chars().all(char::is_alphabetic) && !is_known(unit) =>
            {
                let unit: String = unit.chars().take(4).collect();
                cause = Some(say!("capacities-not-unit-write", unit));
            }
            "memory" | "memory-mb" | "vcores" => kept.push(format!("{name}={amount}")),
            _ if name.to_lowercase().starts_with("mem") => {
                cause = Some(say!("capacities-resource-called-memory"));
            }
            _ if amount.trim() == "0" => {}
            _ => others.push(name),
        }
    }
    if untrimmed.contains(['\n', '\r', '\t']) {
        refuse_white_space(settings, key);
    } else if untrimmed != text {
        cause = Some(say!("capacities-there-white-space"));
    }
    if !others.is_empty() {
        settings.leave_out(Topic::Resources, key, &format!("capacity [{}]", others.join(",")));
    }
    let Some(cause) = cause else { return Some(format!("[{}]", kept.join(","))) };
    let why = match key.ends_with(".maximum-capacity") {
        true => say!("capacities-queue-no-maximum", cause),
        false => {
            say!("capacities-queue-guaranteed-0", cause)
        }
    };
    settings.explain(Kind::AmountIgnored, key, why);
    Some("[memory=0,vcores=0]".into())
}

pub fn refuse_white_space(settings: &mut Settings, key: &str) {
    let why = say!("capacities-white-space-around");
    settings.explain(Kind::Refused, key, why);
}
