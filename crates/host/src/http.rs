//! The one way to the network: for a ResourceManager's replies, and for voices.

use std::{path::Path, sync::Arc, time::Duration};

use ureq::{
    Agent,
    config::ConfigBuilder,
    tls::{Certificate, PemItem, RootCerts, TlsConfig, parse_pem},
    typestate::AgentScope,
};
use yarnscope_core::error::{Problem, Result};

/// Whose certificates are accepted. By default, those that the system's authorities have signed.
#[derive(Default)]
pub struct Trust(Vec<Certificate<'static>>);

impl Trust {
    pub fn in_file(path: &Path) -> Result<Self> {
        let bytes = crate::files::read_bytes(path, 16)?;
        let certificate =
            |item| if let Ok(PemItem::Certificate(it)) = item { Some(it) } else { None };
        let all: Vec<_> = parse_pem(&bytes).filter_map(certificate).collect();
        let problem = || {
            Problem::new(say!("http-no-certificate", path = path.display()))
                .help(said!("http-convert-to-pem"))
        };
        (!all.is_empty()).then_some(Self(all)).ok_or_else(problem)
    }
}

/// Gives up on a server that is silent for `patience`.
pub fn settings(patience: Duration) -> ConfigBuilder<AgentScope> {
    settings_trusting(patience, &Trust::default())
}

#[expect(deprecated, reason = "ring builds without CMake, at the cost of post-quantum keys")]
pub fn settings_trusting(patience: Duration, Trust(own): &Trust) -> ConfigBuilder<AgentScope> {
    let tls = TlsConfig::builder()
        .root_certs(if own.is_empty() {
            RootCerts::PlatformVerifier
        } else {
            RootCerts::new_with_certs(own)
        })
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let settings = Agent::config_builder().tls_config(tls.build());
    settings.timeout_connect(Some(patience)).timeout_per_read(Some(patience))
}
