//! An app, and why its next request waits.

use yarnscope_core::{
    naming::seconds,
    trace::{AppId, Rejection, Subject, Wording},
    vocabulary::{Verdict, capitalised},
};

use super::{GateRow, Inspector, Report, Row, Section, Stress, row};
use crate::words::{status_name, yarn_state};

impl Inspector<'_> {
    pub(super) fn app(self, app: AppId, report: &mut Report) {
        let Self { trace, moment, language } = self;
        let info = &trace.apps[app.index()];
        let submitted = self.moment_of(info.submitted_seq);
        let Some(state) = trace.app_at(app, moment) else {
            let name = phrase!(language, "app-will-submitted");
            let rows = vec![row(name, seconds(submitted.t_ms)).seeks(submitted)];
            report.sections = vec![Section { heading: String::new(), rows }];
            return;
        };
        report.gates = self.gates(app);
        report.diagnostics = trace.diagnostics(app, moment);
        if let Some(request) = state.next_request {
            let name = self.task_name(app, request.group, request.task_number);
            let the = if request.group == 0 { "the " } else { "" };
            let wait =
                trace.wait(app, moment).filter(|it| it.verdict != Verdict::AwaitingHeartbeat);
            report.title = match wait {
                Some(_) => tr!(language, "app-why-does-wait", the, name),
                None => tr!(language, "app-waits-only-turn", name),
            };
            let rows = match wait.map(|wait| (wait, wait.behind)) {
                None => {
                    let note = phrase!(language, "app-nothing-holds-back");
                    vec![row(phrase!(language, "app-only-turn"), "").note(note)]
                }
                Some((wait, Some(other))) => {
                    let reason = capitalised(&Wording::new(trace, language).reason(app, wait));
                    let behind =
                        row(phrase!(language, "app-behind"), &trace.apps[other.index()].name);
                    let behind = behind.note(reason + phrase!(language, "mark-stop"));
                    vec![behind.stress_if(true, Stress::Deciding).inspects(Subject::Request(other))]
                }
                Some(_) => Vec::new(),
            };
            report.sections.push(Section { heading: String::new(), rows });
            report.subtitle = self.owner(app, &self.size(request.size));
        }
        if let Some(account) = trace.account(app, moment)
            && let Some(place) = report.gates.iter().position(|gate| gate.is_blocking)
        {
            report.sections.push(self.working_of(&account, account.gates[place]));
        }
        let containers: Vec<_> = self.live(&info.containers).collect();
        let is_accepted = yarn_state(state.status) == "ACCEPTED";
        let mut rows = vec![
            row("State", yarn_state(state.status)).note(if is_accepted {
                status_name(state.status, language)
            } else {
                ""
            }),
            row("StartTime", seconds(submitted.t_ms)).seeks(submitted),
            row("Attempt", state.attempt),
            row("Running Containers", containers.len()),
            row("Allocated Memory", self.size(state.used)),
            row("Outstanding Requests", state.next_request.map_or(0, |it| it.outstanding)),
        ];
        rows.extend(self.user_and_queue(app));
        rows.extend(self.placement(app));
        rows.extend(self.label_row("AM container Node Label expression", info.partitions[0]));
        let next_task = state.next_request.filter(|request| request.group > 0);
        let asks_for = phrase!(language, "app-next-task-asks");
        rows.extend(next_task.and_then(|request| self.label_row(asks_for, request.partition)));
        let list = self.listed(&containers, |id| {
            let it = &trace.containers[id.index()];
            row(self.task_name(app, it.group, it.task_number), self.node_name(it.node))
                .inspects(Subject::Container(id))
        });
        let heading = if report.gates.is_empty() { String::new() } else { info.name.clone() };
        report.sections.push(Section { heading, rows });
        report.sections.push(self.section(message!("app-containers"), list));
    }

    /// Nothing in a run without placement rules.
    fn placement(self, app: AppId) -> Option<Row> {
        let (language, info, rules) =
            (self.language, &self.trace.apps[app.index()], &self.trace.placement_rules);
        let name = match self.trace.rejection(app) {
            Some(Rejection::ByRule) => phrase!(language, "app-rejected-by"),
            _ => phrase!(language, "app-placed-by"),
        };
        let named = &info.named_queue;
        match info.rule {
            Some(index) => {
                let (number, rule) = (index + 1, &rules[index as usize]);
                let note = tr!(language, "app-was-submitted", rule, named);
                Some(row(name, tr!(language, "app-rule", number)).note(note))
            }
            None if rules.is_empty() => None,
            None => {
                let note = tr!(language, "app-went-queue-named", named);
                Some(row(name, phrase!(language, "app-no-rule")).note(note))
            }
        }
    }

    fn gates(self, app: AppId) -> Vec<GateRow> {
        let wording = Wording::new(self.trace, self.language);
        let blocking = self.trace.blocking_gate(app, self.moment);
        let mut is_reached = true;
        let gates = self.trace.gates(app, self.moment).into_iter().map(|gate| {
            let (name, figures) = (wording.name(gate.check), wording.numbers(gate.check));
            let is_blocking = Some(gate.check) == blocking;
            let row = GateRow { name, figures, outcome: gate.outcome, is_reached, is_blocking };
            is_reached &= !is_blocking;
            row
        });
        gates.collect()
    }

    pub(super) fn user_and_queue(self, app: AppId) -> [Row; 2] {
        let info = &self.trace.apps[app.index()];
        let queue = &self.trace.queues[info.queue.index()];
        [
            row("User", self.user_of(app)).inspects(Subject::User(info.queue, info.user)),
            row("Queue", &queue.path).inspects(Subject::Queue(info.queue)),
        ]
    }
}
