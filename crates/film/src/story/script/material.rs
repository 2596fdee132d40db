//! Follows the steps that bring material: cards, callouts and the clock.

use std::{ops::Range, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    policy::Amount,
    scene::{
        ChartBar, Corner, Detail, ImageCallout, SettingsDiff, Slide, StageCallout, Text, Which,
    },
    trace::{AppId, ContainerId, NodeId},
};
use yarnscope_words::Language;

use super::{Script, in_each};
use crate::story::{
    Bar, Callout, Card, Clock, Figure, Gauge, Illustration, Listing, QrCode, Ring, Target, Words,
    moments, names, words,
};

const MOST_CARD_LINES: usize = 50;
const MOST_COLUMNS: usize = 12;
const MOST_BARS: usize = 50;
const MOST_CALLOUTS: usize = 50;

/// What one beat of a card shows.
struct Reveal<'a> {
    lines: usize,
    parts: Range<usize>,
    caption: Option<&'a Text>,
}

impl Script<'_> {
    pub(super) fn card(&mut self, index: usize, slide: &Slide) -> Result<()> {
        check_slide(slide)?;
        let number = self.library.earlier_beats + self.director.beats.len() + 1;
        let figures = in_each(|language| self.figure(slide, language)).map_err(|problem| {
            Problem { message: say!("material-beat", number, cause = problem.message), ..problem }
        })?;
        let reveals = reveals(slide, figures[0].as_ref());
        let file = slide.code.as_ref().and_then(|code| code.file.as_deref());
        let cards = in_each(|language| {
            let lines = slide.lines.iter().map(|line| self.words(Some(line), language));
            Ok(Card {
                kicker: match (&slide.kicker, file) {
                    (None, Some(file)) => words::literal(file.rsplit('/').next().unwrap_or(file)),
                    (kicker, _) => self.words(kicker.as_ref(), language)?,
                },
                title: self.words(slide.title.as_ref(), language)?,
                lines: lines.collect::<Result<_>>()?,
                is_numbered: slide.numbered,
                figure: figures[language as usize].clone().map(Arc::new),
                has_caption: reveals.iter().any(|reveal| reveal.caption.is_some()),
                ..Card::default()
            })
        })?;
        for reveal in &reveals {
            let shown = cards.clone().map(|card| Card {
                lines_shown: reveal.lines,
                parts_shown: reveal.parts.clone(),
                ..card
            });
            let before = self.director.beats.last().map(|beat| &beat.shot().direction);
            let move_s = shown[0].motion_s(before.and_then(|before| before.card.as_ref()));
            self.director.direct(|to, language| to.card = Some(shown[language as usize].clone()));
            let ended = self.end_beat(index, reveal.caption, false);
            if let Some(cue) = self.director.beats.last_mut().and_then(|beat| beat.cues.last_mut())
            {
                cue.length.move_s = move_s;
            }
            self.director.direct(|to, _| to.card = None);
            ended?;
        }
        Ok(())
    }

    pub(super) fn words(&self, text: Option<&Text>, language: Language) -> Result<Words> {
        text.map_or(Ok(Words::new()), |text| self.compose_in(text, language))
    }

    fn figure(&mut self, slide: &Slide, language: Language) -> Result<Option<Figure>> {
        Ok(Some(if let Some(name) = &slide.image {
            let folder = self.scene.folder_of(self.run);
            let artwork = self.library.image(&folder, name.get(language))?;
            let rings = slide.callouts.iter().map(|callout| self.ring(callout, language));
            let rings = rings.collect::<Result<_>>()?;
            Figure::Image(Illustration { artwork, fills_frame: slide.fill, rings })
        } else if let Some(link) = &slide.qr {
            Figure::Qr(QrCode::of(link)?)
        } else if let Some(code) = &slide.code {
            Figure::Code(Listing::of_code(code, &self.scene.folder_of(self.run), self.library)?.0)
        } else if let Some(runs) = &slide.settings {
            Figure::Code(self.settings(runs, slide.one_by_one, language)?)
        } else if !slide.bars.is_empty() {
            Figure::Bars(self.bars(&slide.bars, language)?)
        } else if !slide.table.is_empty() {
            let row =
                |row: &Vec<Text>| row.iter().map(|cell| self.compose_in(cell, language)).collect();
            Figure::Table(slide.table.iter().map(row).collect::<Result<_>>()?)
        } else if !slide.corners.is_empty() {
            Figure::Corners(
                slide
                    .corners
                    .iter()
                    .map(|corner| self.gauge(corner, language))
                    .collect::<Result<_>>()?,
            )
        } else {
            return Ok(None);
        }))
    }

    fn gauge(&self, corner: &Corner, language: Language) -> Result<Gauge> {
        let (facts, name) = self.facts(language).in_run(&corner.user)?;
        let (trace, moment) = (facts.trace, facts.moment);
        let user = names::user(trace, name)?;
        let queue = facts.queue_of(user);
        let size_mb = |amount: Amount| amount.memory_mb as f64;
        let (state, has) =
            (trace.user_at(queue, user, moment), |detail| corner.with == Some(detail));
        let theirs =
            trace.open_apps(moment).into_iter().filter(|app| trace.apps[app.index()].user == user);
        let request = theirs.filter_map(|app| trace.app_at(app, moment)?.next_request).next();
        let earlier =
            moments(trace).into_iter().filter(|at| has(Detail::EarlierLimits) && *at < moment);
        let mut earlier_limits_mb =
            Vec::from_iter(earlier.map(|at| size_mb(trace.user_at(queue, user, at).limit.limit)));
        earlier_limits_mb.dedup();
        let ink = self.library.users.iter().find(|(known, _)| known == name).map(|(_, ink)| *ink);
        Ok(Gauge {
            label: self.compose_in(&corner.label, language)?,
            ink: ink.unwrap_or_default(),
            held_mb: size_mb(state.held),
            limit_mb: size_mb(state.limit.limit),
            request_mb: request
                .filter(|_| has(Detail::Request))
                .map(|request| size_mb(request.size)),
            believed_mb: has(Detail::Record).then(|| size_mb(state.believed)),
            earlier_limits_mb,
        })
    }

    fn ring(&self, callout: &ImageCallout, language: Language) -> Result<Ring> {
        let ImageCallout { x, y, width, height, .. } = *callout;
        let fits = |start: f32, length: f32| start >= 0.0 && length > 0.0 && start + length < 1.001;
        if !(fits(x, width) && fits(y, height)) {
            return Err(Problem::new(say!("material-callout-at-x", x, y, width, height))
                .help(said!("material-give-fractions-image")));
        }
        Ok(Ring {
            part: [x, y, width, height],
            words: self.words(callout.text.as_ref(), language)?,
        })
    }

    fn settings(&self, runs: &SettingsDiff, one_by_one: bool, to: Language) -> Result<Listing> {
        let named = self.scene.named_runs(self.run);
        let find = |name: &str| names::pick("run", name, &named);
        let pair = [find(&runs.from)?, runs.to.as_deref().map_or(Ok(self.run), find)?];
        if pair.iter().any(|run| self.scene.runs[*run].queues.is_empty()) {
            return Err(Problem::new(said!("material-run-cards-alone"))
                .help(said!("material-name-both-runs")));
        }
        let mut listing = Listing::of_settings(pair.map(|run| &self.scene.runs[run]), to)?;
        // Every row is a change, so to light them all at once would single nothing out.
        listing.lit.retain(|_| one_by_one);
        Ok(listing)
    }

    fn bars(&self, bars: &[ChartBar], language: Language) -> Result<Vec<Bar>> {
        let facts = self.facts(language);
        let bar = |bar: &ChartBar| {
            Ok(Bar {
                heading: self.words(bar.heading.as_ref(), language)?,
                label: self.compose_in(&bar.label, language)?,
                value: facts.reading(&bar.value)?,
            })
        };
        let bars = bars.iter().map(bar).collect::<Result<Vec<_>>>()?;
        if let Some(other) = bars.iter().find(|bar| bar.value.unit != bars[0].value.unit) {
            let [one, other] = [&bars[0], other].map(|bar| bar.value.unit.trim());
            return Err(Problem::new(say!(
                "material-bars-share-one",
                one = format!("{one:?}"),
                other = format!("{other:?}")
            )));
        }
        Ok(bars)
    }

    pub(super) fn callout(&mut self, index: usize, callout: &StageCallout) -> Result<()> {
        use yarnscope_core::scene::Step::{Ask, Card, Hold, Say, Watch};
        let mut later = self.scene.runs[self.run].steps[index..].iter();
        let ends = |step: &&_| matches!(step, Say(_) | Watch(_) | Ask(_) | Hold { .. } | Card(_));
        if matches!(later.find(ends), None | Some(Card(_))) {
            return Err(Problem::new(said!("material-callout-no-beat"))
                .help(said!("material-put-before-say")));
        }
        if self.director.direction().callouts.len() == MOST_CALLOUTS {
            return Err(Problem::new(say!("material-beat-at-most", most_callouts = MOST_CALLOUTS)));
        }
        let is_bare = callout.text.is_some()
            && *callout == StageCallout { text: callout.text.clone(), ..StageCallout::default() };
        let target = if is_bare { None } else { Some(self.target(callout)?) };
        let words = in_each(|language| self.words(callout.text.as_ref(), language))?;
        self.director.direct(|to, language| {
            to.callouts.push(Callout { target, words: words[language as usize].clone() });
        });
        Ok(())
    }

    fn target(&self, callout: &StageCallout) -> Result<Target> {
        let trace = &*self.director.trace;
        let StageCallout { node, queue, user, app, container, term, .. } = callout;
        let queue = queue.as_deref().map(|name| names::queue(trace, name)).transpose()?;
        let user = user.as_deref().map(|name| names::user(trace, name)).transpose()?;
        let app = app.as_deref().map(|name| names::app(trace, name)).transpose()?;
        match (*node, queue, user, app, *container, *term) {
            (Some(node), None, None, None, None, None) => match trace.nodes.len() as u32 {
                count if (1..=count).contains(&node) => Ok(Target::Node(NodeId(node - 1))),
                count => Err(Problem::new(say!("material-there-no-node", node))
                    .help(say!("material-nodes-numbered-from", count))),
            },
            (None, Some(queue), None, None, None, None) => Ok(Target::Queue(queue)),
            (None, _, Some(user), None, None, None) => Ok(Target::User(user)),
            (None, None, None, Some(app), None, None) => Ok(Target::App(app)),
            (None, None, None, Some(app), Some(which), None) => {
                self.container(app, which).map(Target::Container)
            }
            (None, None, None, None, None, Some(term)) => Ok(Target::Term(term)),
            _ => Err(Problem::new(said!("material-callout-points-at"))
                .help(said!("material-give-node-queue"))),
        }
    }

    fn container(&self, app: AppId, which: Which) -> Result<ContainerId> {
        let (trace, moment) = (&*self.director.trace, self.director.at);
        let (app, span) =
            (&trace.apps[app.index()], |id: &ContainerId| &trace.containers[id.index()]);
        let mut live = app.containers.iter().copied().filter(|id| span(id).life.covers(moment));
        let found = match which {
            Which::Am => live.rfind(|id| span(id).group == 0),
            Which::Task(number) => live.rfind(|id| number > 0 && span(id).task_number == number),
            Which::Newest => live.next_back(),
            Which::Marked => {
                let marks = trace.marks.iter().filter(|mark| mark.life.covers(moment));
                marks.map(|mark| mark.container).find(|id| app.containers.contains(id))
            }
        };
        found.ok_or_else(|| {
            let (name, t_ms) = (&app.name, moment.t_ms);
            Problem::new(say!(
                "material-no-running-container",
                name,
                which = format!("{which:?}"),
                t_ms
            ))
        })
    }

    pub(super) fn set_clock(&mut self, time: &str) -> Result<()> {
        let clock = Clock::showing(time, self.director.at.t_ms)?;
        self.director.direct(|to, _| to.clock = clock);
        Ok(())
    }
}

fn check_slide(slide: &Slide) -> Result<()> {
    let limits = [
        ("lines", slide.lines.len(), MOST_CARD_LINES),
        ("bars", slide.bars.len(), MOST_BARS),
        ("callouts", slide.callouts.len(), MOST_CALLOUTS),
        ("rows", slide.table.len(), MOST_CARD_LINES),
        ("columns", slide.table.first().map_or(0, Vec::len), MOST_COLUMNS),
        ("corners", slide.corners.len(), 4),
    ];
    if let Some((things, _, most)) = limits.iter().find(|(_, count, most)| count > most) {
        return Err(Problem::new(say!("material-card-at-most", most, things)));
    }
    let figures = [
        ("image", slide.image.is_some()),
        ("qr", slide.qr.is_some()),
        ("code", slide.code.is_some()),
        ("settings", slide.settings.is_some()),
        ("bars", !slide.bars.is_empty()),
        ("table", !slide.table.is_empty()),
        ("corners", !slide.corners.is_empty()),
    ];
    let given: Vec<_> = figures.iter().filter(|figure| figure.1).map(|figure| figure.0).collect();
    let fault = match given[..] {
        [one, other, ..] => say!("material-card-not-both", one, other),
        [] if slide.title.is_none() => say!("material-card-words-needs"),
        _ if slide.image.is_none() && (slide.fill || !slide.callouts.is_empty()) => {
            say!("material-fill-callouts-card")
        }
        _ if let Some(row) = slide
            .table
            .iter()
            .position(|row| row.is_empty() || row.len() != slide.table[0].len()) =>
        {
            say!(
                "material-table-row",
                row = row + 1,
                count = slide.table[row].len(),
                wanted = slide.table[0].len().max(1)
            )
        }
        _ if slide.fill && !slide.lines.is_empty() => {
            say!("material-image-fills-frame")
        }
        _ => return Ok(()),
    };
    Err(Problem::new(fault))
}

/// The card's own caption goes with its first beat, and a part's caption asks for a beat of its own.
fn reveals<'a>(slide: &'a Slide, figure: Option<&Figure>) -> Vec<Reveal<'a>> {
    let of_callouts = slide.callouts.iter().map(|callout| callout.caption.as_ref());
    let captions: Vec<_> = of_callouts
        .chain(slide.bars.iter().map(|bar| bar.caption.as_ref()))
        .chain(slide.corners.iter().map(|corner| corner.caption.as_ref()))
        .collect();
    let is_stepped = slide.one_by_one || captions.iter().any(Option::is_some);
    let (lines, parts) = (slide.lines.len(), figure.map_or(0, Figure::part_count));
    let mut reveals: Vec<Reveal> = match figure {
        Some(figure) if is_stepped && parts > 0 => {
            let reveal = |parts: Range<usize>| {
                let caption = parts.clone().last().and_then(|part| *captions.get(part)?);
                Reveal { lines, parts, caption }
            };
            figure.one_by_one().into_iter().map(reveal).collect()
        }
        _ => (if is_stepped { lines.min(1) } else { lines }..=lines)
            .map(|lines| Reveal { lines, parts: 0..parts, caption: None })
            .collect(),
    };
    match (&slide.caption, reveals[0].caption) {
        (Some(caption), Some(_)) => {
            reveals.insert(0, Reveal { lines, parts: 0..0, caption: Some(caption) });
        }
        (caption, first) => reveals[0].caption = first.or(caption.as_ref()),
    }
    reveals
}
