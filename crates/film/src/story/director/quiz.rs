//! Lets the viewer be the scheduler: a few decisions, each stopped before its answer.

use yarnscope_core::{
    policy::Check,
    scene::{Framing, Pace},
    sorting::Sorting,
    trace::{Account, Wording},
};
use yarnscope_words::Language;

use super::{
    Director,
    pacing::{DECISION, FLIGHT},
};
use crate::story::{
    Bet, Focus, Move, Offered, Phase,
    caption::Caption,
    events::{Event, Kind},
    passage::Draft,
    words,
};

const MOST_DECISIONS: usize = 5;
/// Of a busy run, the later ones only repeat these.
const MOST_EXAMINED: usize = 2000;

/// Decisions that have the same teach the same: the outcome, and how the user stood to their limit.
fn lesson(event: &Event, account: &Account) -> (Kind, [bool; 3]) {
    let standing = account.gates.iter().find_map(|gate| match gate.check {
        Check::UserLimit { used, limit } if !event.kind.is_refusal() => {
            let [used_mb, limit_mb, request_mb] =
                [used, limit, account.request].map(|it| it.memory_mb);
            Some([used_mb == 0, used_mb == limit_mb, used_mb + request_mb > limit_mb])
        }
        _ => None,
    });
    (event.kind, standing.unwrap_or_default())
}

impl Director {
    pub fn quiz(&mut self) {
        let decisions = self.telling_decisions();
        for (number, (event, account)) in (1..).zip(&decisions) {
            self.pace = Pace::Skip;
            self.play_to(event.before, false);
            self.played_events += 1;
            self.direct(|to, language| {
                to.title =
                    words::literal(&tr!(language, "quiz-title", number, count = decisions.len()));
                to.focus = Focus { app: event.app, ..Focus::default() };
            });
            self.put(event, account);
            self.resolve(event);
        }
    }

    /// In the order that they come. Refusals are chosen first, since they are the rarer.
    fn telling_decisions(&self) -> Vec<(Event, Account)> {
        let decisions = self.coming_events().iter().filter(|event| event.kind.is_decision());
        let (refusals, grants): (Vec<&Event>, Vec<&Event>) =
            decisions.partition(|event| event.kind.is_refusal());
        let examined = [refusals, grants]
            .into_iter()
            .flat_map(|events| events.into_iter().take(MOST_EXAMINED));
        let all = Vec::from_iter(
            examined.filter_map(|event| Some((event, self.trace.decision(event.entry)?))),
        );
        let mut chosen: Vec<&(&Event, Account)> = Vec::new();
        // A lesson is repeated only to fill up, and then with another user.
        for minds_user in [false, true] {
            let key = |(event, account): &(&Event, Account)| {
                (
                    lesson(event, account),
                    minds_user.then(|| self.trace.apps[account.app.index()].user),
                )
            };
            for decision in &all {
                if chosen.len() < MOST_DECISIONS
                    && chosen.iter().all(|other| key(other) != key(decision))
                {
                    chosen.push(decision);
                }
            }
        }
        chosen.order_by_key(|(event, _)| event.entry);
        chosen.into_iter().map(|(event, account)| (**event, account.clone())).collect()
    }

    /// A beat that plays up to the comparison, and asks.
    fn put(&mut self, event: &Event, account: &Account) {
        self.subject = None;
        self.direct(|to, _| to.is_question = true);
        self.move_to(Framing::Scheduler);
        (self.at, self.subject) = (event.before, Some(*event));
        for (what, phase, length) in DECISION.into_iter().filter(|step| step.1 < Phase::Answer) {
            self.cue(what, phase, length);
        }
        let captions = self
            .told(|narrator| narrator.offer(account))
            .map(|marked| Caption { words: marked.words, ties: Vec::new() });
        let bet = Some(Language::ALL.map(|language| self.bet_on(event, account, language)));
        self.beats.push(Draft {
            cues: std::mem::take(&mut self.cues),
            captions,
            bet,
            ..Draft::default()
        });
    }

    fn bet_on(&self, event: &Event, account: &Account, language: Language) -> Bet {
        let (wording, gates) = (Wording::new(&self.trace, language), || account.gates.iter());
        let is_grant = matches!(event.kind, Kind::Grant | Kind::AmGrant);
        let closest = gates()
            .find(|gate| matches!(gate.check, Check::UserLimit { .. }))
            .or(gates().next_back());
        let reply = gates().find(|gate| gate.fails() && !is_grant).or(closest).map_or(
            String::new(),
            |gate| {
                let (gate, numbers) = (wording.name(gate.check), wording.numbers(gate.check));
                match is_grant {
                    true => tr!(language, "quiz-passes", gate, numbers),
                    false => tr!(language, "quiz-fails", gate, numbers),
                }
            },
        );
        let choices = [phrase!(language, "quiz-grant"), phrase!(language, "quiz-wait")];
        let offered =
            |choice| Offered { words: words::literal(choice), reply: words::literal(&reply) };
        Bet { choices: choices.map(offered).into(), right: usize::from(!is_grant) }
    }

    /// A beat that plays what Hadoop does.
    fn resolve(&mut self, event: &Event) {
        self.direct(|to, _| to.is_question = false);
        let [.., (what, phase, length)] = DECISION;
        self.cue(what, phase, length);
        self.at = event.after;
        self.cue(Move::Fly, Phase::Done, FLIGHT);
        self.movement = Some(0);
        self.narrate(false, |narrator| narrator.event(event));
    }
}
