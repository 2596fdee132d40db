//! Puts on stage what a link asks for: first its what-if, and then its place.

use bevy::prelude::*;
use yarnscope_core::error::Result;
use yarnscope_lab::link::Link;

use crate::window::{Session, alarm::Alarm, view::Controls};

#[derive(Resource)]
pub struct Wish {
    link: Link,
    is_ordered: bool,
}

impl Wish {
    pub fn new(link: Link) -> Self {
        Self { link, is_ordered: false }
    }

    fn order_forks(&self, controls: &mut Controls, session: &mut Session) -> Result<()> {
        let forks = self.link.forks(&session.script().scene)?;
        controls.laboratory.adopt(forks, self.link.compare.is_some(), session);
        Ok(())
    }

    fn go(&self, controls: &mut Controls, session: &mut Session) -> Result<()> {
        if let Some(problem) = controls.laboratory.take_refusal() {
            return Err(problem);
        }
        if let Some(command) = self.link.place(session.story(), session.look().language)? {
            session.command(command);
        }
        if let Some(subject) = self.link.subject(&session.shot().trace, session.shot().moment)? {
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
    if let Err(problem) = outcome.and_then(|()| wish.go(&mut controls, &mut session)) {
        let language = session.look().language;
        let heading = phrase!(language, "wish-not-what-link");
        controls.notices.report(heading.into(), &problem);
    }
}
