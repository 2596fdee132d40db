//! A scene as others may have it: what plays, and nothing else of its author's files.

use super::shown_runs;
use std::collections::BTreeMap;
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
    /// Every run, step and name stays, as befits a story that is public already.
    pub everything: bool,
}

pub struct Shared {
    /// Its includes and configurations are read in, and it names only `files`.
    pub scene: Scene,
    pub files: Files,
    /// The width over the height of each file that is an image, by its name.
    pub aspects: BTreeMap<String, f32>,
}

impl Shared {
    pub fn of(scene: &Scene, extras: Extras) -> Result<Self> {
        let mut packer = Packer {
            library: Library::on(scene.shelf),
            files: Files::new(),
            names: HashMap::new(),
            keeps_names: extras.everything,
            aspects: BTreeMap::new(),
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
        if extras.everything {
            shared.name.clone_from(&scene.name);
        }
        for index in
            if extras.everything { Vec::from_iter(0..scene.runs.len()) } else { shown_runs(scene) }
        {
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
                if let Some(code) = slide.code.as_mut().filter(|_| !extras.everything) {
                    packer.code(folder, code, slide.kicker.is_none())?;
                }
            }
            shared.runs.push(run);
            shared.origins.extend(scene.origins.get(index).cloned());
        }
        Ok(Self { scene: shared, files: packer.files, aspects: packer.aspects })
    }
}

impl Extras {
    fn kept_of(self, run: &Run) -> Run {
        let mut run = run.clone();
        if self.everything {
            return run;
        }
        run.steps.retain(|step| match step {
            Step::Notes(_) => self.notes,
            Step::Voice(_) => self.voice || self.notes,
            // A what-if needs these, to know which captions still hold. One about another run would name it.
            Step::Expect(claim) => !claim.contains('/'),
            _ => true,
        });
        for step in &mut run.steps {
            if let Step::Challenge(challenge) = step {
                challenge.solution.clear();
            }
        }
        run
    }
}

struct Packer {
    library: Library,
    files: Files,
    /// By the image's id.
    names: HashMap<u64, String>,
    keeps_names: bool,
    aspects: BTreeMap<String, f32>,
}

impl Packer {
    /// Gives the file's new name.
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> String {
        let name =
            if self.keeps_names { name.into() } else { format!("{}/{name}", self.files.len() + 1) };
        self.files.push((name.clone(), bytes));
        name
    }

    fn image(&mut self, folder: &Folder, name: &str) -> Result<String> {
        let artwork = self.library.image(folder, name)?;
        if !self.names.contains_key(&artwork.id) {
            let name =
                self.add(if self.keeps_names { name } else { "image" }, artwork.to_share(name)?);
            self.aspects.insert(name.clone(), artwork.aspect);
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
