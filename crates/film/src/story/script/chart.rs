//! Follows a `Chart` step.

use std::sync::Arc;

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Chart, ChartSeries},
    trace::Trace,
    vocabulary::Word,
};
use yarnscope_words::Language;

use super::{Script, in_each};
use crate::story::{
    Ink, Plot, Prop, Series, Target, Tone, caption::Lookup, facts::Facts, moments, names, words,
};

const MOST_SERIES: usize = 6;
const MOST_MARKS: usize = 20;
/// For a series whose subject has no colour, or has given it to another.
const SPARE_TONES: [Tone; MOST_SERIES] = [
    Tone::Plain,
    Tone::Pass,
    Tone::Refusal,
    Tone::Owner(Ink::Grey),
    Tone::Owner(Ink::Queue(5)),
    Tone::Owner(Ink::Queue(4)),
];

impl<'a> Script<'a> {
    pub(super) fn plot(&mut self, chart: Option<&'a Chart>) -> Result<()> {
        self.chart = None;
        self.director.direct(|to, _| to.plot = None);
        let Some(chart) = chart else { return Ok(()) };
        if !(1..=MOST_SERIES).contains(&chart.series.len()) || chart.marks.len() > MOST_MARKS {
            return Err(Problem::new(say!(
                "chart-limits",
                series = MOST_SERIES,
                marks = MOST_MARKS
            )));
        }
        if chart.up_to.is_some_and(|top| !(1e-3..1e15).contains(&top))
            || !chart.marks.iter().all(|mark| mark.abs() < 1e15)
        {
            return Err(Problem::new(said!("chart-axis")));
        }
        let plots = in_each(|language| self.plot_in(chart, language).map(Arc::new))?;
        self.director.direct(|to, language| to.plot = Some(plots[language as usize].clone()));
        self.chart = Some(chart);
        Ok(())
    }

    fn plot_in(&self, chart: &Chart, language: Language) -> Result<Plot> {
        let facts = Facts { is_exact: true, ..self.facts(language) };
        let other = self.director.beside.as_ref().map(|beside| &*beside[0].trace);
        let (mut series, mut units) = (Vec::<Series>::new(), Vec::new());
        for written in &chart.series {
            units.push(Facts { moment: facts.trace.end(), ..facts }.measure(&written.value)?.unit);
            // A value has no samples from before its app was submitted.
            let sampled = |trace: &Trace| {
                let facts = facts.in_trace(trace);
                let sample = |moment| {
                    Some((moment, Facts { moment, ..facts }.measure(&written.value).ok()?.number))
                };
                moments(trace).into_iter().filter_map(sample).collect()
            };
            let (label, tone) = self.look_of(written, language)?;
            let is_free = |tone: &Tone| series.iter().all(|other| other.tone != *tone);
            let tone = tone.into_iter().chain(SPARE_TONES).find(is_free).unwrap_or_default();
            series.push(Series {
                label,
                tone,
                thing: self.thing_of_value(&written.value),
                samples: [sampled(facts.trace), other.map(sampled).unwrap_or_default()],
            });
        }
        if let Some(other) = units.iter().find(|unit| **unit != units[0]) {
            let [one, other] = [&units[0], other].map(|unit| format!("{:?}", unit.trim()));
            return Err(Problem::new(say!("chart-one-unit", one, other)));
        }
        let Chart { up_to, nodes: has_nodes, .. } = *chart;
        Ok(Plot {
            series,
            unit: units.swap_remove(0),
            up_to,
            marks: chart.marks.clone(),
            has_nodes,
        })
    }

    /// A series takes the colour of its label, or else of what it measures.
    fn look_of(
        &self,
        series: &ChartSeries,
        language: Language,
    ) -> Result<(crate::story::Words, Option<Tone>)> {
        let (inks, value) = (&self.director.inks, series.value.trim_matches(['{', '}', ' ']));
        let subject = names::with_kind(value.rsplit_once('.').map_or(value, |parts| parts.0)).1;
        let name =
            if value.split(':').any(|part| part.ends_with(".used")) { subject } else { value };
        let (name, tone) = match self.thing_of_value(value) {
            Some(Target::LimitOf(_) | Target::Prop(Prop::Limit)) => {
                (Word::Limit.text(language), Some(Tone::Limit))
            }
            Some(Target::Prop(Prop::Maximum)) => (Word::Maximum.text(language), Some(Tone::Limit)),
            Some(Target::Prop(Prop::Record)) => {
                (phrase!(language, "chart-record"), Some(Tone::Plain))
            }
            Some(Target::User(user)) => (name, Some(Tone::Owner(inks.user(user)))),
            Some(Target::App(app)) => {
                (name, Some(Tone::Owner(inks.user(self.director.trace.apps[app.index()].user))))
            }
            Some(Target::Queue(queue)) => (name, Some(Tone::Owner(inks.queue(queue)))),
            _ => (name, None),
        };
        let Some(label) = &series.label else { return Ok((words::literal(name), tone)) };
        let label = self.compose_in(label, language)?;
        let own = label
            .iter()
            .map(|phrase| phrase.tone)
            .find(|tone| !matches!(tone, Tone::Plain | Tone::Strong));
        Ok((label, own.or(tone)))
    }
}
