//! Asking a ResourceManager for its replies, with GET alone.

use std::{
    io::Read,
    path::PathBuf,
    sync::{LazyLock, OnceLock},
    time::Duration,
};

use regex::Regex;
use ureq::{
    Agent,
    http::{HeaderName, HeaderValue, Response, Uri},
};
use yarnscope_core::{
    error::{Problem, Result},
    source::Source,
};
use yarnscope_host::http;

use super::{
    Evidence, MAX_REPLY_MB, is_web_page,
    replies::{Kind, Reply},
};
use crate::config::scheduling_properties;

const MOST_REDIRECTS: usize = 5;
/// A reply that keeps coming may take this many times as long as a silent server is given.
const SLOW_REPLY_FACTOR: u32 = 3;
const SERVICES: &str = "/ws/v1/cluster";

/// The three that must agree come first, and close together.
pub const PAGES: [(Option<Kind>, &str, &str); 7] = [
    (Some(Kind::Scheduler), "scheduler", "/ws/v1/cluster/scheduler"),
    // A ResourceManager remembers thousands of apps that are over.
    (Some(Kind::Apps), "apps", "/ws/v1/cluster/apps?states=ACCEPTED,RUNNING"),
    (Some(Kind::Nodes), "nodes", "/ws/v1/cluster/nodes"),
    (Some(Kind::Metrics), "metrics", "/ws/v1/cluster/metrics"),
    (None, "scheduler-conf", "/ws/v1/cluster/scheduler-conf"),
    (Some(Kind::Labels), "labels", "/ws/v1/cluster/get-node-labels"),
    (None, "conf", "/conf"),
];

static ACCESS: OnceLock<Access> = OnceLock::new();

/// How this process reaches a ResourceManager, whichever command names one.
#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Reaching a ResourceManager")]
pub struct Access {
    /// A header to send, such as "Authorization: Bearer TOKEN", or @FILE with one on each line.
    /// It goes only to the host named, and is never saved; repeatable
    #[arg(long = "header", short = 'H', value_name = "NAME: VALUE")]
    headers: Vec<String>,
    /// The certificates to trust in place of the system's, as PEM
    #[arg(long, value_name = "FILE")]
    cacert: Option<PathBuf>,

    /// How long the server may stay silent: 20s, 2m
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = crate::config::parse_duration_ms)]
    timeout: u64,
}

impl Default for Access {
    fn default() -> Self {
        Self { headers: Vec::new(), cacert: None, timeout: 15_000 }
    }
}

impl Access {
    pub fn use_everywhere(self) {
        ACCESS.get_or_init(|| self);
    }

    /// An error quotes no header, which may be a secret.
    fn parsed_headers(&self) -> Result<Vec<(HeaderName, HeaderValue)>> {
        let mut lines = Vec::new();
        for header in &self.headers {
            match header.strip_prefix('@') {
                Some(path) => {
                    let source = yarnscope_host::files::read(path.as_ref())?;
                    lines.extend(
                        source.text.lines().filter(|it| !it.trim().is_empty()).map(String::from),
                    );
                }
                None => lines.push(header.clone()),
            }
        }
        let parse = |line: &String| {
            let (name, value) = line.split_once(':')?;
            Some((name.trim().parse().ok()?, value.trim().parse().ok()?))
        };
        let malformed = || Problem::new(said!("fetch-header-not-form"));
        lines.iter().map(|line| parse(line).ok_or_else(malformed)).collect()
    }
}

/// Where the web services are.
struct Address {
    /// The scheme, the host and the port.
    origin: String,
    /// A gateway's.
    prefix: String,
    /// Knox serves `/ws/v1` as `/v1`.
    lacks_ws: bool,
    /// Such as `user.name=yarn`. It is sent with every request, and never shown.
    query: Option<String>,
    is_local: bool,
}

impl Address {
    /// Any page of the ResourceManager will do.
    fn of(url: &str) -> Result<Self, &'static str> {
        // A gateway's own path may have `cluster` in it too.
        static PAGE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                "/(ws/v1/|v1/cluster/|ui2/|conf/$|cluster/($|(apps?|nodes|scheduler|cluster)/))",
            )
            .expect("the pattern is valid")
        });
        let uri: Uri =
            url.split('#').next().unwrap_or(url).parse().map_err(|_| said!("fetch-not-url"))?;
        let scheme =
            uri.scheme_str().map(str::to_lowercase).filter(|it| it == "http" || it == "https");
        let (scheme, authority) =
            scheme.zip(uri.authority()).ok_or(said!("fetch-not-http-https"))?;
        if authority.as_str().contains('@') {
            return Err(said!("fetch-holds-password-give"));
        }
        let path = format!("{}/", uri.path().trim_end_matches('/'));
        let page = PAGE.find(&path).map(|page| page.start());
        let host = authority.host().trim_matches(['[', ']']);
        Ok(Self {
            origin: format!("{scheme}://{}", authority.as_str().to_lowercase()),
            prefix: path[..page.unwrap_or(path.len() - 1)].into(),
            lacks_ws: page.is_some_and(|page| path[page..].starts_with("/v1/")),
            query: uri.query().filter(|query| !query.is_empty()).map(Into::into),
            is_local: host == "localhost"
                || host.parse::<std::net::IpAddr>().is_ok_and(|it| it.is_loopback()),
        })
    }

    fn shown(&self, page: &str) -> String {
        let page = page.strip_prefix("/ws").filter(|_| self.lacks_ws).unwrap_or(page);
        format!("{}{}{page}", self.origin, self.prefix)
    }

    fn of_page(&self, page: &str) -> String {
        let joint = if page.contains('?') { '&' } else { '?' };
        self.shown(page)
            + &self.query.as_ref().map_or(String::new(), |query| format!("{joint}{query}"))
    }
}

struct Client {
    address: Address,
    headers: Vec<(HeaderName, HeaderValue)>,
    patience: Duration,
    trust: http::Trust,
    cacert: Option<PathBuf>,
}

enum Answer {
    Text(String),
    Status(u16),
}

pub fn fetch(url: &str, evidence: &mut Evidence) -> Result<()> {
    let access = ACCESS.get_or_init(Access::default);
    let address = Address::of(url).map_err(|cause| {
        Problem::new(say!("fetch-resourcemanagers-address", cause))
            .help(said!("fetch-write-http-host"))
    })?;
    let (headers, patience) = (access.parsed_headers()?, Duration::from_millis(access.timeout));
    let trust = access.cacert.as_deref().map(http::Trust::in_file).transpose()?.unwrap_or_default();
    let mut client = Client { address, headers, patience, trust, cacert: access.cacert.clone() };
    for (kind, name, page) in PAGES {
        let mut answer = client.get(page)?;
        if kind == Some(Kind::Scheduler)
            && matches!(answer, Answer::Status(404))
            && !client.address.prefix.is_empty()
        {
            client.address.lacks_ws ^= true;
            answer = client.get(page)?;
            client.address.lacks_ws ^= matches!(answer, Answer::Status(404));
        }
        let shown = client.address.shown(page);
        let cause = match answer {
            Answer::Status(401) if kind == Some(Kind::Scheduler) => {
                return Err(client.unauthorised());
            }
            Answer::Status(status) => say!("fetch-answers-status", status),
            Answer::Text(text) if is_web_page(&text) => say!("fetch-answers-web-page"),
            Answer::Text(text) => {
                let source = Source::new(&shown, text);
                let has_settings = || {
                    source.text.contains("yarn.")
                        && scheduling_properties(&source).is_ok_and(|it| !it.is_empty())
                };
                let is_read = match Reply::read(&source)? {
                    Some(reply) => Some(reply.kind) == kind && evidence.add_reply(reply),
                    None => {
                        kind.is_none()
                            && has_settings()
                            && evidence.add_settings(source, name != "conf", name == "conf")
                    }
                };
                if is_read {
                    continue;
                }
                say!("fetch-answers-something-other", services = SERVICES)
            }
        };
        let problem = Problem::new(format!("{shown} {cause}"));
        match name {
            "scheduler" | "apps" => {
                return Err(problem.help(said!("fetch-give-resourcemanagers-web")));
            }
            "nodes" | "conf" => {
                evidence.warnings.push(problem.help(said!("fetch-going-without")).warning())
            }
            // Many clusters have no mutable store, or no labels.
            _ => {}
        }
    }
    evidence.name = client.address.shown("");
    Ok(())
}

impl Client {
    fn agent(&self) -> Agent {
        let settings = http::settings_trusting(self.patience, &self.trust)
            .timeout_global(Some(self.patience * SLOW_REPLY_FACTOR))
            .max_redirects(0)
            .http_status_as_error(false);
        if self.address.is_local { settings.proxy(None) } else { settings }.build().new_agent()
    }

    /// A standby sends every request on to the active ResourceManager, which is then asked from here on.
    fn get(&mut self, page: &str) -> Result<Answer> {
        for _ in 0..=MOST_REDIRECTS {
            let mut request =
                self.agent().get(self.address.of_page(page)).header("Accept", "application/json");
            for (name, value) in &self.headers {
                request = request.header(name, value);
            }
            let response = request.call().map_err(|cause| self.failure(page, cause))?;
            let Some(target) = redirect_in(&response) else { return self.read(page, response) };
            let target = if target.starts_with('/') {
                self.address.origin.clone() + &target
            } else {
                target
            };
            let shown = self.address.shown(page);
            let path = page.split('?').next().unwrap_or(page).trim_start_matches("/ws");
            let is_same_page =
                target.split('?').next().is_some_and(|it| it.trim_end_matches('/').ends_with(path));
            let next = Address::of(&target)
                .map_err(|cause| Problem::new(say!("fetch-redirects-what", shown, cause)))?;
            let active = next.shown("");
            if next.origin != self.address.origin && !self.headers.is_empty() {
                return Err(Problem::new(say!("fetch-redirects-header-goes", shown, active))
                    .help(say!("fetch-if-active-resourcemanager", active)));
            } else if !is_same_page {
                // As a gateway does, to its log-in page.
                return Ok(Answer::Status(response.status().as_u16()));
            }
            let is_same_host = next.origin == self.address.origin;
            let own =
                self.address.query.take().filter(|query| is_same_host || target.contains(query));
            self.address = Address { query: own, ..next };
        }
        Err(Problem::new(say!(
            "fetch-redirects-more-than",
            page = self.address.shown(page),
            most_redirects = MOST_REDIRECTS
        ))
        .help(said!("fetch-when-both-resourcemanagers")))
    }

    fn read(&self, page: &str, response: Response<ureq::Body>) -> Result<Answer> {
        if !response.status().is_success() {
            return Ok(Answer::Status(response.status().as_u16()));
        }
        let (body, most) = (response.into_body(), (MAX_REPLY_MB as u64) << 20);
        let mut bytes = Vec::new();
        let is_announced_too_large = body.content_length().is_some_and(|length| length > most);
        if !is_announced_too_large {
            let read = body.into_reader().take(most + 1).read_to_end(&mut bytes);
            read.map_err(|cause| self.failure(page, cause.into()))?;
        }
        if is_announced_too_large || bytes.len() as u64 > most {
            let shown = self.address.shown(page);
            return Err(Problem::new(say!(
                "fetch-larger-than-limit",
                shown,
                max_reply_mb = MAX_REPLY_MB
            )));
        }
        Ok(Answer::Text(String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn failure(&self, page: &str, cause: ureq::Error) -> Problem {
        let shown = self.address.shown(page);
        match cause {
            ureq::Error::Timeout(_) => Problem::new(say!("fetch-timed-out-server", shown))
                .help(say!("fetch-may-silent-snapshot", patience = self.patience.as_secs_f64())),
            cause => {
                let problem = Problem::new(say!("fetch-cannot-fetch", shown, cause));
                match () {
                    _ if !problem.message.contains("peer certificate") => problem,
                    _ if problem.message.contains("valid for name") => {
                        problem.help(said!("fetch-certificate-for-another"))
                    }
                    _ if problem.message.to_lowercase().contains("expired") => {
                        problem.help(said!("fetch-certificate-expired"))
                    }
                    _ => problem.help(said!("fetch-certificate-unknown")),
                }
            }
        }
    }

    fn unauthorised(&self) -> Problem {
        let cacert = self.cacert.iter().filter_map(|path| {
            Some(format!(" --cacert {}", shlex::try_quote(path.to_str()?).ok()?))
        });
        let cacert = String::from_iter(cacert);
        let line = |(_, name, page): &(Option<Kind>, &str, &str)| {
            let url = self.address.shown(page).replace('\'', "%27");
            // With plain -L, curl keeps its credentials from the active ResourceManager.
            format!(
                "curl --negotiate -u : --location-trusted{cacert} -fsS -H 'Accept: application/json' -o cluster/{name}.json '{url}'\n"
            )
        };
        let lines: String = PAGES.iter().map(line).collect();
        Problem::new(say!("fetch-wants-log-status", shown = self.address.shown("")))
            .help(say!("fetch-give-token-snapshot", lines))
    }
}

/// Older standbys say it with a `Refresh` header.
fn redirect_in(response: &Response<ureq::Body>) -> Option<String> {
    let header = |name: &str| response.headers().get(name)?.to_str().ok();
    let moved = header("location").filter(|_| response.status().is_redirection());
    let refreshed = || Some(header("refresh")?.split_once("url=")?.1);
    moved.or_else(refreshed).map(|target| target.trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_page_gives_the_services_and_a_gateways_path_stays() {
        for (url, base) in [
            ("http://RM:8088", "http://rm:8088"),
            ("http://rm:8088/cluster/app/application_1_0002?x=1#top", "http://rm:8088"),
            ("https://rm/ws/v1/cluster/apps", "https://rm"),
            (
                "https://knox/gateway/default/resourcemanager/v1/cluster",
                "https://knox/gateway/default/resourcemanager",
            ),
            ("https://knox/gateway/cluster/yarn/", "https://knox/gateway/cluster/yarn"),
            ("https://knox/gateway/cluster/yarn/cluster", "https://knox/gateway/cluster/yarn"),
        ] {
            assert_eq!(Address::of(url).unwrap().shown(""), base);
        }
        assert!(Address::of("http://me:secret@rm:8088").is_err());
    }
}
