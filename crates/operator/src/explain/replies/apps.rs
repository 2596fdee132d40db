//! Replies of `/apps` and `/apps/ID`: each app's diagnostics, and what it still asks for.

use yarnscope_core::vocabulary::Verdict::*;
use yarnscope_words::Language;

use crate::{
    config::Element,
    explain::{Clues, Explanation, Finding, advice, explain_pasted, logs::without_diagnostics},
    snapshot::{Ask, Resources, apps_in, asks, count, printable, usages},
};

pub fn explain(document: &Element, clues: &Clues, language: Language) -> Option<Explanation> {
    let apps = apps_in(document)?;
    let clues = Clues { full_cluster_mb: full_cluster_mb(&apps), ..clues.clone() };
    let mut explanation = Explanation::default();
    for app in &apps {
        let id = printable(app, "id");
        match finding_on(app, &clues, language) {
            Some(finding) => {
                let finding = finding.by_user(printable(app, "user").as_deref());
                let finding = finding.in_queue(printable(app, "queue").as_deref());
                explanation.findings.push(Finding { app: id, ..finding });
            }
            None => explanation.other_apps.extend(id),
        }
    }
    if explanation.findings.is_empty() {
        explanation.preface.push(match apps.len() {
            0 => tr!(language, "apps-reply-lists-no"),
            _ => tr!(language, "apps-no-app-reply"),
        });
    }
    let is_silent = |app: &&&Element| {
        app.text_of("state") == Some("RUNNING")
            && ["resourceRequests", "resourceInfo"].iter().all(|name| app.child(name).is_none())
    };
    if let silent @ 1.. = apps.iter().filter(is_silent).count() {
        explanation.remarks.push(tr!(language, "apps-running-apps-whose", silent));
    }
    Some(explanation)
}

/// An app's share of the cluster gives the cluster's size. A filter may have left apps out, so the
/// sum can show that the cluster is full, and never that it is not.
fn full_cluster_mb(apps: &[&Element]) -> Option<i64> {
    let has_labels =
        |app: &&Element| !usages(app).iter().all(|it| printable(it, "partitionName").is_none());
    if apps.iter().any(has_labels) {
        return None;
    }
    let held = apps.iter().filter_map(|app| {
        let percent = app.number::<f64>("clusterUsagePercentage").filter(|it| *it > 0.0)?;
        Some((count(app, "allocatedMB").filter(|mb| *mb > 0)?, percent))
    });
    let cluster_mb =
        held.map(|(mb, percent)| (mb as f64 * 100.0 / percent).round() as i64).max()?;
    let parts = apps.iter().flat_map(|app| ["allocatedMB", "reservedMB"].map(|it| count(app, it)));
    (cluster_mb - parts.flatten().sum::<i64>() < 1024).then_some(cluster_mb)
}

fn finding_on(app: &Element, clues: &Clues, language: Language) -> Option<Finding> {
    let asks = asks(app);
    let diagnostics = app.text_of("diagnostics").unwrap_or("");
    let by_diagnostics = || {
        let am = asks.first().map(|ask| ask.size.clone()).or(clues.am.clone());
        let found = explain_pasted(diagnostics, Clues { am, ..clues.clone() }, language)?;
        found.findings.into_iter().next_back()
    };
    match app.text_of("state") {
        Some("RUNNING") => waiting_tasks(app, &asks, clues, language),
        Some("FINISHED" | "KILLED") => None,
        Some("NEW" | "NEW_SAVING" | "SUBMITTED") => {
            Some(Finding::new(NotScheduler, phrase!(language, "apps-app-not-reached")))
        }
        Some("ACCEPTED") if diagnostics.is_empty() => Some(without_diagnostics(language)),
        Some("ACCEPTED") => by_diagnostics().or_else(|| {
            let reason = phrase!(language, "apps-app-accepted-diagnostics");
            Some(Finding::new(Undecided, reason).note(advice::fetch_scheduler(language)))
        }),
        _ => by_diagnostics(),
    }
}

fn waiting_tasks(
    app: &Element,
    asks: &[Ask],
    clues: &Clues,
    language: Language,
) -> Option<Finding> {
    let pending = usages(app).into_iter().filter_map(|usage| Resources::read(usage, "pending"));
    let pending = pending.fold(Resources::default(), |sum, part| &sum + &part);
    let wanted = match asks {
        [] if pending.memory_mb() <= 0 => return None,
        [] => pending.show(&[], language),
        _ => {
            let each = asks.iter().map(|Ask { size, count, label }| {
                let (size, on_label) =
                    (size.show_all(language), advice::on_label(label.as_deref(), language));
                tr!(language, "apps-container", count, size, on_label)
            });
            each.collect::<Vec<_>>().join(phrase!(language, "apps-and"))
        }
    };
    let waits = tr!(language, "apps-running-waits", wanted);
    let kinds = asks.iter().flat_map(|ask| ask.size.kinds()).chain(pending.kinds());
    let unmodelled: Vec<_> = kinds.filter(|it| !it.is_modelled()).cloned().collect();
    let finding = if let Some(cluster_mb) = clues.full_cluster_mb {
        let full = tr!(language, "apps-clusters-mb-full", cluster_mb);
        return Some(
            Finding::new(NoRoom, waits + &full).note(advice::for_gate(NoRoom, None, language)),
        );
    } else if !unmodelled.is_empty() {
        Finding::new(Unmodelled, waits)
            .or(&[UserLimit, QueueMaximum, NoRoom])
            .note(phrase!(language, "apps-asks-resource-yarnscope"))
    } else {
        Finding::new(Undecided, waits)
            .or(&[UserLimit, QueueMaximum, NoRoom])
            .note(phrase!(language, "apps-hadoop-gives-no"))
    };
    Some(finding.note(advice::fetch_scheduler(language)))
}
