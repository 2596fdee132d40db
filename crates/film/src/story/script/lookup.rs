//! What the names and values in an author's caption stand for on stage.

use strum::IntoEnumIterator;
use yarnscope_core::{
    scene::{Sort, Term},
    trace::NodeId,
};
use yarnscope_words::Language;

use super::Script;
use crate::story::{
    ContainerSet, Prop, Target, caption::Lookup, facts::Facts, names, passage::Draft,
};

fn containers(sort: Sort) -> Target {
    Target::Containers(ContainerSet { sort: Some(sort), ..ContainerSet::default() })
}

impl Script<'_> {
    fn owner(&self, written: &str) -> Option<Target> {
        let (trace, (kind, name)) = (&*self.director.trace, names::with_kind(written));
        let is = |wanted| kind.is_none_or(|kind| kind == wanted);
        let user = || is("user").then(|| names::find_user(trace, name))?.map(Target::User);
        let app = || is("app").then(|| names::find_app(trace, name))?.map(Target::App);
        user().or_else(app).or_else(|| names::queue(trace, name).ok().map(Target::Queue))
    }
}

impl Lookup for Script<'_> {
    fn thing(&self, name: &str) -> Result<Target, Vec<String>> {
        let trace = &*self.director.trace;
        let number = name.strip_prefix("node ").and_then(|number| number.parse::<u32>().ok());
        let node = number.filter(|it| (1..=trace.nodes.len() as u32).contains(it));
        let prop = || Prop::iter().find(|prop| <&str>::from(prop) == name).map(Target::Prop);
        let value = || self.facts(Language::En).show(name).ok().and(self.thing_of_value(name));
        let found = node.map(|number| Target::Node(NodeId(number - 1))).or_else(prop);
        let found = found.or_else(|| name.parse().ok().map(containers));
        found.or_else(|| self.owner(name)).or_else(value).ok_or_else(|| {
            let props = Prop::iter().map(|prop| <&str>::from(prop).to_owned());
            let queues = trace.queues.iter().map(|queue| queue.name.clone());
            props.chain(trace.users.clone()).chain(queues).collect()
        })
    }

    fn thing_of_value(&self, value: &str) -> Option<Target> {
        let (subject, field) = value.rsplit_once('.').filter(|_| !value.contains(['/', '(']))?;
        let prop = |prop| Some(Target::Prop(prop));
        let owner = if subject == "cluster" { None } else { Some(self.owner(subject)?) };
        match (owner, field.split(':').next()?) {
            (None, "memory" | "nodes" | "free" | "used" | "containers") => prop(Prop::Nodes),
            (None, "marked") => Some(containers(Sort::Marked)),
            (None, "kill_wait_s") => prop(Prop::Timer),
            (_, "am_limit") => prop(Prop::Limit),
            (_, "am_used") => Some(containers(Sort::Ams)),
            (Some(Target::User(user)), "limit") => Some(Target::LimitOf(user)),
            (Some(Target::User(_)), "believed") => prop(Prop::Record),
            (Some(Target::User(_)), "cap") => prop(Prop::Cap),
            (Some(Target::User(_)), "minimum_share") => prop(Prop::Floor),
            (Some(Target::User(_)), "even_share") => prop(Prop::Piece),
            (Some(Target::User(_)), "base") => Some(Target::Term(Term::Base)),
            (Some(Target::Queue(_)), "maximum" | "maximum_capacity") => prop(Prop::Maximum),
            (Some(Target::Queue(_)), "minimum_percent") => prop(Prop::Floor),
            (Some(Target::Queue(_)), "factor") => prop(Prop::Cap),
            (Some(Target::App(_)), "request" | "am") => prop(Prop::Request),
            (owner, _) => owner,
        }
    }

    fn cues_until(&self, value: &str, beat: &Draft) -> usize {
        let facts = self.facts(Language::En);
        let at = |moment| Facts { moment, ..facts }.show(value).ok();
        let last = at(beat.shot().moment);
        let earlier =
            self.director.beats.iter().rev().skip_while(|other| !std::ptr::eq(*other, beat)).nth(1);
        let start = earlier.map_or(facts.trace.opening, |earlier| earlier.shot().moment);
        if start == beat.shot().moment || at(start) == last {
            return 0;
        }
        1 + beat.cues.partition_point(|cue| at(cue.shots[0].moment) != last)
    }
}
