//! An explanation as text.

use unicode_width::UnicodeWidthStr;

use super::{
    Explanation, Finding, GateRow,
    paint::{BAD, BOLD, GOOD, pad, paint},
};
use crate::language::Language;

impl Explanation {
    pub fn to_text(&self, language: Language) -> String {
        let findings = self.findings.iter().map(|finding| paragraph(finding, language));
        let parts =
            [self.preface.join("\n")].into_iter().chain(findings).chain([self.remarks.join("\n")]);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

fn paragraph(finding: &Finding, language: Language) -> String {
    let who: Vec<&str> = [&finding.app, &finding.user, &finding.queue]
        .into_iter()
        .filter_map(Option::as_deref)
        .collect();
    let heading = match &who[..] {
        [] => finding.verdict.into(),
        who => format!("{}: {}", who.join(", "), finding.verdict),
    };
    let mut lines = vec![finding.reason.clone()];
    let widest =
        |cell: fn(&GateRow) -> &str| finding.gates.iter().map(|row| cell(row).width()).max();
    let [outcome_columns, gate_columns] =
        [widest(|row| row.outcome), widest(|row| row.gate)].map(Option::unwrap_or_default);
    lines.extend(finding.gates.iter().map(|row| {
        let outcome =
            paint(if row.has_failed { BAD } else { GOOD }, &pad(row.outcome, outcome_columns));
        format!("  {outcome}  {}  {}", pad(row.gate, gate_columns), row.numbers)
    }));
    if !finding.missing.is_empty() {
        let figures = finding.missing.join(language.pick("; ", "；"));
        lines.push(tr!(language, "The message lacks: {figures}.", "这条信息里没有：{figures}。"));
    }
    for (index, (name, value)) in finding.fix.iter().enumerate() {
        let label = if index == 0 {
            language.pick("Fix: ", "修改：")
        } else {
            language.pick("and: ", "以及：")
        };
        lines.push(format!("{label}{}", paint(BOLD, &format!("{name}={value}"))));
    }
    lines.extend(finding.notes.iter().cloned());
    format!("{}\n  {}", paint(BOLD, &heading), lines.join("\n  "))
}
