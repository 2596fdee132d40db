//! The one way to the network: for a ResourceManager's replies, and for voices.

use std::{sync::Arc, time::Duration};

use ureq::{
    Agent,
    config::ConfigBuilder,
    tls::{RootCerts, TlsConfig},
    typestate::AgentScope,
};

/// Trusts the system's certificates, and gives up on a server that is silent for `patience`.
#[expect(deprecated, reason = "ring builds without CMake, at the cost of post-quantum keys")]
pub fn settings(patience: Duration) -> ConfigBuilder<AgentScope> {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let settings = Agent::config_builder().tls_config(tls.build());
    settings.timeout_connect(Some(patience)).timeout_per_read(Some(patience))
}
