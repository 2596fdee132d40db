//! An explanation as text.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;
use yarnscope_core::vocabulary::Verdict;
use yarnscope_words::Language;

use super::{
    Explanation, Finding, GateRow, Plan,
    paint::{BAD, BOLD, GOOD, pad, paint},
};

impl Explanation {
    pub fn to_text(&self, language: Language) -> String {
        let mut parts = vec![self.assumptions.join("\n"), self.preface.join("\n")];
        parts.extend(self.findings.iter().map(|finding| paragraph(finding, language)));
        parts.extend(self.plan.iter().map(|plan| plan_paragraph(plan, language)));
        parts.push(self.remarks.join("\n"));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n") + "\n"
    }
}

fn under(heading: &str, lines: &[String]) -> String {
    format!("{}\n  {}", paint(BOLD, heading), lines.join("\n  "))
}

fn paragraph(finding: &Finding, language: Language) -> String {
    let who = [&finding.app, &finding.user, &finding.queue, &finding.node];
    let who: Vec<&str> = who.into_iter().filter_map(Option::as_deref).collect();
    let mut heading = match &who[..] {
        [] => finding.verdict.code().into(),
        who => format!("{}: {}", who.join(", "), finding.verdict.code()),
    };
    if !finding.possible.is_empty()
        && ![Verdict::Undecided, Verdict::NotActivated].contains(&finding.verdict)
    {
        heading += phrase!(language, "report-likely-not-certain");
    }
    let mut lines = vec![finding.reason.clone()];
    let widest =
        |cell: fn(&GateRow) -> &str| finding.gates.iter().map(|row| cell(row).width()).max();
    let [outcome_columns, gate_columns] =
        [widest(|row| &row.outcome), widest(|row| &row.gate)].map(Option::unwrap_or_default);
    lines.extend(finding.gates.iter().map(|row| {
        let outcome =
            paint(if row.has_failed { BAD } else { GOOD }, &pad(&row.outcome, outcome_columns));
        format!("  {outcome}  {}  {}", pad(&row.gate, gate_columns), row.numbers)
    }));
    if !finding.missing.is_empty() {
        let figures = finding.missing.join(phrase!(language, "mark-semicolon"));
        lines.push(tr!(language, "report-not-given", figures));
    }
    let now = phrase!(language, "report-now");
    for (index, note) in finding.now.iter().flat_map(|now| &now.notes).enumerate() {
        lines.push(pad(if index == 0 { now } else { "" }, now.width()) + note);
    }
    lines.extend(finding.notes.iter().cloned());
    under(&heading, &lines)
}

fn plan_paragraph(plan: &Plan, language: Language) -> String {
    let listed = |settings: &BTreeMap<String, String>| -> Vec<String> {
        settings.iter().map(|(name, value)| format!("{name}={value}")).collect()
    };
    let mut lines: Vec<String> = listed(&plan.settings).iter().map(|it| paint(BOLD, it)).collect();
    lines.extend(plan.notes.iter().cloned());
    if plan.smallest_step != plan.settings {
        lines.push(phrase!(language, "report-smallest-step-wins").into());
        lines.extend(listed(&plan.smallest_step).iter().map(|setting| format!("  {setting}")));
    }
    match (lines.is_empty(), plan.settings.is_empty()) {
        (true, _) => String::new(),
        (_, true) => under(phrase!(language, "report-plan-no-change"), &lines),
        _ => under(phrase!(language, "report-plan"), &lines),
    }
}
