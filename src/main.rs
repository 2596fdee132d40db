fn main() -> std::process::ExitCode {
    yarnscope::run()
}
