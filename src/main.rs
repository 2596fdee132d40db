fn main() -> std::process::ExitCode {
    // Without a login session, Mesa's device-selection layer prints "error: XDG_RUNTIME_DIR is
    // invalid" on every start, though nothing is wrong. wgpu does not need the layer.
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[expect(unsafe_code, reason = "the layer has no other switch")]
        // SAFETY: no other thread exists yet.
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
    yarnscope::run()
}
