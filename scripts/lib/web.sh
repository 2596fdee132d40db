# shellcheck shell=bash
# Sourced after install.sh: builds the browser's player, and installs what its tests need.
# shellcheck disable=SC2154 # install.sh sets project_dir and cache_dir.

# shellcheck source=scripts/lib/notices.sh
source "$project_dir/scripts/lib/notices.sh"

wasm_target=wasm32-unknown-unknown
web_dir=$cache_dir/web
conda_rust_version=1.96.0

has_rust_target() {
    [ -d "$(rustc --print target-libdir --target "$1" 2>/dev/null)" ]
}

# Puts a Rust that can build for this target on PATH, so call it in a subshell. Where rustup cannot
# add the target, conda-forge has a whole toolchain.
install_rust_target() {
    local conda_rust=$cache_dir/rust-cross verb=create
    install_rust
    has_rust_target "$1" && return
    if [ ! -d "$conda_rust/lib/rustlib/$1" ]; then
        has_command rustup && rustup target add "$1" >&2 && has_rust_target "$1" && return
        has_command micromamba || fail "please add Rust's target $1: rustup target add $1"
        say "Installing Rust $conda_rust_version for $1 with micromamba in $conda_rust"
        [ ! -d "$conda_rust/conda-meta" ] || verb=install
        micromamba "$verb" -y -q -p "$conda_rust" -c conda-forge \
            "rust=$conda_rust_version" "rust-std-$1=$conda_rust_version" >&2 ||
            fail "micromamba could not install Rust for $1"
    fi
    PATH=$conda_rust/bin:$PATH
    # Unless its own folder is on PATH, cargo looks there first, and finds another Rust's clippy.
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
}

# Compiles the library for the browser, in this profile.
compile_for_browser() {
    CARGO_TARGET_DIR=$web_dir/target cargo rustc --locked --manifest-path "$project_dir/Cargo.toml" \
        --package yarnscope --lib --crate-type cdylib --profile "$1" --target "$wasm_target" \
        "${@:2}" >&2
}

# The tests' player is linted as it is compiled. web/clippy.toml forbids what compiles for a browser
# but fails there.
compile_for_tests() {
    local crate levels=()
    for crate in core film operator; do
        levels+=(--config "profile.release.package.yarnscope-$crate.opt-level=1")
    done
    CLIPPY_CONF_DIR=$project_dir/web RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings \
        compile_for_browser release "${levels[@]}" -- -C strip=symbols
}

checksum_of_player_sources() (
    cd "$project_dir" || exit
    find Cargo.toml Cargo.lock assets crates scenes src scripts/lib/web.sh -type f -print0 |
        LC_ALL=C sort -z | xargs -0 cat | cksum
)

# Prints a folder with the player: `quick` for tests, or `small` for people, which takes far longer.
build_player() (
    folder=$web_dir/$1
    checksum=$(checksum_of_player_sources)
    if [ "$(cat "$folder/checksum" 2>/dev/null)" != "$checksum" ]; then
        install_rust_target "$wasm_target"
        say "Building the $1 player. From cold that takes 10 to 30 minutes. It is kept in $folder."
        case $1 in
        quick) profile=release && compile_for_tests ;;
        small) profile=web && compile_for_browser web ;;
        esac || exit
        wasm=$web_dir/target/$wasm_target/$profile/yarnscope.wasm
        CARGO_TARGET_DIR=$web_dir/bindgen cargo run --quiet --release --locked \
            --manifest-path "$project_dir/web/bindgen/Cargo.toml" -- "$wasm" "$folder" >&2 || exit
        print_notices "$wasm_target" >"$folder/notices.txt" || exit
        echo "$checksum" >"$folder/checksum"
    fi
    echo "$folder"
)

# Tells `yarnscope publish` where the player is, unless the caller already has.
provide_player() {
    [ -n "${YARNSCOPE_PLAYER:-}" ] || YARNSCOPE_PLAYER=$(build_player "$1") || exit
    export YARNSCOPE_PLAYER
}

# Playwright, ESLint and TypeScript, in web/node_modules.
install_node_tools() {
    local stamp=$project_dir/web/node_modules/.package-lock.json
    install_packages node:nodejs npm:npm || return
    [ "$stamp" -nt "$project_dir/web/package-lock.json" ] ||
        npm --prefix "$project_dir/web" ci --no-audit --no-fund --silent >&2
}

# All that web/tests need, with this kind of player. YARNSCOPE and CHROMIUM name other programs.
prepare_browser() {
    install_run_time
    [ -n "${CHROMIUM:-}" ] || has_command google-chrome || install_packages chromium:chromium || exit
    install_node_tools || exit
    [ -n "${YARNSCOPE:-}" ] || build_yarnscope
    provide_player "$1"
    export YARNSCOPE=${YARNSCOPE:-$yarnscope}
    CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome)}
    export CHROMIUM
}
