//! Puts on stage what a link, or the other tab, asks for: first its what-if, and then its place.

use bevy::prelude::*;
use yarnscope_core::{
    error::{Problem, Result},
    trace::{AppId, QueueId, Subject, Trace, UserId},
};

use crate::window::{
    Command, Session, alarm::Alarm, link::Link, mode::Mode, playhead::Playhead, view::Controls,
};

#[derive(Resource)]
pub struct Wish {
    link: Link,
    /// The other tab's, which may be in motion.
    playhead: Option<Playhead>,
    is_ordered: bool,
}

impl Wish {
    pub fn new(link: Link, playhead: Option<Playhead>) -> Self {
        Self { link, playhead, is_ordered: false }
    }

    fn order_forks(&self, controls: &mut Controls, session: &mut Session) -> Result<()> {
        let forks = self.link.forks(&session.script().scene)?;
        controls.laboratory.adopt(forks, self.link.compare.is_some(), session);
        Ok(())
    }

    fn go(&self, controls: &mut Controls, session: &mut Session, mode: &Mode) -> Result<()> {
        if let Some(playhead) = self.playhead {
            session.set_playhead(playhead);
            return Ok(());
        }
        if let Some(problem) = controls.laboratory.take_refusal() {
            return Err(problem);
        }
        // An experiment shows its outcome, so that its sliders have something to change.
        let is_experiment = mode.is_embedded && !controls.sliders.is_empty();
        if let Some(command) = self.link.place(session)?.or(is_experiment.then_some(Command::End)) {
            session.command(command);
        }
        if let Some(subject) = subject_of(&self.link, &session.shot().trace)? {
            controls.laboratory.select(subject, session);
        }
        Ok(())
    }
}

pub fn grant(
    mut commands: Commands,
    mut wish: If<ResMut<Wish>>,
    mut session: ResMut<Session>,
    mut controls: ResMut<Controls>,
    mode: Res<Mode>,
    alarm: Res<Alarm>,
) {
    let mut outcome = Ok(());
    if !std::mem::replace(&mut wish.is_ordered, true) {
        outcome = wish.order_forks(&mut controls, &mut session);
    }
    if outcome.is_ok() && controls.laboratory.is_simulating() {
        return alarm.ring();
    }
    commands.remove_resource::<Wish>();
    if let Err(problem) = outcome.and_then(|()| wish.go(&mut controls, &mut session, &mode)) {
        let language = session.look().language;
        let heading = phrase!(language, "wish-not-what-link");
        controls.notices.report(heading.into(), &problem);
    }
}

fn subject_of(link: &Link, trace: &Trace) -> Result<Option<Subject>> {
    fn find<'a>(
        field: &str,
        wanted: &Option<String>,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Option<u32>> {
        let Some(wanted) = wanted else { return Ok(None) };
        let index = names.clone().position(|name| name == wanted).map(|index| Some(index as u32));
        let problem = || Problem::new(say!("wish-links-not-run", field));
        index.ok_or_else(|| problem().suggest(wanted, names))
    }
    let queue = find("queue", &link.queue, trace.queues.iter().map(|queue| &*queue.path))?;
    let user = find("user", &link.user, trace.users.iter().map(String::as_str))?.map(UserId);
    let app = find("app", &link.app, trace.apps.iter().map(|app| &*app.name))?;
    Ok(app.map(|app| Subject::App(AppId(app))).or(queue.map(QueueId).map(|queue| {
        let user = user.filter(|user| trace.queues[queue.index()].users.contains(user));
        user.map_or(Subject::Queue(queue), |user| Subject::User(queue, user))
    })))
}
