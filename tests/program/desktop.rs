//! yarnscope's real window on a desktop of its own: Xvfb, a window manager, and xdotool's keys.
//!
//! Nothing here sleeps for a fixed time. The app describes itself in a file (`YARNSCOPE_PROBE`),
//! and each step waits until that description, or the screen, shows what it expects.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use serde::Deserialize;

const PATIENCE: Duration = Duration::from_secs(60);
const POLL_PERIOD: Duration = Duration::from_millis(20);

/// What the app last drew. Rectangles are in its window's pixels.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct State {
    pub updates: u64,
    pub keys_pressed: u64,
    /// Presses and releases of the mouse's buttons.
    pub button_changes: u64,
    pub scene: String,
    pub script_version: u64,
    pub at_s: f64,
    /// From 1.
    pub beat: usize,
    pub beats: usize,
    pub is_playing: bool,
    pub is_presenting: bool,
    pub is_fork: bool,
    pub stage: Item,
    /// What can be clicked on stage, named as `Request(AppId(0))`.
    pub targets: Vec<Item>,
    /// The stage's text, phrase by phrase.
    pub labels: Vec<String>,
    /// The controls' text, from back to front.
    pub texts: Vec<Item>,
    pub speaker_texts: Option<Vec<Item>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Item {
    pub text: String,
    /// Left, top, width and height.
    pub rect: [f32; 4],
}

impl Item {
    pub fn centre(&self) -> [f32; 2] {
        let [left, top, width, height] = self.rect;
        [left + width / 2.0, top + height / 2.0]
    }
}

impl State {
    /// The frontmost control that reads `text` or, failing that, contains it.
    pub fn text(&self, text: &str) -> Option<&Item> {
        let exact = self.texts.iter().rfind(|item| item.text == text);
        exact.or_else(|| self.texts.iter().rfind(|item| item.text.contains(text)))
    }

    pub fn target(&self, name: &str) -> Option<&Item> {
        self.targets.iter().rfind(|item| item.text.contains(name))
    }

    pub fn stage_says(&self, text: &str) -> bool {
        self.labels.concat().contains(text)
    }

    pub fn speaker_reads(&self, text: &str) -> bool {
        self.speaker_texts.iter().flatten().any(|item| item.text.contains(text))
    }
}

#[derive(Clone, PartialEq)]
pub struct Screenshot {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Screenshot {
    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    pub fn save(&self, path: &Path) {
        let height = self.pixels.len() / self.width;
        let mut encoder =
            png::Encoder::new(File::create(path).unwrap(), self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}

/// A child that ends with its owner.
pub struct Process(Child);

impl Process {
    fn signal(&self, name: &str) {
        let _ = Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Xvfb removes its socket when asked to end, but not when killed.
        if matches!(self.0.try_wait(), Ok(None)) {
            self.signal("TERM");
        }
        let start = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) {
            if start.elapsed() > Duration::from_secs(10) {
                let _ = self.0.kill();
            }
            std::thread::sleep(POLL_PERIOD);
        }
    }
}

pub fn spawn(command: &mut Command) -> Process {
    let child = command.stdin(Stdio::null()).spawn();
    Process(child.unwrap_or_else(|cause| {
        panic!("cannot start {:?}: {cause}; scripts/test installs it", command.get_program())
    }))
}

#[expect(dead_code, reason = "the server and the turn are held until it is dropped")]
pub struct Desktop {
    // Dropped in this order, so that the server outlives its clients.
    app: Option<Process>,
    manager: Option<Process>,
    server: Process,
    folder: tempfile::TempDir,
    pub display: String,
    scale: u32,
    turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new(width: u32, height: u32) -> Self {
        let mut desktop = Self::without_window_manager(width, height);
        let mut openbox = desktop.command("openbox");
        openbox.args(["--sm-disable", "--startup", "touch .managed"]).stderr(Stdio::null());
        desktop.manager = Some(spawn(openbox.stdout(Stdio::null())));
        desktop.wait("the window manager", || desktop.path(".managed").exists().then_some(()));
        desktop
    }

    pub fn without_window_manager(width: u32, height: u32) -> Self {
        // Drawing in software takes every core, so desktops take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let mut server = spawn(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-r"])
                .args(["-screen", "0", &format!("{width}x{height}x24"), "-fbdir"])
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        Self { app: None, manager: None, server, folder, display, scale: 1, turn }
    }

    /// Physical pixels to a logical one, for the next launch.
    pub fn set_scale(&mut self, scale: u32) {
        self.scale = scale;
    }

    /// A file in the app's working folder, which is also its home.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Of a bus that only a test can start, so that none reaches the real desktop's.
    pub fn bus_address(&self) -> String {
        format!("unix:path={}", self.path(".bus").display())
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("DISPLAY", &self.display);
        command
            .env("HOME", self.folder.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_STATE_HOME");
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE").env_remove("WAYLAND_DISPLAY");
        command.env("DBUS_SESSION_BUS_ADDRESS", self.bus_address());
        command.env("WINIT_X11_SCALE_FACTOR", self.scale.to_string());
        command
    }

    /// Starts yarnscope in place of any earlier one, and waits for its first picture.
    pub fn launch(&mut self, arguments: &[&str]) -> State {
        self.app = None;
        let _ = fs::remove_file(self.path(".probe"));
        let mut command = self.command(env!("CARGO_BIN_EXE_yarnscope"));
        command.args(arguments).env("YARNSCOPE_PROBE", self.path(".probe"));
        self.app = Some(spawn(command.stderr(File::create(self.path(".log")).unwrap())));
        self.until("the first picture", |state| state.updates > 2);
        self.focus(&self.window());
        self.state()
    }

    /// What the app has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path(".log")).unwrap_or_default()
    }

    pub fn state(&self) -> State {
        let text = fs::read(self.path(".probe"));
        text.map(|text| serde_json::from_slice(&text).unwrap()).unwrap_or_default()
    }

    /// Polls until `attempt` gives a value. A failure leaves a screenshot in the target folder.
    #[track_caller]
    pub fn wait<T>(&self, what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(value) = attempt() {
                return value;
            }
            if start.elapsed() > PATIENCE || self.log().contains("panicked") {
                let picture = self.keep_screenshot("failure");
                let (log, state) = (self.log(), self.state());
                panic!("gave up waiting for {what}; see {}\n{log}\n{state:?}", picture.display());
            }
            std::thread::sleep(POLL_PERIOD);
        }
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&State) -> bool) -> State {
        self.wait(what, || Some(self.state()).filter(&holds))
    }

    /// Waits for a control with this text to be at the same place in two updates, or to stay there.
    #[track_caller]
    pub fn find(&self, text: &str) -> Item {
        let mut last = None;
        self.wait(text, || {
            let now = self.state().text(text).cloned();
            std::mem::replace(&mut last, now.clone()).filter(|last| Some(last) == now.as_ref())
        })
    }

    /// Returns what xdotool prints.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.command("xdotool").args(arguments).output();
        let output = output.expect("cannot start xdotool; scripts/test installs it");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Presses a key, such as `Next` or `ctrl+z`, and waits until the app has drawn the result.
    #[track_caller]
    pub fn key(&self, key: &str) -> State {
        let Some((modifier, key)) = key.split_once('+') else { return self.press("key", key) };
        // egui misses a modifier that goes down and up within one update.
        self.press("keydown", modifier);
        let state = self.key(key);
        self.act(&["keyup", modifier]);
        state
    }

    #[track_caller]
    fn press(&self, how: &str, key: &str) -> State {
        let count = self.state().keys_pressed;
        self.xdotool(&[how, key]);
        self.until(key, |state| state.keys_pressed > count)
    }

    #[track_caller]
    pub fn type_text(&self, text: &str) {
        let count = self.state().keys_pressed + text.chars().count() as u64;
        self.xdotool(&["type", "--", text]);
        self.until(text, |state| state.keys_pressed >= count);
    }

    /// Moves the pointer to a place in the stage's window, and waits for the app to notice.
    pub fn point(&self, place: [f32; 2]) {
        self.point_in(&self.window(), place);
    }

    pub fn point_in(&self, window: &str, [x, y]: [f32; 2]) {
        // The first move makes sure that there is one, wherever the pointer was.
        for x in [x + 1.0, x] {
            let (x, y) = (format!("{x:.0}"), format!("{y:.0}"));
            self.act(&["mousemove", "--window", window, &x, &y]);
        }
    }

    pub fn click(&self, place: [f32; 2]) {
        self.point(place);
        self.button("click", 2);
    }

    #[track_caller]
    pub fn click_text(&self, text: &str) {
        self.click(self.find(text).centre());
    }

    #[track_caller]
    pub fn click_speakers(&self, text: &str) {
        let found = || self.state().speaker_texts?.into_iter().rfind(|item| item.text == text);
        let place = self.wait(text, found).centre();
        self.point_in(&self.wait("the speaker's window", || self.speaker_window()), place);
        self.button("click", 2);
    }

    pub fn drag(&self, from: [f32; 2], to: [f32; 2]) {
        self.point(from);
        self.button("mousedown", 1);
        self.point(to);
        self.button("mouseup", 1);
    }

    /// egui gives a press to wherever the pointer is when an update ends, so it must not move on yet.
    fn button(&self, how: &str, changes: u64) {
        let count = self.state().button_changes + changes;
        self.xdotool(&[how, "1"]);
        self.until(how, |state| state.button_changes >= count);
    }

    fn act(&self, arguments: &[&str]) {
        let updates = self.state().updates;
        self.xdotool(arguments);
        self.until(arguments[0], |state| state.updates > updates);
    }

    /// The ids of the speaker's window, if it is open, and of the stage's.
    fn windows(&self) -> (Vec<String>, Vec<String>) {
        let found = self.xdotool(&["search", "--onlyvisible", "--class", "yarnscope"]);
        found.lines().map(String::from).partition(|window| {
            let title = self.xdotool(&["getwindowname", window]);
            title.starts_with("Speaker") || title.starts_with("演讲者")
        })
    }

    pub fn window(&self) -> String {
        self.wait("the window", || self.windows().1.pop())
    }

    pub fn speaker_window(&self) -> Option<String> {
        self.windows().0.pop()
    }

    pub fn focus(&self, window: &str) {
        let request = if self.manager.is_some() { "windowactivate" } else { "windowfocus" };
        self.wait("the focus", || {
            self.xdotool(&[request, window]);
            (self.xdotool(&["getwindowfocus"]) == window).then_some(())
        });
    }

    /// Has the window manager ask the focused window to close, as its close button does.
    pub fn close_focused_window(&self) {
        self.xdotool(&["key", "alt+F4"]);
    }

    /// As Ctrl+C in its terminal does.
    pub fn interrupt(&self) {
        self.app.as_ref().expect("nothing was launched").signal("INT");
    }

    /// Waits for a whole second in which the app draws nothing.
    #[track_caller]
    pub fn until_asleep(&self) {
        self.wait("a second without an update", || {
            let updates = self.state().updates;
            std::thread::sleep(Duration::from_secs(1));
            (self.state().updates == updates).then_some(())
        });
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        let mut app = self.app.take().expect("nothing was launched");
        self.wait("the app to exit", || app.0.try_wait().unwrap())
    }

    /// Reads the server's frame buffer, which it keeps as an XWD file.
    pub fn screenshot(&self) -> Screenshot {
        let file = fs::read(self.path("Xvfb_screen0")).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(file[4 * index..][..4].try_into().unwrap()) as usize;
        let (header_bytes, width, height, colours) = (field(0), field(4), field(5), field(19));
        let pixels = file[header_bytes + 12 * colours..].chunks_exact(4).take(width * height);
        Screenshot { width, pixels: pixels.map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect() }
    }

    /// The screen once the app has stopped drawing.
    pub fn settled_screenshot(&self) -> Screenshot {
        let mut last = None;
        self.wait("the picture to settle", || {
            std::thread::sleep(Duration::from_millis(100));
            let now = (self.state().updates, self.screenshot());
            last.replace(now.clone()).filter(|last| *last == now).map(|(_, screen)| screen)
        })
    }

    #[track_caller]
    pub fn until_screen(&self, what: &str, holds: impl Fn(&Screenshot) -> bool) -> Screenshot {
        self.wait(what, || Some(self.screenshot()).filter(&holds))
    }

    /// Saves the screen under the target folder, named after the test, for a person to look at.
    pub fn keep_screenshot(&self, name: &str) -> PathBuf {
        let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{name}.png"));
        self.screenshot().save(&path);
        path
    }
}
