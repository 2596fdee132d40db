//! A scene as others may have it: what plays, and nothing else of its author's files.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use yarnscope_core::{
    error::Result,
    scene::{Branding, Code, Folder, Run, Scene, Step, Text},
};

use super::{Change, Listing, library::Library};

/// Names and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// What is kept although no silent viewer meets it.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub notes: bool,
    pub voice: bool,
}

pub struct Shared {
    /// Its includes and configurations are read in, and it names only `files`.
    pub scene: Scene,
    pub files: Files,
}

impl Shared {
    pub fn of(scene: &Scene, extras: Extras) -> Result<Self> {
        let mut packer = Packer {
            library: Library::on(scene.shelf),
            files: Files::new(),
            names: HashMap::new(),
        };
        let mut logo = |name: &Option<String>| {
            name.as_ref().map(|name| packer.image(&scene.folder(), name)).transpose()
        };
        let own = &scene.branding;
        let branding =
            Branding { logo: logo(&own.logo)?, light_logo: logo(&own.light_logo)?, ..own.clone() };
        // The file's name shows only where there is no title.
        let stem = Path::new(&scene.name).file_stem().filter(|_| scene.title.is_none());
        let stem: String =
            stem.map_or("story".into(), |stem| stem.to_string_lossy()).chars().take(80).collect();
        let mut shared =
            Scene { name: stem + ".ron", title: scene.title.clone(), branding, ..Scene::default() };
        for index in shown_runs(scene) {
            let mut run = extras.kept_of(&scene.runs[index]);
            for step in &mut run.steps {
                let (Step::Card(slide), folder) = (step, &scene.folder_of(index)) else { continue };
                match &mut slide.image {
                    Some(Text::Any(name)) => *name = packer.image(folder, name)?,
                    Some(Text::ByLanguage(names)) => {
                        for name in names.values_mut() {
                            *name = packer.image(folder, name)?;
                        }
                    }
                    None => {}
                }
                if let Some(code) = &mut slide.code {
                    packer.code(folder, code, slide.kicker.is_none())?;
                }
            }
            shared.runs.push(run);
            shared.origins.extend(scene.origins.get(index).cloned());
        }
        Ok(Self { scene: shared, files: packer.files })
    }
}

impl Extras {
    fn kept_of(self, run: &Run) -> Run {
        let mut run = run.clone();
        run.steps.retain(|step| match step {
            Step::Notes(_) => self.notes,
            Step::Voice(_) => self.voice || self.notes,
            Step::Expect(_) => false,
            _ => true,
        });
        run
    }
}

/// The indices of the runs that play, or that another shows or takes a value from.
pub fn shown_runs(scene: &Scene) -> Vec<usize> {
    let mut shown = BTreeSet::new();
    let on_stage =
        scene.runs.iter().enumerate().filter(|(_, run)| !run.steps.contains(&Step::Offstage));
    for (index, run) in on_stage {
        let names = run.steps.iter().flat_map(|step| match step {
            Step::Beside { run, .. } => [Some(run), None],
            Step::Card(slide) => {
                slide.settings.as_ref().map_or([None; 2], |it| [Some(&it.from), it.to.as_ref()])
            }
            _ => [None; 2],
        });
        let names: Vec<&String> = names.flatten().collect();
        let text = format!(
            "{:?}",
            Vec::from_iter(
                run.steps
                    .iter()
                    .filter(|step| step.only_tells() && !matches!(step, Step::Expect(_)))
            )
        );
        let is_read = |name: &str| {
            ['/', '@'].iter().any(|mark| text.contains(&format!("{}{mark}", name.escape_debug())))
        };
        let others = scene
            .named_runs(index)
            .into_iter()
            .filter(|(name, _)| names.iter().any(|it| it == name) || is_read(name));
        shown.extend(others.map(|(_, other)| other).chain([index]));
    }
    shown.into_iter().collect()
}

struct Packer {
    library: Library,
    files: Files,
    /// By the image's id.
    names: HashMap<u64, String>,
}

impl Packer {
    /// Gives the file's new name.
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> String {
        let name = format!("{}/{name}", self.files.len() + 1);
        self.files.push((name.clone(), bytes));
        name
    }

    fn image(&mut self, folder: &Folder, name: &str) -> Result<String> {
        let artwork = self.library.image(folder, name)?;
        if !self.names.contains_key(&artwork.id) {
            let name = self.add("image", artwork.bare_file(name, &crate::frame::StageFonts)?);
            self.names.insert(artwork.id, name);
        }
        Ok(self.names[&artwork.id].clone())
    }

    /// Leaves only the lines that the card shows, each in its place.
    fn code(&mut self, folder: &Folder, code: &mut Code, shows_name: bool) -> Result<()> {
        let (listing, language) = Listing::of_code(code, folder, &mut self.library)?;
        let first = code.first_line.unwrap_or(1);
        let [before, after] = listing.shown_lines();
        let sides = [
            (&mut code.before, &mut code.before_file, before, false),
            (&mut code.text, &mut code.file, after, shows_name),
        ];
        for (text, file, shown, shows_name) in sides {
            if let Some(text) = text {
                let lines = text.lines().skip_while(|line| line.trim().is_empty());
                *text = only(lines.zip(first..), &shown);
            } else if let Some(name) = file {
                let whole =
                    self.library.text(folder, name)?.text.replace("\r\n", "\n").replace('\r', "\n");
                let lines = whole
                    .lines()
                    .zip(1..)
                    .take(code.last_line.unwrap_or(usize::MAX))
                    .skip(first - 1);
                let kept = "\n".repeat(first - 1) + &only(lines, &shown);
                let own = name.rsplit('/').next().filter(|_| shows_name);
                *name = self.add(own.unwrap_or("code"), kept.into_bytes());
            }
        }
        code.language = Some(language.into());
        Ok(())
    }
}

/// A hidden line keeps its indent, and is numbered so that both sides of a comparison pair off as before.
fn only<'a>(lines: impl Iterator<Item = (&'a str, usize)>, shown: &BTreeSet<usize>) -> String {
    let mut hidden = 0;
    let kept = |(line, number): (&str, usize)| {
        if shown.contains(&number) || line.trim().is_empty() {
            return format!("{line}\n");
        }
        hidden += 1;
        format!("{}hidden{hidden}\n", &line[..line.len() - line.trim_start().len()])
    };
    lines.map(kept).collect()
}

impl Listing {
    /// The numbers of the lines that it shows, of the code before and of the code after.
    fn shown_lines(&self) -> [BTreeSet<usize>; 2] {
        let (mut before, mut after) = (BTreeSet::new(), BTreeSet::new());
        // How many lines further on the code after has come.
        let mut lead = 0_isize;
        for (number, change) in self.rows.iter().filter_map(|row| Some((row.number?, row.change))) {
            match change {
                Change::Same => {
                    before.extend(number.checked_add_signed(-lead));
                    after.insert(number);
                }
                Change::Removed => {
                    before.insert(number);
                    lead -= 1;
                }
                Change::Added => {
                    after.insert(number);
                    lead += 1;
                }
            }
        }
        [before, after]
    }
}
