//! `snapshot`, and a folder or a URL as a scene, against saved replies behind a small local server.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use super::*;

struct Server {
    url: String,
    /// Each request's head.
    heard: Arc<Mutex<Vec<String>>>,
}

/// `answer` takes the path without its query, and gives the status and headers, and the body.
fn serve(answer: impl Fn(&str) -> (String, String) + Send + 'static) -> Server {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server =
        Server { url: format!("http://{}", listener.local_addr().unwrap()), heard: Arc::default() };
    let heard = server.heard.clone();
    thread::spawn(move || {
        // A connection stays open, so that an answer which is too short stalls.
        let mut open = Vec::new();
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
            let (status, body) = answer(head.split([' ', '?']).nth(1).unwrap());
            heard.lock().unwrap().push(head);
            if !status.is_empty() {
                let length = if status.contains("Length") {
                    String::new()
                } else {
                    format!("Content-Length: {}\r\n", body.len())
                };
                let _ =
                    write!(stream, "HTTP/1.1 {status}\r\n{length}Connection: close\r\n\r\n{body}");
            }
            open.push(stream);
        }
    });
    server
}

fn saved(cluster: &str, path: &str) -> (String, String) {
    if path == "/conf" {
        let settings = fs::read_to_string(in_project("tests/explain/emr/conf.xml")).unwrap();
        let secret =
            "<property><name>ssl.password</name><value>hunter2</value></property></configuration>";
        return ("200 OK".into(), settings.replace("</configuration>", secret));
    }
    let name = path.trim_start_matches("/ws/v1/cluster/");
    match fs::read_to_string(in_project(&format!("tests/explain/{cluster}/{name}.json"))) {
        Ok(text) => ("200 OK".into(), text),
        Err(_) => ("404 Not Found".into(), "<html>Not found</html>".into()),
    }
}

fn emr_but(page: &'static str, status: &'static str, body: &'static str) -> Server {
    serve(
        move |path| {
            if path.ends_with(page) { (status.into(), body.into()) } else { saved("emr", path) }
        },
    )
}

impl Desk {
    fn with_clusters() -> Self {
        let desk = Self::new();
        for cluster in ["busy", "emr", "cdp", "gpu"] {
            let files = fs::read_dir(in_project("tests/explain").join(cluster)).unwrap().flatten();
            fs::create_dir(desk.0.path().join(cluster)).unwrap();
            for file in files.filter(|file| file.path().is_file()) {
                fs::copy(file.path(), desk.0.path().join(cluster).join(file.file_name())).unwrap();
            }
        }
        desk
    }

    /// "6 queue_am_limit" for each app that waits.
    fn verdicts(&self, source: &str) -> Vec<String> {
        let line = |it: &serde_json::Value| {
            let number: u32 =
                it["app"].as_str().unwrap().rsplit('_').next().unwrap().parse().unwrap();
            format!("{number} {}", it["verdict"].as_str().unwrap())
        };
        self.json(&format!("explain {source} --json"))
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    fn all_text_in(&self, folder: &str) -> String {
        let files = fs::read_dir(self.0.path().join(folder)).unwrap().flatten();
        files.map(|file| fs::read_to_string(file.path()).unwrap()).collect()
    }
}

#[test]
fn each_waiting_app_has_its_true_verdict_also_under_other_names() {
    let desk = Desk::with_clusters();
    for (cluster, expected) in [
        ("busy", &["5 no_room", "6 user_am_limit", "7 no_room"][..]),
        ("emr", &["6 queue_am_limit"]),
        ("cdp", &["1 queue_maximum", "4 queue_am_limit"]),
        ("gpu", &["2 unmodelled"]),
    ] {
        assert_eq!(desk.verdicts(cluster), expected);
        desk.run(0, &format!("snapshot {cluster} --anonymise -o shared-{cluster}"));
        assert_eq!(desk.verdicts(&format!("shared-{cluster}")), expected);
        let text = desk.all_text_in(&format!("shared-{cluster}"));
        for name in
            ["alice", "bob", "dave", "carol", "\"hadoop", "nightly", "step-", "train-", "127.0.0.1"]
        {
            assert!(!text.contains(name), "{cluster} still has {name}");
        }
    }
    assert!(desk.run(0, "explain gpu").0.contains("8 GPUs in use, out of 8 GPUs"));
    assert!(desk.run(0, "explain emr --lang zh").0.contains("从现在起"));
}

#[test]
fn the_plan_is_for_now_so_it_does_not_count_on_containers_that_already_run_to_shrink() {
    let desk = Desk::with_clusters();
    let found = desk.json("explain busy --app application_1798200002014_0007 --json");
    let fix = found[0]["fix"].as_object().unwrap();
    assert_eq!(fix["yarn.resourcemanager.scheduler.monitor.enable"], "true");
    let least = found[0]["plan"]["smallest_step"].as_object().unwrap();
    assert!(least.keys().all(|key| key.contains(".monitor.")), "{least:?}");
    assert_eq!(found[0]["now"]["plan_helps"], true);
}

#[test]
fn every_command_takes_a_folder_whatever_its_files_are_called() {
    let desk = Desk::with_clusters();
    fs::create_dir(desk.0.path().join("odd")).unwrap();
    for (from, to) in [
        ("scheduler.xml", "a"),
        ("apps.xml", "b.txt"),
        ("nodes.xml", "c.json"),
        ("rm.log", "d.log"),
    ] {
        desk.write(&format!("odd/{to}"), &desk.read(&format!("busy/{from}")));
    }
    assert_eq!(desk.verdicts("odd"), desk.verdicts("busy"));
    for command in
        ["check", "trace", "limits", "report", "export", "script", "compare --nodes 8x16g"]
    {
        assert!(!desk.run(0, &format!("{command} odd")).0.is_empty(), "{command}");
    }
    desk.run(0, "import odd -o now.ron");
    assert_eq!(desk.run(0, "trace now.ron").0, desk.run(0, "trace odd").0);
    assert!(
        desk.run(0, "explain emr --am 2432m@CORE --user eve")
            .0
            .contains("app-1, eve, root.default: queue_am_limit")
    );
}

#[test]
fn a_snapshot_follows_a_standby_sends_only_get_and_keeps_no_other_setting() {
    let (desk, active) = (Desk::new(), serve(|path| saved("emr", path)));
    for form in ["307 Temporary Redirect\r\nLocation: ", "200 OK\r\nRefresh: 3; url="] {
        let target = active.url.clone();
        let standby =
            serve(move |path| (format!("{form}{target}{path}"), "This is standby RM.".into()));
        assert_eq!(desk.verdicts(&format!("{}/cluster/apps", standby.url)), ["6 queue_am_limit"]);
        let folder = &form[..3];
        desk.run(0, &format!("snapshot {} -o {folder}", standby.url));
        assert_eq!(desk.verdicts(folder), ["6 queue_am_limit"]);
        let text = desk.all_text_in(folder);
        assert!(text.contains("minimum-allocation-mb") && !text.contains("hunter2"));
    }
    let heard = active.heard.lock().unwrap().clone();
    assert!(heard.iter().all(|head| head.starts_with("GET ")));
    assert!(heard.iter().any(|head| head.contains("/apps?states=ACCEPTED,RUNNING")));
    assert!(desk.run(1, &format!("snapshot {} -o 307", active.url)).1.contains("already exists"));
}

#[test]
fn a_gateway_without_ws_is_reached_with_a_header_by_any_command() {
    let gateway = serve(|path| match path.strip_prefix("/gateway/cdp/resourcemanager/v1/") {
        Some(page) => saved("emr", &format!("/ws/v1/{page}")),
        None => ("404 Not Found".into(), String::new()),
    });
    for end in ["", "/v1/cluster"] {
        let source =
            format!("{}/gateway/cdp/resourcemanager{end} --header X-Token:s3cret", gateway.url);
        assert_eq!(Desk::new().verdicts(&source), ["6 queue_am_limit"]);
    }
    assert!(gateway.heard.lock().unwrap().iter().all(|head| head.contains("s3cret")));
}

#[test]
fn a_header_goes_only_to_the_host_named_and_is_never_saved() {
    let (desk, active) = (Desk::new(), serve(|path| saved("emr", path)));
    let target = active.url.clone();
    let standby =
        serve(move |path| (format!("307 Moved\r\nLocation: {target}{path}"), String::new()));
    let (_, refusal) =
        desk.run(1, &format!("snapshot {} --header X-Token:s3cret -o now", standby.url));
    assert!(
        refusal.contains(&format!("give its URL: {}", active.url)) && !refusal.contains("s3cret")
    );
    assert!(active.heard.lock().unwrap().is_empty());

    desk.write("token", "X-Token: s3cret\r\n");
    desk.run(0, &format!("snapshot {} --header @token -o now", active.url));
    assert!(active.heard.lock().unwrap().iter().all(|head| head.contains("s3cret")));
    assert!(!desk.all_text_in("now").contains("s3cret"));
}

#[test]
fn each_failure_has_its_own_message_and_leaves_no_folder() {
    let desk = Desk::new();
    let looping = serve(|path| (format!("307 Moved\r\nLocation: {path}"), String::new()));
    for (server, words) in [
        (emr_but("scheduler", "401 Unauthorized", ""), "curl --negotiate -u :"),
        (
            emr_but("scheduler", "200 OK", "<!DOCTYPE html><html>Log in</html>"),
            "answers with a web page",
        ),
        (emr_but("apps", "500 Oops", "<html>Error</html>"), "status 500"),
        (emr_but("apps", "200 OK", r#"{"apps":{"app":[{"id":"#), "not valid JSON"),
        (emr_but("apps", "", ""), "stalled"),
        (emr_but("nodes", "200 OK\r\nContent-Length: 999", "{"), "stalled"),
        (emr_but("apps", "200 OK\r\nContent-Length: 999999999", ""), "limit of 128 MB"),
        (looping, "redirects more than 5 times"),
    ] {
        let patience = if words == "stalled" { "2s" } else { "1m" };
        let (_, message) =
            desk.run(1, &format!("snapshot {} --timeout {patience} -o now", server.url));
        assert!(message.contains(words), "{message}");
        assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
    }
}

#[test]
fn an_empty_list_on_a_busy_cluster_is_no_all_clear_and_a_saved_error_page_is_refused() {
    let (desk, server) = (Desk::new(), emr_but("apps", "200 OK", r#"{"apps":null}"#));
    assert!(
        !desk.run(0, &format!("snapshot {} -o now", server.url)).0.contains("No app runs or waits")
    );
    assert!(desk.run(0, "explain now").0.contains("The list is partial."));
    desk.write("now/apps.json", "<html><body>502 Bad Gateway</body></html>");
    assert!(desk.run(1, "explain now").1.contains("apps.json is a web page"));
}
