//! Finding Hadoop's diagnostics in pasted text.
//!
//! A terminal wraps a message anywhere, even inside a number, so all matching is done on the text
//! with its white space taken out.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::policy::Amount;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// The opening words of a message, when no cause follows them.
    NotActivated,
    Activated,
    QueueAmLimit,
    UserAmLimit,
    NoNodes,
    UserLimit,
    NodePassedOver,
    UserFull,
    QueueFull,
    ClusterFull,
    QueueStopped,
    UnknownQueue,
    TooLarge,
    AmHasContainer,
}

const MARKERS: [(Topic, &str); 14] = [
    (Topic::NotActivated, "schedulerandisnotyetactivated"),
    (Topic::Activated, "waitingforresourcestobeassignedforAM"),
    (Topic::QueueAmLimit, "Queue'?sAMresourcelimitexceeded"),
    (Topic::UserAmLimit, "User'?sAMresourcelimitexceeded"),
    (Topic::NoNodes, "asclusterresourceisempty"),
    (Topic::UserLimit, "Usercapacityhasreacheditsmaximumlimit"),
    (Topic::NodePassedOver, "LastNodewhichwasprocessed"),
    (Topic::UserFull, "alreadyhas[0-9]+applicationsfromuser"),
    (Topic::QueueFull, "alreadyhas[0-9]+applications,"),
    (Topic::ClusterFull, "Maximumsystemapplicationlimitreached"),
    (Topic::QueueStopped, r"isSTOPPED\.Cannotaccept"),
    (Topic::UnknownQueue, "to(?:unknown|non-leaf)queue"),
    (Topic::TooLarge, "greaterthanmaximumallowedallocation|requestedmemory>maxconfigured"),
    (Topic::AmHasContainer, "AMcontainertoRegister|waitingforAMcontainertobelaunched"),
];

static ANY_MARKER: LazyLock<Regex> =
    LazyLock::new(|| pattern(&MARKERS.map(|(_, marker)| format!("({marker})")).join("|")));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are fixed and valid")
}

#[derive(Clone, PartialEq)]
pub struct Message {
    pub topic: Topic,
    pub app: Option<String>,
    /// The queue that a rejection names.
    pub queue: Option<String>,
    /// From the marker on, without white space.
    text: String,
}

impl Message {
    /// What stands between two phrases, which are written as Hadoop writes them.
    pub fn between(&self, before: &str, after: &str) -> Option<&str> {
        let rest = self.text.split_once(&before.replace(' ', ""))?.1;
        Some(rest.split_once(&after.replace(' ', ""))?.0)
    }

    /// The `<memory:2048, vCores:1>` that follows `label`.
    pub fn amount(&self, label: &str) -> Option<Amount> {
        static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
            pattern("^<?memory:(-?[0-9]{1,15}),(?:maxmemory:[0-9]+,)?vCores:(-?[0-9]{1,10})")
        });
        let found = AMOUNT.captures(self.text.split_once(&label.replace(' ', ""))?.1)?;
        Some(Amount::new(found[1].parse().ok()?, found[2].parse().ok()?))
    }

    pub fn percent(&self, label: &str) -> Option<f32> {
        self.between(label, "%")?.parse().ok()
    }
}

/// The text without white space, and the bytes in it before which some was taken out.
struct Squeezed {
    text: String,
    gaps: Vec<usize>,
}

impl Squeezed {
    fn of(pasted: &str) -> Self {
        let escapes = [
            (&["&lt;", r"\u003c", r"\u003C"][..], "<"),
            (&["&gt;", r"\u003e", r"\u003E"], ">"),
            (&["&apos;", "&#39;", "&#x27;", r"\u0027", r"\'", "’"], "'"),
            (&[r"\u003d", r"\u003D"], "="),
            (&[r"\r", r"\n", r"\t", "<br>", "<br/>", "&nbsp;", "\u{200b}"], " "),
        ];
        let mut plain = pasted.to_owned();
        for (forms, meaning) in escapes {
            plain = forms.iter().fold(plain, |text, form| text.replace(form, meaning));
        }
        let mut squeezed = Self { text: String::new(), gaps: Vec::new() };
        for word in plain.split(|letter: char| letter.is_whitespace() || letter.is_control()) {
            squeezed.gaps.push(squeezed.text.len());
            squeezed.text.push_str(word);
        }
        squeezed
    }

    /// The application ids in a part of the text. One has four digits at the end, or more.
    fn apps(&self, part: Range<usize>) -> Vec<String> {
        static APP: LazyLock<Regex> =
            LazyLock::new(|| pattern("(application_[0-9]+_[0-9]{4})[0-9]*"));
        let whole_id = |found: regex::Captures| {
            let (start, end) =
                (part.start + found.get_match().start(), part.start + found.get_match().end());
            let next_gap =
                self.gaps.get(self.gaps.partition_point(|gap| *gap < start + found[1].len()));
            self.text[start..next_gap.map_or(end, |gap| end.min(*gap))].to_owned()
        };
        APP.captures_iter(&self.text[part.clone()]).map(whole_id).collect()
    }
}

/// In order. A log repeats a message every second; each appears here once.
pub fn find_messages(pasted: &str) -> Vec<Message> {
    const MOST: usize = 1_000;
    const LONGEST_BYTES: usize = 2_000;
    let squeezed = Squeezed::of(pasted);
    let text = &squeezed.text;
    let marker = |found: regex::Captures| {
        let index = found.iter().skip(1).position(|group| group.is_some()).unwrap_or(0);
        (MARKERS[index].0, found.get_match().start())
    };
    let markers: Vec<(Topic, usize)> = ANY_MARKER.captures_iter(text).map(marker).collect();
    let mut messages: Vec<Message> = Vec::new();
    let (mut lead_start, mut last_app) = (0, None);
    for (index, &(topic, start)) in markers.iter().enumerate() {
        let next = markers.get(index + 1);
        let end = next.map_or(text.len(), |(_, start)| *start);
        let end = text.floor_char_boundary(end.min(start + LONGEST_BYTES));
        let own = &text[start..end];
        if next.is_some_and(|(cause, _)| opens(topic, *cause)) && !own.contains("Details:") {
            continue;
        }
        let submitted = own.find("submissionofapplication:");
        let named_inside =
            submitted.and_then(|at| squeezed.apps(start + at..end).into_iter().next());
        last_app = squeezed.apps(lead_start..start).pop().or(last_app);
        let is_about_queue =
            matches!(topic, Topic::UserFull | Topic::QueueFull | Topic::QueueStopped);
        let queue = text[lead_start..start].rsplit_once("Queue").filter(|_| is_about_queue);
        let message = Message {
            topic,
            app: named_inside.or(last_app.clone()),
            queue: queue.map(|(_, name)| name.chars().take(300).collect()),
            text: own.into(),
        };
        // An id inside this message is not the next one's.
        lead_start =
            submitted.map_or(start, |at| text.floor_char_boundary(end.min(start + at + 25)));
        let is_repeat = |other: &Message| {
            other.app.is_some() && (other.topic, &other.app) == (topic, &message.app)
        };
        match messages.iter().position(|other| *other == message || is_repeat(other)) {
            Some(earlier) => messages[earlier] = message,
            None if messages.len() < MOST => messages.push(message),
            None => break,
        }
    }
    messages
}

fn opens(opening: Topic, cause: Topic) -> bool {
    use Topic::*;
    matches!(
        (opening, cause),
        (NotActivated, QueueAmLimit | UserAmLimit | NoNodes)
            | (Activated, UserLimit | NodePassedOver)
    )
}
